import { Mistakes, positionOf, refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Span } from '../base/source.js';
import type { Cell } from '../fight/cell.js';
import { withNamesOfRecords } from '../fight/holdings.js';
import { checkFighters, checkHeld } from './bestiary/fighters.js';
import { CellBuilder } from './cells.js';
import { readChecks } from './checks.js';
import { effortOf, toleranceOf } from './effort.js';
import { fileName } from './files.js';
import { checkLikes, checkNewcomers, checkNewRecords, idlePaths } from './loose-ends.js';
import { planOf, type ScenarioFile, type ScenarioPlan } from './plan.js';
import { QuestionReader } from './questions.js';
import type { Check, Overrides, Scenario } from './scenario.js';
import { SettingResolver } from './setting-resolver.js';
import { checkGrid, type Point, pointsOf } from './sweep.js';
import {
  giveUp,
  itemsOf,
  leafAt,
  type Mapping,
  mappingOf,
  type Stack,
  type TreeNode,
  typedLeaf,
  valueAt,
} from './tree.js';

const DEFAULT_SEED = 'woundlab';

function flagsOf({ fights, precision, seed, exact }: Overrides, at: Span): Mapping {
  const entries = Object.entries({ fights, precision, seed, exact }).flatMap(([name, value]) =>
    value === undefined ? [] : [{ name, at, value: typedLeaf(`--${name}`, value) }],
  );
  return mappingOf(entries, at);
}

/** Undefined if any cell could not be made. A variant stops at its first such cell, since the rest would repeat it. */
function cellsOf(
  plan: ScenarioPlan,
  resolver: SettingResolver,
  questions: QuestionReader,
  points: readonly Point[],
  top: Span,
  mistakes: Mistakes,
): Cell[] | undefined {
  const builder = new CellBuilder(plan.ruleSetOf, resolver, mistakes, top);
  const changes = plan.changes.map(({ patch }) => patch);
  const patchesOf = (variant: TreeNode, point: Point): Stack => [...plan.base, variant, ...point.patches, ...changes];
  let squads = 0;
  for (const { value } of plan.variants) {
    squads += points.length * builder.countSquads(patchesOf(value, points[0]!));
    if (squads <= LIMITS.squads) continue;
    const cause = `Over all their cells, the sides list more than ${LIMITS.squads.toLocaleString('en')} kinds of combatant.`;
    refuse(cause, plan.axes[0]?.at ?? top, 'Use fewer cells, or fewer kinds.');
  }
  const cells: Cell[] = [];
  for (const { name: variant, value } of plan.variants) {
    for (const point of points) {
      const fight = builder.build(patchesOf(value, point));
      if (!fight) break;
      cells.push({ variant, sweep: point.sweep, ...fight });
    }
  }
  if (cells.length === 0 || cells.length < plan.variants.length * points.length) return undefined;
  // A measure may read an event that is named after a record.
  return withNamesOfRecords(cells).map((cell, index) => {
    const variant = plan.variants[Math.floor(index / points.length)]!;
    return questions.addTo(cell, patchesOf(variant.value, points[index % points.length]!));
  });
}

const isNarrowed = (plan: ScenarioPlan, overrides: Overrides): boolean =>
  plan.changes.length > 0 || overrides.variants !== undefined;

/** Overrides may take away what a check is about. If it is sound without them, it is left out with a notice. */
function checksOf(
  file: ScenarioFile,
  plan: ScenarioPlan,
  cells: readonly Cell[],
  overrides: Overrides,
  mistakes: Mistakes,
): { checks: Check[]; notices: string[] } {
  const nodes = itemsOf(valueAt(file.root, 'checks'));
  const fixed = plan.changes.flatMap(({ path, value }) =>
    path.read && value.kind === 'leaf' ? [[path.text, path.read(value)]] : [],
  );
  const scope = { cells, paths: plan.paths, variants: plan.variantNames, fixed: Object.fromEntries(fixed) };
  const narrowed = isNarrowed(plan, overrides);
  const checks = readChecks(nodes, scope, narrowed ? undefined : mistakes);
  const lines = narrowed ? nodes.filter((_, index) => !checks[index]).map(({ at }) => positionOf(at).line) : [];
  if (lines.length > 0) file.plain ??= buildScenario(file, {}, new Mistakes());
  const notices = lines.map(
    (line) => `${file.source.path}:${line}: this check is left out, since no cell of this run fits it.`,
  );
  return { checks: checks.filter((check) => check !== undefined), notices };
}

