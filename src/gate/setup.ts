import { type Change, changesBetween, type Description, describeCell, RULES_TEXT } from '../analysis/changes.js';
import { type Cell, countsOfSide, mostOf, type Side } from '../fight/cell.js';
import { type Metric, metricsOf, repeatsItsSide } from '../tally/metrics.js';
import { fingerprintOfRules } from './definitions.js';
import { matchNames, normalized } from './matching.js';

/** A kind with a count of 0 is as good as left out. */
function withoutAbsentKinds(cell: Cell): Cell {
  const present = <T>(items: readonly T[], side: number): T[] =>
    items.filter((_, squad) => countsOfSide(cell, side).some((counts) => mostOf(counts[squad]!) > 0));
  const sideAt = (side: 0 | 1): Side => ({ ...cell.sides[side], squads: present(cell.sides[side].squads, side) });
  const { campaign } = cell;
  return {
    ...cell,
    sides: [sideAt(0), sideAt(1)],
    campaign: campaign && {
      ...campaign,
      encounters: campaign.encounters.map((counts) => present(counts, 1)),
      entrances: campaign.entrances?.map((entrances) => present(entrances, 1)),
    },
  };
}

/** The metrics that a baseline records. */
export function watchedMetrics(cell: Cell): Metric[] {
  const present = withoutAbsentKinds(cell);
  const names = new Set(metricsOf(present).flatMap((metric) => (repeatsItsSide(present, metric) ? [] : metric.name)));
  return metricsOf(cell).filter(({ name }) => names.has(name));
}

/** All that can move a cell's figures. */
export function setupOf(cell: Cell): Description {
  return { ...describeCell(withoutAbsentKinds(cell)), [RULES_TEXT]: fingerprintOfRules(cell.ruleSet) };
}

function combatantIn(path: string): string | undefined {
  return /^combatants\.(.*)\./.exec(path)?.[1];
}

/** The stats, options and counts that differ in more than their spelling. */
export function setupChanges(recorded: Description, current: Description): Change[] {
  const matches = matchNames(Object.keys(current), Object.keys(recorded));
  const respelled = new Map(Array.from(matches, ([now, then]) => [then, now]));
  const before = Object.fromEntries(
    Object.entries(recorded).map(([path, text]) => [respelled.get(path) ?? path, text]),
  );
  const inBoth = new Set(Array.from(matches.keys(), combatantIn));
  // Format 1 lists kinds with a count of 0 too.
  const isAbsent = (path: string): boolean => path.startsWith('sides.') && before[path] === '0';
  const listsAbsent = Object.keys(before).some(isAbsent);
  return changesBetween(before, current).filter(({ path, from, to }) => {
    if (path === RULES_TEXT || (path === 'sides' && listsAbsent)) return false;
    if (from !== undefined && to !== undefined) return path === 'rules' || normalized(from) !== normalized(to);
    // The count of a kind that comes or goes speaks for its stats.
    return inBoth.has(combatantIn(path)) && !isAbsent(path);
  });
}
