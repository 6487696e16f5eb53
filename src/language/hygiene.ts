/**
 * A name that is new to a bundled file may be one that a designer's file already declares. Then the bundled files get
 * a hidden name in its place before linking, so that each keeps its own.
 */
import { Mistakes } from '../base/diagnostics.js';
import { suggest } from '../base/suggest.js';
import { STATUSES } from '../state/combatants.js';
import { BUILT_INS } from './built-ins.js';
import { hiddenName, isHidden, nameFor } from './definitions.js';
import type { RulesFile } from './gather.js';
import { keysOf } from './indexes.js';
import type { Declaration, Name } from './syntax.js';

/** Rules have names of their own. All else shares one namespace, since a bare name in a default may mean any of it. */
export type Namespace = 'rule' | 'value';

const keyIn = (namespace: Namespace, name: string): string => `${namespace} ${name}`;
const namespaceOf = ({ kind }: Declaration): Namespace => (kind === 'rule' ? 'rule' : 'value');

/** The names of these are the engine's, or a file's. Any other declaration with a name declares that name. */
const REFERRING = ['extends', 'use', 'initiative', 'moment'];

const declares = (item: Declaration): item is Declaration & Name => 'name' in item && !REFERRING.includes(item.kind);

/** A lone word after a field's colon is a set, or `whole`. */
function choicesOf(item: Declaration): string[] {
  if (item.kind === 'record') return item.fields.flatMap(choicesOf);
  const cards = item.kind === 'deck' && !item.set && item.cards?.entries.flatMap(({ labels }) => labels!);
  const choices = ('choices' in item && item.choices) || (cards || []).filter((label) => label.kind === 'choice');
  if (item.kind === 'field' && choices.length === 1) return [];
  return choices.map(({ name }) => name).filter((name) => !STATUSES.some((status) => status === name));
}

/** One declaration's claim to a name. */
export interface Claim {
  readonly key: string;
  /** The keys that can only be hidden together: `armor[part]` has `armor` and `armor_head`. */
  readonly family: readonly string[];
  readonly declaration: Declaration;
  readonly isBundled: boolean;
  /** Whether it is marked `new`, or is in a file that only `new use` takes in. */
  readonly isNew: boolean;
}

function pathsOfNewParts(files: readonly RulesFile[]): Set<string> {
  const parts = new Set(files.slice(1, -1).map(({ source }) => source.path));
  for (const { source, isBundled, buildsOn } of files.toReversed()) {
    if (isBundled && parts.has(source.path)) continue;
    for (const { path, isNew } of buildsOn) if (!(isNew && isBundled)) parts.delete(path);
  }
  return parts;
}

/** In the order of the files. */
export function claimsIn(files: readonly RulesFile[], mistakes = new Mistakes()): Claim[] {
  const newParts = pathsOfNewParts(files);
  const sets = new Map<string, string[]>();
  for (const item of files.flatMap(({ declarations }) => declarations)) {
    if (item.kind !== 'choices') continue;
    sets.set(item.name, [...new Set(item.choices.flatMap(({ name }) => sets.get(name) ?? name))]);
  }
  return files.flatMap(({ source, isBundled, declarations }) =>
    declarations.filter(declares).flatMap((declaration) => {
      const { name } = declaration;
      const index = declaration.kind === 'field' && declaration.role !== 'track' && declaration.index;
      const keys = index && ('kind' in index ? mistakes.attempt(() => keysOf(index)) : sets.get(index.name));
      const members = (keys || []).map((key) => nameFor(name, key));
      const isNew = isBundled && (declaration.mark === 'new' || newParts.has(source.path));
      return [[name, ...members], ...choicesOf(declaration).map((choice) => [choice])].flatMap((names) => {
        const family = names.map((one) => keyIn(namespaceOf(declaration), one));
        return family.map((key) => ({ key, family, declaration, isBundled, isNew }));
      });
    }),
  );
}

