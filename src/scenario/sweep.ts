import { type Mistakes, refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Span } from '../base/source.js';
import type { SweepPoint } from '../fight/cell.js';
import type { SetOverride } from './changes.js';
import { labelOf } from './matchups.js';
import { readRange, splitRange, stepFor, trimmed } from './numbers.js';
import { type Path, type Paths, pathFor } from './paths.js';
import { scenarioSchema } from './schema.js';
import { checkShape, singleValue } from './shape.js';
import { itemsOf, type Leaf, type MappingEntry, patchOf, type TreeNode } from './tree.js';
import { isDerived } from './variables.js';

/** A run of values that has been counted, but not yet written out. */
interface ValueSequence {
  readonly size: number;
  leaves(): TreeNode[];
}

/** A sweep that stands in no brackets may be a list all the same, unless its commas can only belong to numbers. */
function refuseBareList(leaf: Leaf): void {
  const { text, at } = leaf;
  const isRange = splitRange(leaf) !== undefined;
  const between = isRange
    ? /(?<!(?<![\d.])0),(?!(?:5|25|75|\d{3})(?!\d))|,\s/
    : /(?:,|(?<=\d) +(?=\d+(?: |$)))(?![^(]*\))/;
  const parts = text.split(between).map((part) => part.trim());
  const isThousands = /^[1-9]\d{0,2}([, ]\d{3})+$/.test(text);
  if (parts.length < 2 || !parts.every((part) => /^\W?d?\d/i.test(part)) || (isThousands && /\D0/.test(text))) return;
  const one = isThousands ? parts.join('') : /^-?\d+,\d+$/.test(text) && parts.join('.');
  const mend = `For ${parts.length} values, write [${parts.join(', ')}].${one ? ` For one number, write ${one}.` : ''}`;
  refuse(`"${text}" could be several values, but is not in square brackets.`, at, mend);
}

function sequenceOf(leaf: Leaf): ValueSequence {
  const [, from, to, by = ''] = /^(-?[\d.]+) ?[\p{Pd}−] ?([\d.]+)( (?:by|step) .+)?$/iu.exec(leaf.text) ?? [];
  if (from && to) {
    const [low = 0, high = 0] = [Number(from), Number(to)].sort((a, b) => a - b);
    refuse(
      `"${leaf.text}" could be a range or a subtraction.`,
      leaf.at,
      `Write ${low}..${high}${by || stepFor(low, high)}.`,
    );
  }
  const range = splitRange(leaf);
  if (!range) return { size: 1, leaves: () => [leaf] };
  const { low, high, step = 1 } = readRange(leaf, range, '[1d4, 1d6, 1d8]');
  const steps = trimmed((high - low) / step);
  if (!range.step && !Number.isInteger(steps)) {
    refuse(
      `Steps of 1 from ${low} miss ${high}.`,
      leaf.at,
      `Give the step, as in ${low}..${high}${stepFor(low, high)}.`,
    );
  }
  const size = Math.floor(steps) + 1;
  const valueAt = (index: number): number => Number((low + index * step).toFixed(10));
  return {
    size,
    leaves: () => Array.from({ length: size }, (_, index) => ({ ...leaf, text: String(valueAt(index)) })),
  };
}

export interface Axis {
  readonly path: Path;
  readonly at: Span;
  readonly size: number;
  /** Writes the values out, so call it only once the size of the grid has been checked. */
  values(mistakes: Mistakes): AxisValue[];
}

export interface AxisValue extends Pick<SetOverride, 'patch' | 'isSide'> {
  readonly path: Path;
  readonly value: SweepPoint[string];
}

/** A value of a sweep, and what it puts at its path. */
type Swept = readonly [value: SweepPoint[string], node: TreeNode];

/** A value, or a list of them as `--set` takes it. */
export function textOfList(node: TreeNode): string {
  return node.kind === 'leaf'
    ? node.text
    : `[${itemsOf(node.kind === 'list' ? node : undefined)
        .map(textOfList)
        .join(', ')}]`;
}

function sweptOf({ text, read, side, takesList }: Path, item: TreeNode, mistakes: Mistakes): Swept {
  if (side) {
    const squads = side.read(item);
    checkShape(patchOf(['sides', text], squads, item.at), scenarioSchema, mistakes);
    return [labelOf(squads), squads];
  }
  if (text === 'with' && item.kind === 'list') return [textOfList(item), item];
  if (takesList && item.kind === 'list') {
    for (const value of item.items) singleValue({ name: `In a sweep, each item of ${text}`, at: value.at, value });
    return [textOfList(item), item];
  }
  return [read!(singleValue({ name: `Each value of ${text}`, at: item.at, value: item })), item];
}

export function readAxis({ name, at, value }: MappingEntry, paths: Paths): Axis {
  const items = value.kind === 'null' ? [] : itemsOf(value);
  const path = pathFor(paths.resolve({ kind: 'leaf', text: name, at }), items);
  if (!path.read) {
    const mend =
      'Sweep a stat, an option, a variable, a head-count, a side, rules, initiative, max_rounds or a key of campaign.';
    refuse(`${path.text} cannot be swept.`, at, mend);
  }
  if (items.length === 0 || (value.kind === 'mapping' && value.entries.size === 0))
    refuse(`${path.text} has no values to sweep.`, at, 'Give a range or a list, such as 1..6.');
  if (value.kind === 'leaf' && !path.side && !isDerived(value)) refuseBareList(value);
  const sequences = items.map((item): ValueSequence => {
    const nodes = path.side?.isEachMonster(item) ? paths.monstersFor(path, item.at) : [item];
    return item.kind === 'leaf' && !path.side && !isDerived(item)
      ? sequenceOf(item)
      : { size: nodes.length, leaves: () => nodes };
  });
  const values = (mistakes: Mistakes): AxisValue[] => {
    const found = new Map<SweepPoint[string], AxisValue>();
    const add = (item: TreeNode): void => {
      const [value, node] = sweptOf(path, item, mistakes);
      if (found.has(value)) refuse(`${value} is in this sweep twice.`, item.at);
      found.set(value, { value, path, patch: patchOf(path.keys, node, at), isSide: path.side !== undefined });
    };
    for (const sequence of sequences) mistakes.attempt(() => sequence.leaves().forEach(add));
    return [...found.values()];
  };
  return { path, at, size: sequences.reduce((sum, { size }) => sum + size, 0), values };
}

export function checkGrid(axes: readonly Axis[], variants: number, at: Span): void {
  const sizes = [...(variants > 1 ? [variants] : []), ...axes.map(({ size }) => size)];
  const cells = sizes.reduce((product, size) => product * size, 1);
  if (cells <= LIMITS.cells) return;
  const [size, limit, ...factors] = [cells, LIMITS.cells, ...sizes].map((count) => count.toLocaleString('en'));
  const cause = `This makes ${size} cells${factors.length > 1 ? ` (${factors.join(' × ')})` : ''}: the limit is ${limit}.`;
  refuse(cause, axes[0]?.at ?? at, 'Sweep fewer paths, or take longer steps, as in 0..100 by 10.');
}

export interface Point {
  readonly sweep: SweepPoint;
  readonly values: readonly AxisValue[];
}

/** Every point of the grid, the last axis changing fastest. */
export function pointsOf(axes: readonly { path: string; values: readonly AxisValue[] }[]): Point[] {
  return axes.reduce<Point[]>(
    (points, { path, values }) =>
      points.flatMap((point) =>
        values.map((one) => ({ sweep: { ...point.sweep, [path]: one.value }, values: [...point.values, one] })),
      ),
    [{ sweep: {}, values: [] }],
  );
}
