import type { Diagnostic } from '../base/diagnostics.js';
import { AlreadyReported } from '../base/diagnostics.js';
import type { Span } from '../base/source.js';
import { fold } from './names.js';

/** A value as it was typed. What it means depends on where it is written. */
export interface Leaf {
  readonly kind: 'leaf';
  readonly text: string;
  readonly at: Span;
  /** A bestiary's marks are more often a book's shorthand than arithmetic. */
  readonly inBestiary?: true;
  /** Why a bestiary's cell cannot be read. That matters only if its combatant fights. */
  readonly refusal?: Diagnostic | undefined;
  /** `{ by tier: [2, 3, 6] }` is one value, which a patch replaces whole. */
  readonly by?: { readonly name: Leaf; readonly items: readonly TreeNode[] };
}

export interface MappingEntry {
  readonly name: string;
  readonly at: Span;
  readonly value: TreeNode;
}

/** A key with nothing after it holds an empty mapping. */
export interface Mapping {
  readonly kind: 'mapping';
  /** By folded name, in the order written. */
  readonly entries: ReadonlyMap<string, MappingEntry>;
  /** It takes the place of what it is laid over, as a swept side does. */
  readonly replaces?: true;
  readonly at: Span;
}

export type TreeNode =
  | Leaf
  | Mapping
  | { readonly kind: 'list'; readonly items: readonly TreeNode[]; readonly at: Span }
  | { readonly kind: 'null'; readonly at: Span };

/** A value from a flag or a program, which messages place by `origin`. */
export function typedLeaf(origin: string, value: string | number | boolean): Leaf {
  const text = String(value);
  return { kind: 'leaf', text: text.trim(), at: { source: { path: origin, text }, start: 0, end: text.length } };
}

export function mappingOf(entries: readonly MappingEntry[], at: Span): Mapping {
  return { kind: 'mapping', entries: new Map(entries.map((entry) => [fold(entry.name), entry])), at };
}

/** The patch that puts `value` at `keys`. */
export function patchOf([name, ...rest]: readonly string[], value: TreeNode, at: Span): Mapping {
  return mappingOf([{ name: name!, at, value: rest.length > 0 ? patchOf(rest, value, at) : value }], at);
}

// A node of the wrong shape is reported once, by `checkShape`. These ignore it, to find other mistakes too.

export function entriesOf(node: TreeNode | undefined): MappingEntry[] {
  return node?.kind === 'mapping' ? [...node.entries.values()] : [];
}

export function valueAt(node: TreeNode | undefined, key: string): TreeNode | undefined {
  const value = node?.kind === 'mapping' ? node.entries.get(key)?.value : undefined;
  return value?.kind === 'null' ? undefined : value;
}

/** A single value counts as a list of one. */
export function itemsOf(node: TreeNode | undefined): readonly TreeNode[] {
  return node?.kind === 'list' ? node.items : node ? [node] : [];
}

/** Gives up on a reading that a mistake, already noted, has spoiled. */
export function giveUp(): never {
  throw new AlreadyReported();
}

export function leafOf(node: TreeNode): Leaf {
  return node.kind === 'leaf' ? node : giveUp();
}

/**
 * What a run of patches has at one place, earliest first: either mappings, which merge, or one other value.
 * Patches are read through stacks, never copied, so a cell costs nothing for the parts that it does not use.
 */
export type Stack = readonly TreeNode[];

function patched(stack: Stack, value: TreeNode): Stack {
  if (value.kind === 'null') return [];
  return value.kind === 'mapping' && !value.replaces && stack[0]?.kind === 'mapping' ? [...stack, value] : [value];
}

export function stackAt(stack: Stack, key: string): Stack {
  let found: Stack = [];
  for (const node of stack) {
    const entry = node.kind === 'mapping' && node.entries.get(key);
    if (entry) found = patched(found, entry.value);
  }
  return found;
}

export function leafAt(stack: Stack, key: string): Leaf | undefined {
  const [node] = stackAt(stack, key);
  return node && leafOf(node);
}

export interface Merged {
  readonly name: string;
  readonly at: Span;
  readonly stack: Stack;
}

/** The keys that are left once the stack has been merged, each as it was first written. */
export function merge(stack: Stack): Map<string, Merged> {
  const merged = new Map<string, Merged>();
  for (const node of stack) {
    if (node.kind !== 'mapping') giveUp();
    for (const [key, entry] of node.entries) {
      const earlier = merged.get(key);
      const { name, at } = earlier ?? entry;
      if (entry.value.kind === 'null') merged.delete(key);
      else merged.set(key, { name, at, stack: patched(earlier?.stack ?? [], entry.value) });
    }
  }
  return merged;
}
