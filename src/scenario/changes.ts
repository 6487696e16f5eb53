import { type Mistakes, refuse } from '../base/diagnostics.js';
import { partOf } from './numbers.js';
import { type Path, type Paths, pathFor } from './paths.js';
import type { Overrides, Scenario } from './scenario.js';
import { scenarioSchema } from './schema.js';
import { checkShape } from './shape.js';
import { type Leaf, type Mapping, patchOf, type TreeNode, typedLeaf } from './tree.js';
import { readYaml } from './yaml.js';

export interface PathAssignment {
  readonly path: Leaf;
  readonly value: Leaf;
}

/** Splits the `PATH=VALUE` given to a flag. The `=` of dice such as `6d10cs>=7` belongs to the value. */
export function splitAssignment(flag: string, text: string): PathAssignment {
  const whole = typedLeaf(flag, text);
  const equals = whole.text.indexOf('=');
  if (equals < 1)
    refuse(`${flag} takes a path, "=" and a value.`, whole.at, `For example: ${flag} combatants.orc.hp=9`);
  const value = partOf(whole, equals + 1);
  if (value.text === '') refuse('The value is missing.', whole.at, 'Give one after the "=".');
  return { path: partOf(whole, 0, equals), value };
}

/** The scenario at the point that `--at` gives. It is a `--set` whose mistakes are laid at the right flag. */
export function atPoint(scenario: Scenario, at: readonly string[] = [], more: Overrides = {}): Scenario {
  for (const { path, value } of at.map((text) => splitAssignment('--at', text))) {
    const { text, read } = pathFor(scenario.path(path.text, '--at'), [value]);
    if (!read)
      refuse(`${text} cannot be swept, so it cannot pick a point of a sweep.`, path.at, 'Change it with --set.');
    if (!/^[[{]/.test(value.text)) read(value);
  }
  return scenario.with({ ...more, set: at });
}

/** One `--set`. */
export interface SetOverride {
  readonly path: Path;
  readonly value: TreeNode;
  readonly patch: Mapping;
  /** Whether it replaces a whole side. */
  readonly isSide: boolean;
}

/** A value is plain text, unless it opens as YAML does or is `null`. */
export function nodeOf(leaf: Leaf, mistakes: Mistakes): TreeNode {
  return /^([[{"'“‘]|(null|~)$)/i.test(leaf.text) ? readYaml({ ...leaf.at.source, text: leaf.text }, mistakes) : leaf;
}

export function readChange(assignment: PathAssignment, paths: Paths, mistakes: Mistakes): SetOverride {
  const typed = paths.resolve(assignment.path);
  // A combatant's name may open as YAML does.
  const value =
    typed.side && paths.combatants.find(assignment.value.text) ? assignment.value : nodeOf(assignment.value, mistakes);
  const path = pathFor(typed, [value]);
  const isSide = path.side !== undefined && (value.kind === 'leaf' || (value.kind === 'mapping' && path.side.isSwept));
  const patch = patchOf(path.keys, isSide ? path.side!.read(value) : value, assignment.path.at);
  checkShape(patch, scenarioSchema, mistakes);
  return { path, value, patch, isSide };
}
