import { and, atMost, below, between, equal, floor, minus, NOBODY, negate, not, or } from '../../ir/ops.js';
import type { Expr } from '../../ir/program.js';
import { BUILT_INS } from '../built-ins.js';
import type { Typed, TypedOf } from '../check/typed.js';
import { PROPERTIES } from '../properties.js';
import type { Comparison } from '../syntax.js';
import { arithmetic } from './arithmetic.js';
import { placeAmong } from './choices.js';
import { deckAction } from './decks.js';
import { chance, face, roll, rollHeld } from './dice.js';
import type { Frame } from './frame.js';
import { recordsIn } from './groups.js';
import { holderOf, referenceTo } from './places.js';
import { copyPool, join, reroll } from './pools.js';
import { query } from './queries.js';

type TwoValues = [Expr, Expr];

const COMPARISONS: Readonly<Record<Comparison, (a: Expr, b: Expr) => Expr>> = {
  '==': equal,
  '!=': (a, b) => not(equal(a, b)),
  '<': below,
  '<=': atMost,
  '>': (a, b) => below(b, a),
  '>=': (a, b) => atMost(b, a),
};

/** The right side is skipped if it is not needed, unless it has no steps to skip. */
function logic(frame: Frame, { operator, left, right }: TypedOf<'logic'>): Expr {
  const { b } = frame;
  const first = frame.value(left);
  const { steps, result } = b.capture(() => frame.value(right));
  if (steps.length === 0) return (operator === 'and' ? and : or)(first, result);
  const second = (): Expr => {
    b.append(steps);
    return result;
  };
  return operator === 'and' ? b.either(first, second, () => 0) : b.either(first, () => 1, second);
}

function property(frame: Frame, { name, holder }: TypedOf<'property'>): Expr {
  const owner = (holder?.type.kind ?? 'fight') as keyof typeof PROPERTIES;
  return PROPERTIES[owner].get(name)!.read(frame.state, holderOf(frame, holder));
}

function builtIn(frame: Frame, { name, args: nodes, at }: TypedOf<'built-in'>): Expr {
  const args = frame
    .values(nodes)
    .map((value, place) => (nodes[place]!.type.kind === 'combatant' ? frame.somebody(value, nodes[place]!.at) : value));
  const spendOnGroup = (size: Expr): void => frame.spendOnGroup(size, at);
  const setUpEntrants = (): void => frame.generator.setUpEntrants(frame);
  const site = { ...frame.state, at, isAfterFight: frame.context.phase === 'after', spendOnGroup, setUpEntrants };
  return BUILT_INS.get(name)!.generate(site, ...args);
}

function call(frame: Frame, { instance, args, type }: TypedOf<'call'>): Expr {
  const result = frame.generator.call(frame, instance, frame.with({ isCompared: false }).values(args));
  return type.kind === 'pool' ? copyPool(frame, result, instance.result, type) : result;
}

function item(frame: Frame, node: TypedOf<'item'>): Expr {
  const { b } = frame;
  const list = recordsIn(frame, node.list);
  const place = b.hold(floor(frame.value(node.place)), 'place');
  return b.either(
    between(place, 1, list.size),
    () => list.at(minus(place, 1)),
    () => NOBODY,
  );
}

function each(frame: Frame, values: readonly Typed[], from = 0): Expr {
  const own = (): Expr => frame.value(values[from]!);
  if (from === values.length - 1) return own();
  return frame.b.either(equal(frame.context.place!, from), own, () => each(frame, values, from + 1));
}

export function value(frame: Frame, node: Typed): Expr {
  switch (node.kind) {
    case 'constant':
      return node.value;
    case 'nobody':
      return NOBODY;
    case 'owner':
      return frame.context.owner!;
    case 'local':
    case 'field':
    case 'family':
      return referenceTo(frame, node).read();
    case 'property':
      return property(frame, node);
    case 'negate':
      return negate(frame.value(node.operand));
    case 'not':
      return not(frame.value(node.operand));
    case 'arithmetic':
      return arithmetic(frame, node.operator, ...(frame.values([node.left, node.right]) as TwoValues), node.right);
    case 'comparison':
      return COMPARISONS[node.operator](
        ...(frame.with({ isCompared: true }).values([node.left, node.right]) as TwoValues),
      );
    case 'logic':
      return logic(frame, node);
    case 'either':
      return frame.b.either(
        frame.value(node.test),
        () => frame.value(node.yes),
        () => frame.value(node.no),
      );
    case 'roll':
    case 'pool':
      return roll(frame, node);
    case 'face':
      return face(frame, node);
    case 'pool copy':
      return copyPool(frame, frame.value(node.pool), node.pool.type, node.type);
    case 'join':
      return join(frame, node);
    case 'reroll':
      return reroll(frame, node);
    case 'item':
      return item(frame, node);
    case 'draw':
    case 'shuffle':
    case 'left':
      return deckAction(frame, node);
    case 'rank':
      return placeAmong(frame, frame.value(node.choice), node.names);
    case 'each':
      return each(frame, node.values);
    case 'chance':
      return chance(frame, node);
    case 'held':
      return frame.state.held.book.enter(node.dice);
    case 'roll held':
      return rollHeld(frame, node);
    case 'call':
      return call(frame, node);
    case 'built-in':
      return builtIn(frame, node);
    case 'query':
      return query(frame, node);
    case 'mistake':
      // In rules that passed the check, this is only a member of the result of a rule that always fails.
      frame.values(node.parts);
      return 0;
  }
}
