import type { Table, Variable } from '../ir/program.js';
import type { States } from './states.js';
import type { Stepper } from './stepper.js';

/** How many states are looked into, and how many causes are named. */
const LOOKED_AT = 2000;
const NAMED = 4;

/** Each part of the states that varies, with its number of values, by how much it multiplies them. */
export function causesIn(stepper: Stepper, states: States): string[] {
  const { layout } = stepper;
  const seen = new Map<Variable | Table, Set<number>[]>();
  const stride = Math.ceil(states.count / LOOKED_AT);
  for (let state = 0; state < states.count; state += stride) {
    const stop = stepper.stop(states.stopOf(state));
    states.recall(state, stop);
    layout.memory.each(layout.liveAt(stop.step), (holder, row, index) => {
      const entries = seen.get(holder) ?? [];
      seen.set(holder, entries);
      entries[index] = (entries[index] ?? new Set<number>()).add(row[index]!);
    });
  }
  const causes = new Map<string, { values: number; weight: number }>();
  for (const [{ about = '' }, entries] of seen) {
    const cause = causes.get(about) ?? { values: 0, weight: 0 };
    causes.set(about, cause);
    for (const { size } of Object.values(entries)) {
      cause.values = Math.max(cause.values, size);
      cause.weight += Math.log(size);
    }
  }
  // Every fight tells its set-up from its rounds, so two values of the round are no cause.
  return [...causes]
    .filter(([words, { values }]) => words && values > (words === layout.fight.combatants.round.about ? 2 : 1))
    .sort(([, a], [, b]) => b.weight - a.weight)
    .slice(0, NAMED)
    .map(([words, { values }]) => `${words} (${values.toLocaleString('en')} values or more)`);
}
