import { fightsFor } from '../analysis/effort.js';
import type { Evidence } from '../analysis/estimates.js';
import { basisOf } from '../analysis/estimates.js';
import { LIMITS } from '../base/limits.js';
import { pointsIn } from '../scenario/grid.js';
import type { Check, Scenario } from '../scenario/scenario.js';
import { metricsOf } from '../tally/metrics.js';
import { type Baseline, baselineOf, type CellName, keyOf, type RecordedCell, recordOf } from './baseline.js';
import { type CheckResult, judgeCheck } from './checks.js';
import { checksumOf } from './checksum.js';
import { type CellComparison, comparisonOf, holds, movesOf, unchangedMoves } from './comparison.js';
import { FIRST_LOOK, hasHad, MOST_FIGHTS } from './confidence.js';
import type { Criteria } from './drift.js';
import { matchNames } from './matching.js';

/** The indexes of some cells, each paired with the first. */
export type PairedCells = readonly number[];

/** Brings each group up to `fights`, and gives a way to read the evidence for its cells. A solver ignores `fights`. */
export type Observe = (
  groups: readonly PairedCells[],
  fights: number,
) => Promise<(group: PairedCells) => readonly Evidence[]>;

export interface Judgement {
  readonly checks: readonly CheckResult[];
  /** For the cells that the baseline has. */
  readonly comparisons: readonly CellComparison[];
  /** Cells that the baseline lacks, by index, and those that it alone has. */
  readonly newCells: readonly number[];
  readonly lostCells: readonly CellName[];
  /** The new baseline, if one was asked for. */
  readonly recorded: Baseline | undefined;
}

export function isSteady({ comparisons, newCells, lostCells }: Omit<Judgement, 'recorded'>): boolean {
  return comparisons.every(holds) && newCells.length + lostCells.length === 0;
}

/** Gives its answer once the evidence allows, and `undefined` until then. */
interface SequentialTest<Answer> {
  readonly group: PairedCells;
  readonly decide: (evidence: readonly Evidence[]) => Answer | undefined;
}

/** Doubles the fights of just those groups that have a test undecided. */
async function settle<Answer>(tests: readonly SequentialTest<Answer>[], observe: Observe): Promise<Answer[]> {
  const answers = new Array<Answer>(tests.length);
  const open = new Map<string, { group: PairedCells; indexes: number[] }>();
  for (const [index, { group }] of tests.entries()) {
    if (!open.has(String(group))) open.set(String(group), { group, indexes: [] });
    open.get(String(group))!.indexes.push(index);
  }
  for (let fights = FIRST_LOOK; open.size > 0; fights *= 2) {
    const groups = Array.from(open.values(), ({ group }) => group);
    const evidenceFor = await observe(groups, Math.min(fights, LIMITS.fights));
    for (const [key, entry] of open) {
      const evidence = evidenceFor(entry.group);
      for (const index of entry.indexes) answers[index] = tests[index]!.decide(evidence)!;
      entry.indexes = entry.indexes.filter((index) => answers[index] === undefined);
      if (entry.indexes.length === 0) open.delete(key);
    }
  }
  return answers;
}

/** What has failed runs on to this many fights, so that it can say by how much. */
const FIGHTS_TO_QUOTE = 16 * FIRST_LOOK;

function checkTest(scenario: Scenario, check: Check, cell: number, cap: number): SequentialTest<CheckResult> {
  const { cells, variants } = scenario;
  const metric = metricsOf(cells[cell]!).find(({ name }) => name === check.metric)!;
  const points = pointsIn(scenario);
  const against = check.against === undefined ? [] : [variants.indexOf(check.against) * points + (cell % points)];
  return {
    group: [...against, cell],
    decide(evidence) {
      const result = judgeCheck({ check, cell, metric }, evidence.at(-1)!, evidence.at(-2));
      if (result.verdict === 'passed') return result;
      return hasHad(result, result.verdict === 'too close' ? cap : FIGHTS_TO_QUOTE) ? result : undefined;
    },
  };
}

/** Past four times the baseline's fights, nearly all the doubt that is left is the baseline's own. */
const TIMES_THE_BASELINE = 4;

function driftTest(
  cell: number,
  baseline: Baseline,
  record: RecordedCell,
  criteria: Criteria,
): SequentialTest<CellComparison> {
  const recorded = record.fights || MOST_FIGHTS / TIMES_THE_BASELINE;
  return {
    group: [cell],
    decide([evidence]) {
      const moves = movesOf(record, evidence!, criteria);
      if (evidence!.counts.fights === FIRST_LOOK && checksumOf(evidence!, record.metrics) === record.checksum) {
        return comparisonOf(cell, baseline, record, evidence!, unchangedMoves(moves));
      }
      const verdicts = new Set(moves.map(({ verdict }) => verdict));
      // Once the cell has failed, more fights only lengthen the list of what moved.
      const cap = Math.min(verdicts.has('drifted') ? recorded : recorded * TIMES_THE_BASELINE, LIMITS.fights);
      const enough = verdicts.has('too close') ? cap : verdicts.has('drifted') ? Math.min(cap, FIGHTS_TO_QUOTE) : 0;
      return hasHad(basisOf(evidence!), enough) ? comparisonOf(cell, baseline, record, evidence!, moves) : undefined;
    },
  };
}

function recordTest(cell: number, criteria: Criteria): SequentialTest<RecordedCell> {
  let firstLook: Evidence | undefined;
  return {
    group: [cell],
    decide([evidence]) {
      firstLook ??= evidence!;
      return recordOf(evidence!, firstLook, criteria);
    },
  };
}

/** Judges a scenario's checks, and its drift from `baseline` if there is one. `record` makes a new baseline too. */
export async function judge(
  scenario: Scenario,
  baseline: Baseline | undefined,
  observe: Observe,
  record = false,
): Promise<Judgement> {
  const { cells, tolerance, effort } = scenario;
  const criteria = { tolerance, fightsAskedFor: fightsFor(effort) };
  const keys = cells.map(keyOf);
  const records = new Map(baseline?.cells.map((cell) => [keyOf(cell), cell]));
  const matches = matchNames(keys, records.keys());

  const cap = Math.max(MOST_FIGHTS, criteria.fightsAskedFor);
  const checks = scenario.checks.flatMap((check) => check.cells.map((cell) => checkTest(scenario, check, cell, cap)));
  const drifts = keys.flatMap((key, cell) =>
    matches.has(key) ? driftTest(cell, baseline!, records.get(matches.get(key)!)!, criteria) : [],
  );
  const recordings = record ? cells.map((_, cell) => recordTest(cell, criteria)) : [];
  // All at once, so that the tests of one cell share its fights.
  const answers = await settle<unknown>([...checks, ...drifts, ...recordings], observe);

  const current = new Set(matches.values());
  return {
    checks: answers.splice(0, checks.length) as CheckResult[],
    comparisons: answers.splice(0, drifts.length) as CellComparison[],
    newCells: baseline ? [...keys.keys()].filter((cell) => !matches.has(keys[cell]!)) : [],
    lostCells: [...records].flatMap(([key, { variant, sweep }]) => (current.has(key) ? [] : { variant, sweep })),
    recorded: record ? baselineOf(scenario, answers as RecordedCell[]) : undefined,
  };
}
