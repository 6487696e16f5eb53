/** A scenario's own numbers, and the values that follow them: `=6*tier + 4` and `{ by tier: [2, 3, 6] }`. */
import { InputError, type Mistakes, refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { nearest } from '../base/suggest.js';
import { formatValue, type Value } from '../language/rule-set.js';
import { evaluate, isFormula, isNotation, parseFormula } from './formula.js';
import { Memo } from './memo.js';
import { fold, Names } from './names.js';
import { partOf, readNumber } from './numbers.js';
import { singleValue } from './shape.js';
import { entriesOf, type Leaf, leafOf, type Merged, merge, type Stack, type TreeNode } from './tree.js';

/** What a formula may read beside the variables: the other stats of its combatant or record, or the other options. */
export interface Neighbors {
  readonly noun: 'stat' | 'option';
  names(): Iterable<string>;
  /** Undefined if there is none of that name. */
  read(name: Leaf): Value | undefined;
}

/** What a spreadsheet's formula may hold. Here each would be read as part of a name. */
const NOT_IN_FORMULAS: readonly (readonly [mark: RegExp, cause: string, mend: string])[] = [
  [/\^/, 'A formula has no "^".', 'Multiply it out: a * a'],
  [/%/, 'A formula has no "%".', 'For 25%, write 0.25. For a remainder, write a - b*floor(a/b).'],
  [/[<>=]/, 'A formula cannot compare.', 'Use min or max, or a list such as { by tier: [2, 3, 6] }.'],
  [/ x /i, 'A formula does not multiply with "x".', 'Write * instead.'],
  [/\p{L}\.\p{L}/u, "A formula cannot read another combatant's stats.", 'Put the number in a variable that both read.'],
];

/** Whether a value has to be worked out before it can be read. */
export const isDerived = (leaf: Leaf): boolean => leaf.by !== undefined || isFormula(leaf);

/** `=(tier)-in-6` is a formula for the 2 of `2-in-6`, and then the rest of the chance. */
function splitChance(leaf: Leaf): [formula: Leaf, rest: string] {
  const found = /(?<=\)) ?-?in-? ?(\d+)$/i.exec(leaf.text);
  return found ? [partOf(leaf, 0, found.index), `-in-${found[1]}`] : [leaf, ''];
}

/** Checks what can be checked of a formula before its names have values, and gives its text. */
export function readDerived(leaf: Leaf): string {
  if (!leaf.by) parseFormula(splitChance(leaf)[0]);
  return leaf.text;
}

export function hasDerived(node: TreeNode): boolean {
  if (node.kind === 'leaf') return isDerived(node);
  return node.kind === 'list' ? node.items.some(hasDerived) : entriesOf(node).some(({ value }) => hasDerived(value));
}

/** Reads a plain value. If that fails and it names a variable, it most likely lacks its `=`. */
export function readPlain<T>(leaf: Leaf, variables: Names, read: (leaf: Leaf) => T): T {
  try {
    return read(leaf);
  } catch (error) {
    const words = leaf.text.split(/[-+*/(),]/);
    if (!(error instanceof InputError) || leaf.refusal || !words.some((word) => variables.find(word))) throw error;
    return refuse('A formula starts with "=".', leaf.at, `Write =${leaf.text}`);
  }
}

/** Keeps track of the values that are being worked out, so that none comes to wait for itself. */
export class Trail {
  private readonly open: string[] = [];

  through<T>(name: string, asked: Leaf, work: () => T): T {
    const from = this.open.indexOf(name);
    if (from >= 0) {
      const circle = [...this.open.slice(from), name].join(' → ');
      refuse(`These formulas go in a cycle: ${circle}.`, asked.at, 'Put the starting number in a variable.');
    }
    if (this.open.length > LIMITS.nesting)
      refuse(`Formulas lead through more than ${LIMITS.nesting} others.`, asked.at);
    this.open.push(name);
    try {
      return work();
    } finally {
      this.open.pop();
    }
  }
}

function itemAt({ name, items }: NonNullable<Leaf['by']>, place: Value): TreeNode {
  const item = typeof place === 'number' && items[place - 1];
  if (item) return item;
  const cause = `${name.text} is ${formatValue(place)}, and this list has values for 1 to ${items.length}.`;
  return refuse(cause, name.at, `Keep ${name.text} to those whole numbers, or give more values.`);
}

/** The variables of some cells. */
export class Variables {
  readonly names: Names;
  readonly values = new Map<string, number>();
  private readonly entries: ReadonlyMap<string, Merged>;
  private readonly known = new Memo<number>();
  private readonly picked = new Map<TreeNode, TreeNode>();
  private readonly trail = new Trail();

