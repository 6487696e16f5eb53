/** Rolls in a rule, and what a replay tells of them. */
import { mapAmounts, type Roll } from '../../dice/notation.js';
import { and, atMost, floor, load, lookUp, minus, within } from '../../ir/ops.js';
import type { Expr } from '../../ir/program.js';
import { amountsOf, modeOf, Roller, rollChance } from '../../state/rolls.js';
import { FACES, type NotePart, shown } from '../../state/story.js';
import type { TypedOf } from '../check/typed.js';
import { inWords } from '../definitions.js';
import type { Frame } from './frame.js';

/** Notes a roll, with the rule that made it. */
export function noteRoll({ state, context }: Frame, dice: readonly NotePart[], result?: NotePart): void {
  const lead = [inWords(context.name), shown('roller', context.roller), ': '];
  state.story.note('roll', ...lead, ...dice, ...(result ? [' → ', result] : []), FACES);
}

/** A replay shows the roll as it is written, with each computed amount in place of its formula. */
export function roll(frame: Frame, node: TypedOf<'roll' | 'pool'>): Expr {
  const { written } = node;
  const computed: { start: number; end: number; value: Expr }[] = [];
  const amounts = mapAmounts(node.roll, (amount) => {
    const value = frame.b.hold(frame.value(amount));
    if (amount.kind !== 'constant') computed.push({ ...amount.at, value });
    return value;
  });
  const { writePool } = frame.state;
  const isKnown = computed.length === 0 && node.kind === 'roll';
  // One die that does not explode is as quick as it can be.
  if (writePool && isKnown && (amounts.count !== 1 || amounts.explodes))
    return writePool(frame.b, amounts as Roll<number>, written);
  computed.sort((a, b) => a.start - b.start);
  const upTo = (end: number, place: number): string =>
    written.source.text.slice(computed[place - 1]?.end ?? written.start, end);
  const words = computed.flatMap(({ start, value }, place) => [upTo(start, place), shown('number', floor(value))]);
  const mode = modeOf(amounts, amounts.select?.count === 1);
  const roller = new Roller(frame.b, mode, amountsOf(amounts, 0), (place) => lookUp(amounts.faces!, place), written);
  const result = node.kind === 'pool' ? roller.pool(frame.generator.poolOf(node.type).faces) : roller.total();
  const sizes = node.kind === 'pool' && frame.generator.poolOf(node.type).sizes;
  if (sizes) {
    frame.b.forget(sizes);
    frame.b.for(0, result, (place) => frame.b.store(sizes, place, amounts.die === 'plain' ? floor(amounts.size) : 0));
  }
  noteRoll(
    frame,
    [...words, upTo(written.end, computed.length)],
    node.kind === 'roll' ? shown('number', result) : undefined,
  );
  return result;
}

export function chance(frame: Frame, node: TypedOf<'chance'>): Expr {
  const [odds, size] = frame.values([node.odds, node.size]).map((amount) => frame.b.hold(amount)) as [Expr, Expr];
  const happens = rollChance(frame.b, odds, size, node.size.at);
  noteRoll(frame, [shown('number', odds), ' in ', shown('number', size)], shown('flag', happens));
  return happens;
}

export function rollHeld(frame: Frame, { dice: node }: TypedOf<'roll held'>): Expr {
  const dice = frame.b.hold(frame.value(node), 'dice');
  const total = frame.state.held.roll(dice);
  const field = node.kind === 'field' && !node.key ? node.field : undefined;
  const name = field && !frame.context.name.includes(field.name) ? [`${inWords(field.name)} `] : [];
  noteRoll(frame, [...name, shown('dice', dice)], shown('number', total));
  return total;
}

/** The value of a pool is how many faces its table holds. */
export function face(frame: Frame, node: TypedOf<'face'>): Expr {
  const { b } = frame;
  const count = b.hold(frame.value(node.pool));
  const rank = b.hold(floor(frame.value(node.rank)), 'rank');
  const [faces, found] = [frame.generator.poolOf(node.pool.type).faces, b.variable('face', 0)];
  b.if(and(atMost(1, rank), atMost(rank, count)), () => b.set(found, load(faces, minus(within(rank, 1, count), 1))));
  return found;
}