function combine(earlier: Overrides, later: Overrides): Overrides {
  const given = (overrides: Overrides): Overrides =>
    Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== undefined));
  const setsEffort = later.fights !== undefined || later.precision !== undefined || later.exact === true;
  const kept = setsEffort ? { ...earlier, fights: undefined, precision: undefined, exact: undefined } : earlier;
  const set = later.set && [...(earlier.set ?? []), ...later.set];
  return { ...given(kept), ...given({ ...later, set }) };
}

function assemble(file: ScenarioFile, overrides: Overrides, mistakes: Mistakes): Scenario {
  const { source, root } = file;
  const top = { source, start: root.at.start, end: root.at.start + 1 };
  const plan = planOf(file, overrides, mistakes);
  checkLikes(plan, mistakes);
  checkGrid(plan.axes, plan.variants.length, top);
  const axes = plan.axes.map((axis) => ({ path: axis.path.text, values: axis.values(mistakes) }));
  const points = pointsOf(axes.filter(({ values }) => values.length > 0));

  const patches = [root, ...plan.changes.map(({ patch }) => patch), flagsOf(overrides, top)];
  const effort = mistakes.attempt(() => effortOf(patches, points.length));
  const tolerance = mistakes.attempt(() => toleranceOf(patches));
  const resolver = new SettingResolver(plan.paths.combatants, plan.declared, mistakes);
  const questions = new QuestionReader(mistakes);
  const cells = cellsOf(plan, resolver, questions, points, top, mistakes) ?? giveUp();
  if (questions.noteUnused(isNarrowed(plan, overrides) ? source : undefined))
    file.plain ??= buildScenario(file, {}, new Mistakes());
  checkNewcomers(plan, resolver.used, mistakes);
  checkNewRecords(plan, resolver.usedRecords, mistakes);
  checkHeld(plan.catalog, resolver.usedRecords, mistakes);
  const patchesOf = ({ variant }: Cell): Stack => [
    ...plan.base,
    plan.variants.find(({ name }) => name === variant)!.value,
    ...plan.changes.map(({ patch }) => patch),
  ];
  const defaults = checkFighters(plan.bestiary, cells, patchesOf, mistakes);
  const { checks, notices } = checksOf(file, plan, cells, overrides, mistakes);
  const name = fileName(source.path).replace(/(?<=.)\.[^.]*$/, '');
  const sources = [
    source,
    ...plan.bestiary.sources,
    ...plan.catalog.sources,
    ...plan.declared.ruleSets.flatMap((ruleSet) => ruleSet.sources),
  ];
  return {
    name,
    title: leafAt(patches, 'title')?.text || name,
    seed: leafAt(patches, 'seed')?.text ?? DEFAULT_SEED,
    effort: effort ?? giveUp(),
    variants: plan.variants.map((variant) => variant.name),
    sweep: axes.map(({ path, values }) => ({ path, values: values.map(({ value }) => value) })),
    cells,
    checks,
    tolerance: tolerance ?? giveUp(),
    notices: [
      ...new Set(plan.declared.ruleSets.flatMap((ruleSet) => ruleSet.notices)),
      ...plan.bestiary.notices,
      ...defaults,
      ...plan.catalog.notices,
      ...idlePaths(plan, resolver, cells),
      ...notices,
    ],
    sources: [...new Map(sources.map((one) => [one.path, one])).values()],
    overrides,
    path: (typed, origin = 'path') => plan.paths.resolve(typedLeaf(origin, typed)),
    with: (more) => buildScenario(file, combine(overrides, more), new Mistakes()),
  };
}

/** `mistakes` holds those found so far, which are thrown together with the rest. */
export function buildScenario(file: ScenarioFile, overrides: Overrides, mistakes: Mistakes): Scenario {
  const scenario = mistakes.attempt(() => assemble(file, overrides, mistakes));
  mistakes.throwIfAny();
  return scenario!;
}
