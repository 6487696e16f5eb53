/** A gaming table for the tests of the rule sets: small fights, with scripted dice or with many seeded ones. */
import { expect } from 'vitest';
import { loadScenario, replay, run } from '../../dist/index.js';
import { diskFiles } from '../../src/node/disk.js';
import { countsOf } from '../../src/tally/read-tally.js';

/** Stats by the name of each kind of combatant, with a `count` where there is more than one. */
type Side = Record<string, Record<string, unknown>>;

export interface Setup {
  readonly rules: string;
  readonly party: Side;
  readonly foes: Side;
  /** Lines of a rules file that extends `rules`. What it says after an @ becomes a note. */
  readonly house?: string;
  readonly [key: string]: unknown;
}

const disk = diskFiles();
const library = new Map();

/** The same source each time, so that it is parsed only once. */
const bundled = (name: string) => library.get(name) ?? library.set(name, disk.bundled(name)).get(name);

export function scenarioOf({ rules, house, party, foes, ...rest }: Setup) {
  const entries = (side: Side) => Object.entries(side);
  const counts = (side: Side) => Object.fromEntries(entries(side).map(([name, { count = 1 }]) => [name, count]));
  const combatants = Object.fromEntries(
    entries({ ...party, ...foes }).map(([name, { count, ...stats }]) => [name, stats]),
  );
  const sides = { party: counts(party), foes: counts(foes) };
  const texts = new Map([
    [
      'table.yaml',
      JSON.stringify({ rules: house ? './house.rules' : rules, initiative: 'listed', combatants, sides, ...rest }),
    ],
    ['./house.rules', `rules "House"\nextends ${rules}\n${house}\n`],
  ]);
  const read = (path: string) => (texts.has(path) ? { path, text: texts.get(path)! } : disk.read(path));
  return loadScenario('table.yaml', {}, { ...disk, read, bundled });
}

/** The metrics of a scenario's first fights, for each of its cells. */
export async function sampled(scenario, fights: number): Promise<Record<string, number>[]> {
  const { results } = await run(scenario.with({ fights }), { threads: 1 });
  return results.cells.map(({ metrics }) =>
    Object.fromEntries(Object.entries<{ value: number }>(metrics).map(([name, { value }]) => [name, value])),
  );
}

/** Each share must be within four standard errors of its hand calculation, so 0 and 1 must be exact. */
export async function expectShares(setup: Setup, shares: Record<string, number>, fights = 5000): Promise<void> {
  const [metrics] = await sampled(scenarioOf(setup), fights);
  for (const [name, share] of Object.entries(shares)) {
    const room = 4 * Math.sqrt((share * (1 - share)) / fights);
    expect(Math.abs(metrics[name] - share), `${name} is ${metrics[name]}, not ${share}`).toBeLessThanOrEqual(room);
  }
}

/** Plays one fight, which must use exactly these dice. */
export function play(setup: Setup, dice: number[]) {
  const { lines, tally, fault, scenario } = replay(scenarioOf(setup), { dice });
  const story = lines.map(({ text }) => text).join('\n');
  expect(fault, story).toBeUndefined();
  expect(
    lines.filter(({ kind }) => kind === 'remark'),
    story,
  ).toEqual([]);
  const { moments } = countsOf(scenario.cells[0], scenario.cells[0], tally);
  return {
    metrics: Object.fromEntries([...moments].map(([name, { x, n }]) => [name, x / n])),
    notes: lines.filter(({ text }) => text.startsWith('@')).map(({ text }) => text.slice(1)),
  };
}

/** The metrics of one round in which `attacker` strikes and `victim` does not, and of its aftermath. */
export function oneBlow(setup, attacker, victim, dice: number[]) {
  return play({ max_rounds: 1, ...setup, party: { attacker }, foes: { victim: { ...victim, attacks: 0 } } }, dice)
    .metrics;
}

/** The named values of `victim`, after one round of `attacker`'s blows and a rest. */
export function rested(setup, victim, attacker, dice: number[], days: number, names: string[]) {
  const house = `${setup.house ?? ''}
on turn(self) { if encounter == 1 and self.attacks > 0 { original(self) } }
also on rest(self, days) { say "@${names.map((name) => `{self.${name}}`).join(' ')}" }
# So that there is only the one rest.
also on rest(self, days) { revive(self) }`;
  const campaign = { encounters: 2, rest_days: days };
  const party = { victim: { ...victim, attacks: 0 } };
  const { notes } = play({ ...setup, house, campaign, max_rounds: 1, party, foes: { attacker } }, dice);
  const flags = { yes: true, no: false };
  return notes[0].split(' ').map((word) => flags[word] ?? (Number.isNaN(Number(word)) ? word : Number(word)));
}
