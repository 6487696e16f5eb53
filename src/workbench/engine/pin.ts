// A pin is the project as it once stood. Later edits are run beside it on the same dice, as two variants are.
import { changesOf, RULES_TEXT } from '../../analysis/changes.js';
import { refuse } from '../../base/diagnostics.js';
import type { Files } from '../../base/source.js';
import { inWords } from '../../language/definitions.js';
import { fileName, isBundled } from '../../scenario/files.js';
import { pointsIn } from '../../scenario/grid.js';
import { planScenario } from '../../scenario/load.js';
import { fold } from '../../scenario/names.js';
import type { ScenarioPlan } from '../../scenario/plan.js';
import type { Scenario } from '../../scenario/scenario.js';
import { FIGHT_KEYS } from '../../scenario/schema.js';
import { itemsOf, merge, type Stack, stackAt } from '../../scenario/tree.js';
import { plainValue } from '../edits/yaml.js';
import type { YamlValue } from '../edits/yaml-text.js';
import type { Project } from '../keep/project.js';
import { addVariant, remove, slugOf, write } from '../model/scenario-edits.js';
import { EDITED, PINNED } from './pin-names.js';

/** The place of the variant that is compared. The first stands in for one that is not there. */
export const placeOfVariant = (variants: readonly string[], variant: string | undefined): number =>
  Math.max(0, variants.indexOf(variant!));

/** A scenario of two variants: one variant as it was pinned, and as it is now. */
export function pairedScenario(pinned: Scenario, now: Scenario, variant: string | undefined): Scenario {
  if (JSON.stringify(pinned.sweep) !== JSON.stringify(now.sweep)) {
    const mend = 'Undo that, or remove the pin.';
    refuse('The sweep has changed since the pin, so the two cannot be compared point by point.', undefined, mend);
  }
  const name = now.variants[placeOfVariant(now.variants, variant)];
  const cellsOf = (scenario: Scenario, variant: string): Scenario['cells'] => {
    const first = placeOfVariant(scenario.variants, name) * pointsIn(scenario);
    return scenario.cells.slice(first, first + pointsIn(scenario)).map((cell) => ({ ...cell, variant }));
  };
  const cells = [...cellsOf(pinned, PINNED), ...cellsOf(now, EDITED)];
  return { ...now, variants: [PINNED, EDITED], cells, checks: [] };
}

/** A name for the change that a paired scenario shows, such as `delver ac 16`. */
export function changeName({ cells }: Scenario): string | undefined {
  const changes = changesOf(cells[0]!, cells[cells.length / 2]!);
  if (changes.some(({ path }) => path === RULES_TEXT)) return 'changed rules';
  const rules = changes.find(({ path }) => path === 'rules');
  const names = changes
    .filter(({ path }) => path !== 'sides')
    .map(({ path, to = 'none' }) => {
      const [top, ...rest] = path.split('.');
      return top === 'sides' ? `${to} ${rest.at(-1)}` : inWords(`${rest.join(' ') || top} ${to}`);
    });
  return rules?.to ?? (names.length > 0 && names.length <= 2 ? names.join(', ') : undefined);
}

function plainOf(stack: Stack): YamlValue {
  const [node] = stack;
  if (!node || node.kind === 'null') return null;
  if (stack.length > 1)
    return Object.fromEntries(Array.from(merge(stack).values(), (one) => [one.name, plainOf(one.stack)]));
  return plainValue(node);
}

type PatchStep = readonly [keys: readonly string[], value: YamlValue];

/** What must be written to turn one into the other. `null` deletes. */
function stepsBetween(before: Stack, after: Stack, keys: readonly string[] = []): PatchStep[] {
  if (before[0]?.kind !== 'mapping' || after[0]?.kind !== 'mapping') {
    const value = plainOf(after);
    return JSON.stringify(plainOf(before)) === JSON.stringify(value) ? [] : [[keys, value]];
  }
  return [...new Map([...merge(before), ...merge(after)])].flatMap(([key, { name }]) =>
    stepsBetween(stackAt(before, key), stackAt(after, key), [...keys, name]),
  );
}

const isOfFight = ([[key]]: PatchStep): boolean => Object.hasOwn(FIGHT_KEYS, fold(key!));

const writing = (text: string, [keys, value]: PatchStep): string =>
  value === null ? remove(text, keys) : write(text, keys, value);

/** Copies of the rules files as they are now, if some have changed, and the steps that name the copies. */
function copiedRules(plan: ScenarioPlan, stack: Stack, pin: Project, now: Project, name: string) {
  const [rules] = stackAt(stack, 'rules');
  if (rules?.kind !== 'leaf') return undefined;
  const layers = itemsOf(stackAt(stack, 'with')[0]);
  const own = plan.ruleSetOf({ rules, layers }).sources.filter((source) => !isBundled(source));
  if (own.every(({ path, text }) => (pin.files.get(path) ?? text) === text)) return undefined;
  const folder = now.main.slice(0, -fileName(now.main).length);
  for (let number = 1; ; number++) {
    const stem = `./${slugOf(name)}${number > 1 ? `-${number}` : ''}`;
    // Several files name each other by their paths, so they move together, into a folder.
    const paths = own.map(({ path }) => (own.length > 1 ? `${stem}/${path}` : `${stem}.rules`));
    const files = own.map(({ text }, place) => [folder + paths[place]!.slice(2), text] as const);
    if (files.some(([path]) => now.files.has(path))) continue;
    const [top, ...over] = [rules, ...layers].map((node, count) => {
      const { path } = plan.ruleSetOf({ rules, layers: layers.slice(0, count) }).sources.at(-1)!;
      return paths[own.findIndex((source) => source.path === path)] ?? plainValue(node);
    });
    const steps: PatchStep[] = [[['rules'], top!]];
    if (over.length > 0) steps.push([['with'], over]);
    return { files, steps };
  }
}

/** The project with its fight as it was pinned, and with what has changed in it since as a new variant. */
export function keptAsVariant(
  [pin, now]: readonly [Project, Project],
  filesOf: (project: Project) => Files,
  variant: string | undefined,
  name: string,
): Project {
  const [before, after] = [pin, now].map((project) => planScenario(project.main, filesOf(project))) as [
    ScenarioPlan,
    ScenarioPlan,
  ];
  const names = after.variants.map(({ name }) => name);
  const compared = after.variants[placeOfVariant(names, variant)]!;
  const stack = [...after.base, compared.value];
  const patch = stepsBetween(before.base, stack).filter(isOfFight);
  const copies = copiedRules(after, stack, pin, now, name);
  if (copies) patch.push(...copies.steps);

  // Edits that are no part of the compared fight, such as a new title or check, stay as they are.
  const isCompared = ([[key, which]]: PatchStep): boolean =>
    fold(key!) === 'variants' && which === compared.name && before.variantNames.find(which) !== undefined;
  const rest = stepsBetween(before.base.slice(-1), after.base.slice(-1)).filter(
    (step) => !isOfFight(step) && !isCompared(step),
  );
  const restored = addVariant(rest.reduce(writing, pin.files.get(pin.main) as string), name);
  const text = patch.reduce((text, [keys, value]) => write(text, ['variants', name, ...keys], value), restored);

  const read = [...before.bestiary.sources, ...before.declared.ruleSets.flatMap(({ sources }) => sources)];
  const old = read.filter((source) => !isBundled(source)).map(({ path }) => [path, pin.files.get(path)!] as const);
  return { ...now, files: new Map([...now.files, ...old, ...(copies?.files ?? []), [now.main, text]]) };
}
