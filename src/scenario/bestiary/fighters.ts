/** What is asked of a bestiary's combatants once it is known which of them fight. */
import type { Mistakes } from '../../base/diagnostics.js';
import type { Span } from '../../base/source.js';
import { type Cell, mostOf, type Squad } from '../../fight/cell.js';
import { formatValue, type RuleSet, type Setting } from '../../language/rule-set.js';
import { type Bestiary, shortList } from '../bestiary.js';
import { fold } from '../names.js';
import { leafAt, type Stack, stackAt } from '../tree.js';
import { isNote } from './headings.js';
import { ATTACK_STATS, CORE_STATS } from './known-stats.js';

/** The folded names of a combatant, of the one that it is `like`, and so on. */
function lineOf(name: string, combatants: Stack): string[] {
  const line = new Set([fold(name)]);
  for (const key of line) {
    const like = leafAt(stackAt(combatants, key), 'like');
    if (like) line.add(fold(like.text));
  }
  return [...line];
}

/** The stats that some rule reads, and that nothing gives the squad. */
function defaultsOf(
  { stats, records }: Squad,
  line: readonly string[],
  ruleSet: RuleSet,
  combatants: Stack,
): Setting[] {
  const isGiven = (name: string): boolean =>
    line.some((key) => stackAt(stackAt(combatants, key), fold(name)).length > 0);
  const hasAttacks = [...ruleSet.holders.stats.values()].some(
    ({ name, fields }) => records?.get(name)?.length && [...fields.values()].some(({ type }) => type === 'dice'),
  );
  const rank = ({ name }: Setting): number => Number(!CORE_STATS.includes(name));
  return [...ruleSet.stats.values()]
    .sort((a, b) => rank(a) - rank(b))
    .filter(({ name, used, default: value, partOf }) => {
      const isListed = hasAttacks && ATTACK_STATS.includes(name);
      return used && !isListed && !partOf && value !== undefined && stats.get(name) === value && !isGiven(name);
    });
}

/** Notes each problem of a record that is held. */
export function checkHeld({ origins }: Bestiary, held: ReadonlySet<string>, mistakes: Mistakes): void {
  for (const key of held) for (const problem of origins.get(key)?.monster.problems ?? []) mistakes.add(problem);
}

/** Notes mistakes, and gives notices of the defaults that are taken. `patchesOf` gives those of a cell's variant. */
export function checkFighters(
  { origins }: Bestiary,
  cells: readonly Cell[],
  patchesOf: (cell: Cell) => Stack,
  mistakes: Mistakes,
): string[] {
  if (origins.size === 0) return [];
  const seen = new Set<Squad['stats']>();
  const askedOf = new Set<object>();
  const takers = new Map<string, Set<string>>();

  const check = (squad: Squad, cell: Cell): void => {
    const combatants = stackAt(patchesOf(cell), 'combatants');
    const line = lineOf(squad.combatant, combatants);
    const found = line.flatMap((key) => origins.get(key) ?? []);
    if (found.length === 0) return;
    const defaults = defaultsOf(squad, line, cell.ruleSet, combatants);
    const lacks = (stat: string): boolean => defaults.some(({ name }) => fold(name) === stat);
    for (const problem of found.flatMap(({ monster }) => monster.problems)) mistakes.add(problem);
    const { monster, from } = found.at(-1)!;
    const asked = from.questions.filter(
      ({ kind, choices }) => kind === 'doubt' || (kind === 'gap' && choices.some(({ stat }) => lacks(stat))),
    );
    const unread = from.columns.unread.filter(({ text }) => !isNote(text));
    const damage = defaults.find(({ name }) => name === 'damage');
    const ask = (cause: string, at: Span, lacking?: string): void => {
      // One answer serves the whole table, and a slip in a heading has been told of already.
      if (!askedOf.has(from) && !from.questions.some(({ kind }) => kind === 'slip'))
        mistakes.add(from.ask(cause, at, lacking));
      askedOf.add(from);
    };
    const { unlisted } = monster.stats();
    if (damage && unlisted) mistakes.add(unlisted);
    else if (damage && (unread.length > 0 || from.chosen.some(({ stat }) => stat === 'damage'))) {
      const cause = `"${squad.combatant}" has no damage, and would deal the default ${formatValue(damage.default!)}.`;
      const hasColumn = from.columns.stats.some(({ stat }) => stat === 'damage');
      const mend = `Give it under "combatants", as in ${squad.combatant}: { damage: 1d6 }, or choose another column with "columns". For none, write 0.`;
      const columns =
        unread.length > 0 ? ` No rule reads these columns: ${shortList(unread.map(({ text }) => text))}.` : '';
      if (hasColumn) mistakes.add({ cause: cause + columns, at: monster.entry.at, mend });
      else ask(cause + columns, monster.entry.at, 'damage');
    } else if (asked.length > 0) ask(asked.map(({ cause }) => cause).join(' '), asked[0]!.heading.at);
    // With every column read by its heading, the bestiary was written for these rules, and its defaults are meant.
    if ((unread.length === 0 && from.chosen.length === 0) || defaults.length === 0) return;
    const taken = `the defaults ${defaults.map((one) => `${one.name} ${formatValue(one.default!)}`).join(', ')}.`;
    takers.set(taken, (takers.get(taken) ?? new Set()).add(squad.combatant));
  };

  for (const cell of cells) {
    for (const squad of cell.sides.flatMap(({ squads }) => squads)) {
      if (mostOf(squad.count) > 0 && !seen.has(squad.stats) && seen.add(squad.stats)) check(squad, cell);
    }
  }
  return Array.from(
    takers,
    ([taken, names]) => `${shortList([...names])} ${names.size > 1 ? 'take' : 'takes'} ${taken}`,
  );
}
