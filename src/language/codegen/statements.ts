import { and, atMost, equal, floor, load, lookUp, min, or, plus, times } from '../../ir/ops.js';
import type { Expr } from '../../ir/program.js';
import { spend } from '../../state/steps.js';
import type { NotePart } from '../../state/story.js';
import { templateOf } from '../check/templates.js';
import type { Typed, TypedStatement, TypedStatementOf, TypedTemplate } from '../check/typed.js';
import { eventsFor, fillingsOf } from '../events.js';
import type { RowLabel } from '../syntax.js';
import { arithmetic } from './arithmetic.js';
import { isOneOf, placeAmong } from './choices.js';
import { type Frame, MANY_PASSES } from './frame.js';
import { groupOf, sift } from './groups.js';
import { referenceTo, shownIn } from './places.js';

/** The right side is evaluated before the old value is read. */
function assign(frame: Frame, { target, operator, value }: TypedStatementOf<'assign'>): void {
  if (target.kind !== 'local' && target.kind !== 'field' && target.kind !== 'family') {
    frame.value(target);
    return;
  }
  const place = referenceTo(frame, target);
  const given = frame.value(value);
  place.write(operator ? arithmetic(frame, operator, place.read(), given, value) : given, value.type, value.at);
}

function matches(frame: Frame, value: Expr, label: RowLabel): Expr {
  if (label.kind === 'else') return 1;
  if (label.kind === 'choice') return isOneOf(frame, value, [label.name]);
  const { lowest, highest } = label;
  if (lowest === highest) return equal(value, lowest);
  return and(lowest === -Infinity ? 1 : atMost(lowest, value), highest === Infinity ? 1 : atMost(value, highest));
}

function table(frame: Frame, { value: node, rows, exhaustive, at }: TypedStatementOf<'table'>): void {
  const { b } = frame;
  const value = b.hold(floor(frame.value(node)), 'row');
  b.block((done) => {
    for (const row of rows) {
      const test = row.labels.reduce<Expr>((others, label) => or(others, matches(frame, value, label)), 0);
      b.if(exhaustive && row === rows.at(-1) ? 1 : test, () => {
        frame.generator.run(frame, row.body);
        b.exit(done);
      });
    }
    const mend = 'Open its ends with rows such as "1 or less:" and "5+:".';
    if (!exhaustive) frame.fail({ at, cause: (rolled) => `This table has no row for ${rolled}.`, mend }, value);
  });
}

const slotsOf = (text: TypedTemplate): Typed[] => text.filter((part) => typeof part !== 'string');

function filled(frame: Frame, text: TypedTemplate, values: readonly Expr[]): NotePart[] {
  let next = 0;
  return text.map((part) => (typeof part === 'string' ? part : shownIn(frame, part.type, values[next++]!)));
}

function say(frame: Frame, { text }: TypedStatementOf<'say'>): void {
  const { b, story } = frame.state;
  b.if(story.isTold, () => {
    b.block((wayOut) => story.note('say', ...filled(frame, text, frame.with({ wayOut }).values(slotsOf(text)))));
    b.set(frame.generator.isLineLost, 0);
  });
}

function count(frame: Frame, { text }: TypedStatementOf<'count'>): void {
  const { generator } = frame;
  const { events: all, recordNames } = generator.ruleSet;
  const slots = slotsOf(text);
  const values = frame.values(slots);
  const place = templateOf(slots).reduce<Expr>((before, gap, slot) => {
    const [value, ways] = [values[slot]!, fillingsOf(gap, recordNames).length];
    if (!('record' in gap)) return ways > 0 ? plus(times(before, ways), placeAmong(frame, value, gap)) : before;
    const record = frame.something(value, gap.record, slots[slot]!.at);
    return plus(times(before, ways), load(generator.recordsOf(gap.record).names, record));
  }, 0);
  const events = eventsFor(templateOf(text), recordNames).map((name) => all.indexOf(name));
  if (events.length === 0) return;
  frame.state.recorder.event(lookUp(events, place));
  frame.state.story.note('event', ...filled(frame, text, values));
}

function repeat(frame: Frame, node: TypedStatementOf<'repeat'>): void {
  const { b, context } = frame;
  const passes = b.hold(floor(frame.value(node.times)), 'times');
  b.for(0, passes, (pass, loop) => {
    // The first is free, so that a single attack costs nothing.
    spend(b, min(pass, 1), node.at);
    frame.generator.run(frame.with({ loop, passes: () => times(context.passes(), passes) }), node.body);
  });
}

function loopWhile(frame: Frame, node: TypedStatementOf<'while'>): void {
  const { b } = frame;
  b.loop((loop) => {
    const inner = frame.with({ loop, passes: () => MANY_PASSES });
    b.exitUnless(inner.value(node.test), loop);
    spend(b, 1, node.at);
    frame.generator.run(inner, node.body);
  });
}

function giveBack(frame: Frame, { value }: TypedStatementOf<'return'>): void {
  const { variable, done } = frame.context.result!;
  const result = value && frame.value(value);
  if (variable && result !== undefined) frame.b.set(variable, result);
  frame.b.exit(done);
}

export function statement(frame: Frame, node: TypedStatement): void {
  const { b, generator } = frame;
  switch (node.kind) {
    case 'let':
      frame.bind(node.local, frame.value(node.value));
      break;
    case 'assign':
      assign(frame, node);
      break;
    case 'if':
      b.if(
        frame.value(node.test),
        () => generator.run(frame, node.yes),
        () => generator.run(frame, node.no),
      );
      break;
    case 'while':
      loopWhile(frame, node);
      break;
    case 'repeat':
      repeat(frame, node);
      break;
    case 'for':
      sift(frame, node.from, groupOf(frame, node.from), (inner, _, passes) =>
        b.if(passes, () => generator.run(inner, node.body)),
      );
      break;
    case 'table':
      table(frame, node);
      break;
    case 'stop':
      b.exit(frame.context.loop!);
      break;
    case 'return':
      giveBack(frame, node);
      break;
    case 'say':
      say(frame, node);
      break;
    case 'count':
      count(frame, node);
      break;
    case 'fail':
      frame.fail({ at: node.at, cause: () => node.text });
      break;
    case 'do':
      frame.value(node.action);
      break;
  }
}