function callsOriginal(node: object): boolean {
  if ('callee' in node && (node.callee as Name).name === 'original') return true;
  return Object.entries(node).some(([key, part]) => key !== 'at' && part instanceof Object && callsOriginal(part));
}

/** A designer's copy of a bundled file still says `new`, and must go on replacing what it did. */
const meansToReplace = (item: Declaration): boolean => item.mark !== undefined || callsOriginal(item);

/** A copy of some syntax, with the names in `keys` hidden. Locals of those names are hidden too, which does no harm. */
function hide<T>(node: T, keys: ReadonlySet<string>, namespace: Namespace): T {
  if (Array.isArray(node)) return node.map((item) => hide(item, keys, namespace)) as T;
  if (typeof node !== 'object' || node === null) return node;
  const rename = (name: string, where: Namespace): string => (keys.has(keyIn(where, name)) ? hiddenName(name) : name);
  const refers = 'kind' in node && REFERRING.includes(node.kind as string);
  const parts = Object.entries(node).map(([key, part]) => {
    if (key === 'at' || key === 'expiry') return [key, part];
    if (key === 'name') return [key, refers ? part : rename(part, namespace)];
    if (key === 'changed') return [key, part.map((name: string) => rename(name, 'value'))];
    return [key, hide(part, keys, key === 'callee' ? 'rule' : 'value')];
  });
  return Object.fromEntries(parts);
}

function checkReplacements(claims: readonly Claim[], files: readonly RulesFile[], mistakes: Mistakes): void {
  for (const item of files.flatMap(({ declarations }) => declarations).filter(declares)) {
    if (item.mark !== 'replace') continue;
    const first = claims.findIndex(({ declaration }) => declaration === item);
    const earlier = claims.slice(0, first).map(({ declaration }) => declaration);
    const names = new Set(earlier.filter(declares).flatMap(({ kind, name }) => (kind === item.kind ? name : [])));
    if (names.has(item.name) || claims.findIndex(({ key }) => key === claims[first]!.key) < first) continue;
    mistakes.add({ cause: `There is no "${item.name}" to replace.`, at: item.at, mend: suggest(item.name, names) });
  }
}

/** The files as the linker should see them, in which `mark` is `new` only where a name is new to every bundled file. */
export function keepNamesApart(files: readonly RulesFile[], mistakes: Mistakes): RulesFile[] {
  const claims = claimsIn(files);
  checkReplacements(claims, files, mistakes);
  const old = new Set(claims.flatMap(({ key, isBundled, isNew }) => (isBundled && !isNew ? key : [])));
  const fresh = claims.filter(({ key, isNew }) => isNew && !old.has(key));
  // The designer's first declaration decides: any later one replaces that.
  const isTaken = (wanted: string): boolean => {
    const own = claims.find(({ key, isBundled }) => key === wanted && !isBundled);
    return own !== undefined && !meansToReplace(own.declaration);
  };
  const hidden = new Set(fresh.flatMap(({ key, family }) => (isTaken(key) ? family : [])));
  const freshKeys = new Set(fresh.map(({ key }) => key));
  // The bundled files still call a built-in that a designer's rule hides.
  for (const name of BUILT_INS.keys()) {
    const key = keyIn('rule', name);
    if (!old.has(key) && isTaken(key)) hidden.add(key);
  }

  const prepare = (item: Declaration, isBundled: boolean): Declaration => {
    const isNew = isBundled && declares(item) && freshKeys.has(keyIn(namespaceOf(item), item.name));
    const marked: Declaration = { ...item, mark: isNew ? 'new' : undefined };
    if (!isBundled || hidden.size === 0) return marked;
    const renamed = hide(marked, hidden, namespaceOf(item));
    // A reported value is a metric, whose name is the designer's to give.
    if (renamed.kind !== 'report') return renamed;
    return { ...renamed, names: renamed.names.filter(({ name }) => !isHidden(name)) };
  };
  return files.map((file) => ({
    ...file,
    declarations: file.declarations.map((item) => prepare(item, file.isBundled)),
  }));
}
