import { Mistakes, positionOf, refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Span } from '../base/source.js';
import type { Cell } from '../fight/cell.js';
import { withNamesOfRecords } from '../fight/holdings.js';
import { checkFighters, checkHeld } from './bestiary/fighters.js';
import { CellBuilder } from './cells.js';
import { readChange, type SetOverride, splitAssignment } from './changes.js';
import { readChecks } from './checks.js';
import { effortOf, toleranceOf } from './effort.js';
import { fileName } from './files.js';
import { checkLikes, checkNewcomers, checkNewRecords, checkNewVariables, idlePaths, sweptOver } from './loose-ends.js';
import { Memo } from './memo.js';
import { MetricFinder } from './metric-names.js';
import { planOf, type ScenarioFile, type ScenarioPlan } from './plan.js';
import { QuestionReader } from './questions.js';
import type { Check, Overrides, Scenario, Variation } from './scenario.js';
import { SettingResolver } from './setting-resolver.js';
import { checkGrid, type Point, pointsOf } from './sweep.js';
import {
  giveUp,
  itemsOf,
  leafAt,
  leafOf,
  type Mapping,
  mappingOf,
  type Stack,
  stackAt,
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

/** In the order in which they apply. Whole sides come before the rest of the changes, which may give them counts. */
function patchesOf(plan: ScenarioPlan, variant: TreeNode, point: Point, more: readonly SetOverride[] = []): Stack {
  // Sides that only the sweep names keep its order, whichever of them is set.
  const rank = ({ isSide, path }: Pick<SetOverride, 'isSide' | 'path'>): number =>
    isSide ? plan.swept.indexOf(path.text) : plan.swept.length;
  const changes = [...point.values, ...plan.changes, ...more].sort((a, b) => rank(a) - rank(b));
  return [...plan.base, variant, ...changes.map(({ patch }) => patch)];
}

/** A cell that is yet to be made. */
interface CellOrder extends Pick<Cell, 'variant' | 'sweep'> {
  readonly patches: Stack;
}

/** Undefined if any cell could not be made. Each list stops at its first such cell, since the rest would repeat it. */
function cellsFor(
  lists: readonly (readonly CellOrder[])[],
  builder: CellBuilder,
  questions: QuestionReader,
): Cell[] | undefined {
  const cells: Cell[] = [];
  for (const list of lists) {
    for (const { variant, sweep, patches } of list) {
      const fight = builder.build(patches);
      if (!fight) break;
      cells.push({ variant, sweep, ...fight });
    }
  }
  const orders = lists.flat();
  if (cells.length === 0 || cells.length < orders.length) return undefined;
  // A measure may read an event that is named after a record.
  return withNamesOfRecords(cells).map((cell, index) => questions.addTo(cell, orders[index]!.patches));
}

function ordersOf(plan: ScenarioPlan, builder: CellBuilder, points: readonly Point[], top: Span): CellOrder[][] {
  let squads = 0;
  return plan.variants.map(({ name, value }) => {
    squads += points.length * builder.countSquads(patchesOf(plan, value, points[0]!));
    if (squads > LIMITS.squads) {
      const cause = `Over all their cells, the sides list more than ${LIMITS.squads.toLocaleString('en')} kinds of combatant.`;
      refuse(cause, plan.axes[0]?.at ?? top, 'Use fewer cells, or fewer kinds.');
    }
    return points.map((point) => ({ variant: name, sweep: point.sweep, patches: patchesOf(plan, value, point) }));
  });
}

/** See `Scenario.varied`. */
function variedCells(plan: ScenarioPlan, points: readonly Point[], wanted: readonly Variation[], top: Span): Cell[] {
  const mistakes = new Mistakes();
  const resolver = new SettingResolver(plan.paths.combatants, plan.declared, mistakes);
  const changes = new Memo<SetOverride>();
  const cells = mistakes.attempt(() => {
    const orders = wanted.map(({ cell, set }) => {
      const [variant, point] = [plan.variants[Math.floor(cell / points.length)]!, points[cell % points.length]!];
      const change = changes.get([set], () => readChange(splitAssignment('--vary', set), plan.paths, mistakes));
      return { variant: variant.name, sweep: point.sweep, patches: patchesOf(plan, variant.value, point, [change]) };
    });
    const builder = new CellBuilder(plan.ruleSetOf, resolver, mistakes, top);
    return cellsFor([orders], builder, new QuestionReader(mistakes, resolver.usedVariables)) ?? giveUp();
  });
  mistakes.throwIfAny();
  return cells!;
}

const isNarrowed = (plan: ScenarioPlan, overrides: Overrides): boolean =>
  plan.changes.length > 0 || overrides.variants !== undefined;

/** Throws the mistakes that the file has under no overrides. */
function checkAsWritten(file: ScenarioFile): void {
  file.plain ??= buildScenario(file, {}, new Mistakes());
}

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
  if (lines.length > 0) checkAsWritten(file);
  const notices = lines.map(
    (line) => `${file.source.path}:${line}: this check is left out, since no cell of this run fits it.`,
  );
  return { checks: checks.filter((check) => check !== undefined), notices };
}

