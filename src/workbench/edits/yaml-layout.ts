/** Where the parts of a YAML file stand in its text. */
import { type CST, isAlias, isCollection, isMap, isScalar, type ParsedNode, parseDocument } from 'yaml';
import { Mistakes } from '../../base/diagnostics.js';
import { entriesOf, itemsOf, type TreeNode } from '../../scenario/tree.js';
import { readYaml, straighten } from '../../scenario/yaml.js';

/** An entry of a mapping, an item of a list, or the whole file. */
export interface YamlSlot {
  readonly key?: { readonly name: string; readonly from: number; readonly to: number };
  /** Where its key or its dash starts. */
  readonly start: number;
  /** The end of its colon or dash, and of any anchor. */
  readonly head: number;
  /** Its value, without the comment or the line break after it. */
  readonly from: number;
  readonly to: number;
  readonly kind: 'empty' | 'scalar' | 'alias' | 'mapping' | 'list';
  readonly isFlow: boolean;
  readonly inner: readonly YamlSlot[];
}

const lastMark = (tokens: readonly CST.SourceToken[] = []): CST.SourceToken | undefined =>
  tokens.findLast(({ type }) => !['space', 'newline', 'comment', 'comma'].includes(type));

const endOf = (token: CST.SourceToken | undefined): number | undefined => token && token.offset + token.source.length;

/** By where it starts, the end of each value. The reader joins what YAML splits at a comma, such as `max(1, 2)`. */
function leafEnds(node: TreeNode, ends = new Map<number, number>()): Map<number, number> {
  if (node.kind === 'leaf') ends.set(node.at.start, node.at.end);
  const inner = node.kind === 'list' ? itemsOf(node) : entriesOf(node).map(({ value }) => value);
  for (const one of inner) leafEnds(one, ends);
  return ends;
}

class SlotReader {
  constructor(
    private readonly text: string,
    private readonly ends: ReadonlyMap<number, number>,
  ) {}

  slot(node: ParsedNode | null, start: number, head: number): YamlSlot {
    const place = { start, head, isFlow: false, inner: [] };
    if (!node || node.range[0] === node.range[1]) return { ...place, kind: 'empty', from: head, to: head };
    const [from, end] = node.range;
    if (!isCollection(node)) {
      const to = from + this.text.slice(from, this.ends.get(from) ?? end).trimEnd().length;
      return { ...place, kind: isAlias(node) ? 'alias' : 'scalar', from, to };
    }
    const inner: YamlSlot[] = [];
    for (const slot of this.inside(node)) if (slot.start >= (inner.at(-1)?.to ?? 0)) inner.push(slot);
    const isFlow = node.flow === true;
    return {
      ...place,
      kind: isMap(node) ? 'mapping' : 'list',
      isFlow,
      inner,
      from,
      to: isFlow ? end : inner.at(-1)!.to,
    };
  }

  private inside(node: Extract<ParsedNode, { items: unknown }>): YamlSlot[] {
    if (isMap(node)) {
      return node.items.map(({ key, value, srcToken }) => {
        const [from, to] = key.range;
        const name = isScalar(key) ? String(key.value) : '';
        return { ...this.slot(value, from, endOf(lastMark(srcToken?.sep)) ?? to), key: { name, from, to } };
      });
    }
    const tokens = (node.srcToken as CST.BlockSequence).items;
    return node.items.map((item, place) => {
      const before = tokens[place]?.start ?? [];
      const opening = before.find(({ type }) => type === 'seq-item-ind' || type === 'anchor');
      return this.slot(item, opening?.offset ?? item.range[0], endOf(lastMark(before)) ?? item.range[0]);
    });
  }
}

export const isBlankYaml = (text: string): boolean => /^\s*$/.test(text.replace(/#.*|^---/gm, ''));

/** The file as a scenario reads it. Throws an `InputError` if it is not YAML. */
export const treeOf = (text: string): TreeNode => readYaml({ path: 'this file', text }, new Mistakes());

export function layoutOf(text: string, tree: TreeNode): YamlSlot {
  const { contents } = parseDocument(straighten(text), {
    schema: 'failsafe',
    uniqueKeys: false,
    keepSourceTokens: true,
  });
  const start = contents?.range[0] ?? 0;
  return new SlotReader(text, leafEnds(tree)).slot(contents, start, start);
}
