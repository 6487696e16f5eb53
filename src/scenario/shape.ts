import * as z from 'zod/mini';
import { type Diagnostic, type Mistakes, refuse } from '../base/diagnostics.js';
import { suggest } from '../base/suggest.js';
import { scenarioSchema } from './schema.js';
import type { Leaf, MappingEntry, TreeNode } from './tree.js';

/** Nothing in a scenario nests as deep as this, so what does is wrong whatever it holds. */
const DEEPEST = 8;

function plain(node: TreeNode, depth: number): unknown {
  if (node.kind === 'leaf') return node.text;
  if (node.kind === 'null' || depth > DEEPEST) return null;
  if (node.kind === 'list') return node.items.map((item) => plain(item, depth + 1));
  return Object.fromEntries(Array.from(node.entries, ([key, { value }]) => [key, plain(value, depth + 1)]));
}

function entryAt(root: TreeNode, path: readonly PropertyKey[], rootName = 'The file'): MappingEntry {
  return path.reduce<MappingEntry>(
    (entry, step) => {
      if (entry.value.kind === 'mapping') return entry.value.entries.get(String(step))!;
      const item = entry.value.kind === 'list' ? entry.value.items[Number(step)]! : entry.value;
      return { name: `Each item of ${entry.name}`, at: item.at, value: item };
    },
    { name: rootName, at: root.at, value: root },
  );
}

/** The keys of the object that `schema` describes at `path`. */
function keysAt(schema: z.core.$ZodType, path: readonly PropertyKey[]): string[] {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ('innerType' in def) return keysAt(def.innerType, path);
  if (def.type === 'union') return def.options.flatMap((option) => keysAt(option, path));
  if (def.type === 'record') return keysAt(def.valueType, path.slice(1));
  if (def.type === 'array') return keysAt(def.element, path.slice(1));
  if (def.type !== 'object') return [];
  return path.length === 0 ? Object.keys(def.shape) : keysAt(def.shape[String(path[0])]!, path.slice(1));
}

function unknownKey(root: TreeNode, schema: z.core.$ZodType, path: readonly PropertyKey[], key: string): Diagnostic {
  const { name, at } = entryAt(root, [...path, key]);
  if (path[0] === 'variants' && Object.hasOwn(scenarioSchema.shape, key)) {
    return { cause: `"${name}" is the same for all variants.`, at, mend: 'Move it to the top level, with no indent.' };
  }
  return { cause: `"${name}" is not a key that is allowed here.`, at, mend: suggest(name, keysAt(schema, path)) };
}

function wrongShape({ name, at, value }: MappingEntry, wanted: string): Diagnostic {
  if (value.kind === 'mapping' && value.entries.size === 0) {
    return { cause: `${name} has no value.`, at, mend: `Give it ${wanted}.` };
  }
  const by = value.kind === 'mapping' && [...value.entries.values()].find((entry) => /^by\b/i.test(entry.name));
  if (by) {
    const example = `{ ${/ /.test(by.name) ? by.name : 'by tier'}: [2, 3, 6] }`;
    return { cause: '"by" takes a name and a list, with nothing beside them.', at: by.at, mend: `Write ${example}` };
  }
  const cramped = value.kind === 'leaf' && /:\S/.test(value.text);
  return {
    cause: `${name} must be ${wanted}.`,
    at: value.at,
    mend: cramped ? 'Put a space after each colon.' : undefined,
  };
}

const SEVERAL_ATTACKS =
  'For attacks that differ, the scenario needs with: [named-attacks]. Then write named_attacks: { claw: { damage: 1d4, times: 2 }, bite: { damage: 1d8 } }';

/** The value of a stat or an option that takes just one. */
export function singleValue(entry: MappingEntry): Leaf {
  if (entry.value.kind === 'leaf') return entry.value;
  const { cause, at, mend } = wrongShape(entry, 'one value, such as 3 or 1d6');
  return refuse(cause, at, mend ?? (/^(attacks?|damage)$/i.test(entry.name) ? SEVERAL_ATTACKS : undefined));
}

/** Notes each unknown key, and each value that is of the wrong shape. */
export function checkShape(root: TreeNode, schema: z.core.$ZodType, mistakes: Mistakes, rootName?: string): void {
  for (const issue of z.safeParse(schema, plain(root, 0), { jitless: true }).error?.issues ?? []) {
    if (issue.code !== 'unrecognized_keys')
      mistakes.add(wrongShape(entryAt(root, issue.path, rootName), issue.message));
    else for (const key of issue.keys) mistakes.add(unknownKey(root, schema, issue.path, key));
  }
}