/** The metrics of `show`. Overrides may take one away, as they may a check's. */
function shownIn(
  file: ScenarioFile,
  patches: Stack,
  cells: readonly Cell[],
  isPartial: boolean,
  mistakes: Mistakes,
): string[] {
  const items = itemsOf(stackAt(patches, 'show')[0]);
  if (items.length === 0) return [];
  const metrics = new MetricFinder(cells);
  const names = items.map((item) => {
    const isExcused = isPartial && item.at.source === file.source;
    const name = (isExcused ? new Mistakes() : mistakes).attempt(() => metrics.need(leafOf(item)).name);
    if (name === undefined && isExcused) checkAsWritten(file);
    return name;
  });
  return [...new Set(names.filter((name) => name !== undefined))];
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
  const questions = new QuestionReader(mistakes, resolver.usedVariables);
  const builder = new CellBuilder(plan.ruleSetOf, resolver, mistakes, top);
  const cells = cellsFor(ordersOf(plan, builder, points, top), builder, questions) ?? giveUp();
  if (questions.noteUnused(isNarrowed(plan, overrides) ? source : undefined)) checkAsWritten(file);
  checkNewcomers(plan, resolver.used, mistakes);
  checkNewRecords(plan, resolver.usedRecords, mistakes);
  checkNewVariables(plan, resolver.usedVariables, mistakes);
  checkHeld(plan.catalog, resolver.usedRecords, mistakes);
  const variantPatches = ({ variant }: Cell): Stack => [
    ...plan.base,
    plan.variants.find(({ name }) => name === variant)!.value,
    ...plan.changes.map(({ patch }) => patch),
  ];
  const defaults = checkFighters(plan.bestiary, cells, variantPatches, mistakes);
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
    sweep: axes.map(({ path, values }) => ({
      path,
      values: values.map(({ value }) => value),
      ...(values[0]?.isSide && { isSide: true }),
    })),
    cells,
    show: shownIn(file, patches, cells, isNarrowed(plan, overrides), mistakes),
    checks,
    tolerance: tolerance ?? giveUp(),
    notices: [
      ...new Set(plan.declared.ruleSets.flatMap((ruleSet) => ruleSet.notices)),
      ...plan.bestiary.notices,
      ...defaults,
      ...plan.catalog.notices,
      ...idlePaths(plan, resolver, cells),
      ...sweptOver(plan),
      ...notices,
    ],
    sources: [...new Map(sources.map((one) => [one.path, one])).values()],
    overrides,
    path: (typed, origin = 'path') => plan.paths.resolve(typedLeaf(origin, typed)),
    varied: (wanted) => variedCells(plan, points, wanted, top),
    with: (more) => buildScenario(file, combine(overrides, more), new Mistakes()),
  };
}

/** `mistakes` holds those found so far, which are thrown together with the rest. */
export function buildScenario(file: ScenarioFile, overrides: Overrides, mistakes: Mistakes): Scenario {
  const scenario = mistakes.attempt(() => assemble(file, overrides, mistakes));
  mistakes.throwIfAny();
  return scenario!;
}