  /** `used` gathers the folded names that formulas read. */
  constructor(
    stack: Stack,
    private readonly used: Set<string>,
    mistakes: Mistakes,
  ) {
    this.entries = merge(stack);
    this.names = new Names(Array.from(this.entries.values(), ({ name }) => name));
    for (const entry of this.entries.values()) {
      mistakes.attempt(() =>
        this.values.set(entry.name, this.valueOf(entry, { kind: 'leaf', text: '', at: entry.at })),
      );
    }
  }

  /** What `read` makes of a value, once that is worked out. */
  read<T>(leaf: Leaf, read: (leaf: Leaf) => T, neighbors?: Neighbors): T {
    if (leaf.by) {
      const value = itemAt(leaf.by, this.lookUp(leaf.by.name, neighbors));
      return this.read(singleValue({ name: 'Each item of this list', at: leaf.at, value }), read, neighbors);
    }
    // A cell that a bestiary's `columns` could not read has that formula for its text.
    if (leaf.refusal || !isFormula(leaf)) return readPlain(leaf, this.names, read);
    const lookUp = (name: Leaf): Leaf => {
      const value = this.lookUp(name, neighbors);
      if (typeof value === 'string' && !/^=\s*[^-+*/()]+$/.test(leaf.text))
        refuse(`${name.text} is a choice, and no number.`, name.at);
      return { kind: 'leaf', text: formatValue(typeof value === 'boolean' ? Number(value) : value), at: leaf.at };
    };
    const [formula, rest] = splitChance(leaf);
    const amount = evaluate(parseFormula(formula), { lookUp, amountOf: ({ text }) => text })!;
    const result = { ...amount, text: amount.text + rest };
    try {
      return read(result);
    } catch (error) {
      if (!(error instanceof InputError) || error.diagnostics.length === 0) throw error;
      const mend = /whole|part of/.test(error.message) ? 'Put floor(…), ceil(…) or round(…) around it.' : undefined;
      return refuse(`${leaf.text} comes to ${result.text}. ${error.diagnostics[0]!.cause}`, leaf.at, mend);
    }
  }

  /**
   * A patch with each list by a variable replaced by its item, which may be several values or records. A list that
   * cannot be picked from is left, with the reason, since a later patch may replace it, or it may go by a stat.
   */
  readonly pick = (node: TreeNode): TreeNode => {
    if (!this.picked.has(node)) this.picked.set(node, hasDerived(node) ? this.pickIn(node) : node);
    return this.picked.get(node)!;
  };

  private pickIn(node: TreeNode): TreeNode {
    if (node.kind === 'list') return { ...node, items: node.items.map(this.pick) };
    if (node.kind === 'mapping') {
      const entries = [...node.entries].map(([key, one]) => [key, { ...one, value: this.pick(one.value) }] as const);
      return { ...node, entries: new Map(entries) };
    }
    if (node.kind === 'null' || !node.by) return node;
    try {
      return this.pick(itemAt(node.by, this.lookUp(node.by.name)));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { ...node, refusal: error.diagnostics[0] };
    }
  }

  private valueOf({ name, at, stack }: Merged, asked: Leaf): number {
    if (isNotation(name) || !/\p{L}/u.test(name))
      refuse(`A formula would read "${name}" as dice or a number.`, at, 'Give this variable another name.');
    return this.trail.through(name, asked, () =>
      this.known.get([name], () => this.read(leafOf(stack[0]!), readNumber)),
    );
  }

  private lookUp(name: Leaf, neighbors?: Neighbors): Value {
    const key = fold(name.text.replace(/^variables\./i, ''));
    const entry = this.entries.get(fold(name.text)) ?? this.entries.get(key);
    if (entry) this.used.add(fold(entry.name));
    const value = entry ? this.valueOf(entry, name) : neighbors?.read(name);
    if (value !== undefined) return value;
    const [, cause, fix] = NOT_IN_FORMULAS.find(([mark]) => mark.test(name.text)) ?? [];
    if (cause) refuse(cause, name.at, fix);
    const known = new Names([...this.names, ...(neighbors?.names() ?? [])]);
    const [, count = '', die] = /^(.+?) ?(d\d.*)$/i.exec(name.text) ?? [];
    const [, factor, times = ''] = /^([\d.]+) ?(.+)$/.exec(name.text) ?? [];
    const respelled = (known.find(count) && `(${count})${die}`) ?? (known.find(times) && `${factor}*${times}`);
    const near = respelled ?? nearest(name.text, known);
    const mend = near ? `Did you mean "${near}"?` : `Add it, as in variables: { ${name.text}: 1 }`;
    return refuse(
      `There is no variable${neighbors ? ` or ${neighbors.noun}` : ''} called "${name.text}".`,
      name.at,
      mend,
    );
  }
}
