import {
  Composer,
  type CST,
  isAlias,
  isMap,
  isScalar,
  Lexer,
  type ParsedNode,
  Parser,
  type Scalar,
  type YAMLError,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { type Diagnostic, type Mistakes, refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { type Source, type Span, textOf } from '../base/source.js';
import { fold } from './names.js';
import { itemsOf, type Leaf, type MappingEntry, mappingOf, type TreeNode } from './tree.js';

const QUOTED = /"[^"\n]*"|'[^'\n]*'|[“„‘](?<=(?:^|[:,[{-]) {0,99}.)([^“„‘"\\\n]*)[”“’](?= {0,99}(?:[:,\]}#\r]|$))/gm;

/** Undoes a word processor's work, one character for one, so that offsets still point into the source. */
export function straighten(text: string): string {
  return text
    .replace(/[\u00a0\u2007\u2009\u202f]/g, ' ')
    .replace(/\r(?!\n)/g, '\n')
    .replace(QUOTED, (whole, curly: string | undefined) => (curly === undefined ? whole : `"${curly}"`));
}

const QUOTE_IT = 'If a value holds a colon, put it in quotes. If not, check how this line is indented.';
const ALIGN_IT = 'Indent the keys of one block by the same number of spaces, and close every bracket and quote.';
const MENDS: Partial<Record<YAMLError['code'], string>> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  BLOCK_AS_IMPLICIT_KEY: QUOTE_IT,
  BLOCK_IN_FLOW: 'Put a comma between the entries inside { }, and quotes around a value that holds a colon.',
  MULTILINE_IMPLICIT_KEY: 'Follow each key with a colon and a space.',
  BAD_INDENT: ALIGN_IT,
  MISSING_CHAR: `Follow each key with a colon and a space. ${ALIGN_IT}`,
  BAD_SCALAR_START: 'Put the value in quotes.',
  TAG_RESOLVE_FAILED: 'Put the value in quotes.',
  BAD_DQ_ESCAPE: "Use / in a path, or 'single quotes'.",
};

const BRACKETED_DICE =
  /(?:\b\d*d\{[-+\d, ]+\}|\{[^{}:]*d\d[^{}:]*\} ?[kd]|\[(?:highest|lowest|middle) [^[\]]+\] ?(?=[-+*/]))[^,\]}#\r\n]*/gi;

/** YAML takes the brackets of some dice for its own. */
function refuseBareDice(source: Source, offset: number): void {
  const start = source.text.lastIndexOf('\n', offset - 1) + 1;
  const [line = ''] = source.text.slice(start, offset + LIMITS.diceText).split('\n');
  for (const { 0: found, index } of line.slice(0, 4 * LIMITS.diceText).matchAll(BRACKETED_DICE)) {
    const [dice, from] = [found.trimEnd(), start + index];
    const isQuoted = line.slice(0, index).split(/["']/).length % 2 === 0;
    if (isQuoted || offset < from) continue;
    const at = { source, start: from, end: from + dice.length };
    refuse('YAML reads the brackets of these dice as its own syntax.', at, `Put the whole value in quotes: "${dice}"`);
  }
}

/** One slip in YAML sets off others, so only the first is worth showing. */
function refuseSyntax(source: Source, [first]: readonly YAMLError[]): void {
  if (!first) return;
  const [start, end] = first.pos;
  refuseBareDice(source, start);
  refuse(`This is not valid YAML. ${first.message}.`, { source, start, end }, MENDS[first.code]);
}

/** Stops at a limit as soon as it is passed, before the parser has spent time and memory on the rest. */
function* tokensOf(source: Source, text: string): Generator<CST.Token> {
  const parser = new Parser();
  const here = (): Span => ({ source, start: parser.offset - 1, end: parser.offset });
  let pieces = 0;
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      if (token.type === 'error') refuseBareDice(source, token.offset);
      if (token.type === 'error') refuse(`This is not valid YAML. ${token.message}.`, here(), ALIGN_IT);
      yield token;
    }
    if (parser.stack.length > LIMITS.nesting + 2) refuse(`This nests more than ${LIMITS.nesting} deep.`, here());
    if (++pieces > LIMITS.yamlPieces) tooLong(here());
  }
  yield* parser.end();
}

function tooLong(at: Span): never {
  const limit = LIMITS.yamlPieces.toLocaleString('en');
  const cause = `This YAML passes the limit of ${limit} words and symbols, counting each alias in full.`;
  return refuse(cause, at, 'Keep a long list of combatants in a CSV bestiary.');
}

const isOpen = (text: string): boolean => text.split('(').length > text.split(')').length;

class TreeBuilder {
  private readonly anchors = new Map<string, { node: TreeNode; size: number }>();
  private size = 0;

  constructor(
    private readonly source: Source,
    private readonly mistakes: Mistakes,
  ) {}

  build(parsed: ParsedNode): TreeNode {
    const at = { source: this.source, start: parsed.range[0], end: parsed.range[1] };
    if (isAlias(parsed)) return this.alias(parsed.source, at);
    const before = this.size++;
    const node = isScalar(parsed)
      ? scalarNode(parsed, at)
      : isMap(parsed)
        ? this.map(parsed, at)
        : this.list(parsed, at);
    if (parsed.anchor) this.anchors.set(parsed.anchor, { node, size: this.size - before });
    return node;
  }

  private alias(name: string, at: Span): TreeNode {
    const anchor = this.anchors.get(name);
    if (!anchor)
      refuse(`Nothing that ends above this is marked &${name}.`, at, 'If it is not an alias, put it in quotes.');
    this.size += anchor.size;
    if (this.size > LIMITS.yamlPieces) tooLong(at);
    return anchor.node;
  }

  /** Inside brackets YAML splits at every comma, even those of `max(1, 2)` and `1,000`. This undoes one such split. */
  private rejoin(left: TreeNode | undefined, right: TreeNode, isDigits: boolean): Leaf | undefined {
    if (left?.kind !== 'leaf' || right.kind !== 'leaf' || left.text.length > LIMITS.diceText) return undefined;
    if (!isOpen(left.text) && !(isDigits && this.splitsDigits(left, right))) return undefined;
    const gap = this.source.text[right.at.start - 1] === ',' ? '' : ' ';
    return { kind: 'leaf', text: `${left.text},${gap}${right.text}`, at: { ...left.at, end: right.at.end } };
  }

  private splitsDigits(left: TreeNode, right: TreeNode): boolean {
    return /^\d,\d$/.test(this.source.text.slice(left.at.end - 1, right.at.start + 1));
  }

  private list(parsed: YAMLSeq.Parsed, at: Span): TreeNode {
    const written = parsed.items.map((item) => this.build(item));
    const [only] = written;
    if (
      parsed.flow &&
      written.length === 1 &&
      only?.kind === 'leaf' &&
      /^(highest|lowest|middle) (\d+ )?of .*d/i.test(only.text)
    ) {
      if (this.source.text[only.at.start]?.match(/\w/)) return { kind: 'leaf', text: `[${only.text}]`, at };
    }
    const items: TreeNode[] = [];
    for (const item of written) {
      const thousands = item.kind === 'leaf' && /^0\d\d$/.test(item.text);
      const joined = parsed.flow && this.rejoin(items.at(-1), item, thousands);
      if (joined) items.pop();
      items.push(joined || item);
    }
    const tight = items.filter((item, index) => index > 0 && this.splitsDigits(items[index - 1]!, item));
    const loose = items.filter((item) => this.source.text.startsWith(', ', item.at.end));
    if (tight.length > 0 && loose.length > 0) {
      const mend = 'Put a space after each comma of the list, and write numbers as 1500 or 1.5.';
      this.mistakes.add({
        cause: 'The comma before this could separate two numbers, or belong to one.',
        at: tight[0]!.at,
        mend,
      });
    }
    return { kind: 'list', items, at };
  }

  private pairs(parsed: YAMLMap.Parsed): MappingEntry[] {
    const pairs: MappingEntry[] = [];
    for (const pair of parsed.items) {
      const key = this.build(pair.key);
      const name = isScalar(pair.key) ? String(pair.key.value).trim() : key.kind === 'leaf' ? key.text : '';
      const last = pairs.at(-1);
      const joined = !pair.value && this.rejoin(last?.value, key, true);
      if (last && joined) pairs[pairs.length - 1] = { ...last, value: joined };
      else if (name === '') this.mistakes.add({ cause: 'A name is missing before this colon.', at: key.at });
      else if (!pair.value && name.includes(':')) {
        this.mistakes.add({ cause: `"${name}" needs a space after its colon.`, at: key.at });
      } else {
        const value = pair.value ? this.build(pair.value) : mappingOf([], key.at);
        pairs.push({ name, at: key.at, value });
      }
    }
    return pairs;
  }

  private map(parsed: YAMLMap.Parsed, at: Span): TreeNode {
    const entries = new Map<string, MappingEntry>();
    const own = new Set<string>();
    for (const entry of this.pairs(parsed)) {
      const key = fold(entry.name);
      if (key === '<<') this.mergeInto(entries, entry.value);
      else if (own.has(key)) this.mistakes.add(givenTwice(entries.get(key)!, entry));
      else entries.set(key, entry);
      own.add(key);
    }
    return listBy(entries, at) ?? { kind: 'mapping', entries, at };
  }

  private mergeInto(entries: Map<string, MappingEntry>, merged: TreeNode): void {
    for (const item of itemsOf(merged)) {
      if (item.kind !== 'mapping') refuse('<< takes keys and their values, such as *goblin.', item.at);
      for (const [key, entry] of item.entries) if (!entries.has(key)) entries.set(key, entry);
    }
  }
}

function listBy(entries: ReadonlyMap<string, MappingEntry>, at: Span): Leaf | undefined {
  const [only] = entries.values();
  const name = entries.size === 1 && /^by +(.+)$/i.exec(only!.name)?.[1];
  if (!name || only!.value.kind !== 'list' || only!.value.items.length === 0) return undefined;
  const by = { name: { kind: 'leaf', text: name, at: only!.at }, items: only!.value.items } as const;
  return { kind: 'leaf', text: `{ by ${name}: ${textOf(only!.value.at)} }`, at, by };
}

function scalarNode({ value, type }: Scalar.Parsed, at: Span): TreeNode {
  const text = String(value ?? '').trim();
  if (type === 'PLAIN' && text === '') return mappingOf([], at);
  return type === 'PLAIN' && /^(null|~)$/i.test(text) ? { kind: 'null', at } : { kind: 'leaf', text, at };
}

export function givenTwice(first: Pick<MappingEntry, 'name'>, second: Pick<MappingEntry, 'name' | 'at'>): Diagnostic {
  const spelling = first.name === second.name ? '' : `, the first time as "${first.name}"`;
  return { cause: `"${second.name}" is given twice${spelling}.`, at: second.at, mend: 'Rename one, or join the two.' };
}

/** Reads YAML or JSON. Every value stays text, so that `+3`, `007` and `1e6` reach their readers as they were typed. */
export function readYaml(source: Source, mistakes: Mistakes): TreeNode {
  const text = straighten(source.text);
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  let tree: TreeNode | undefined;
  for (const { contents, errors, warnings } of composer.compose(tokensOf(source, text))) {
    refuseSyntax(source, [...errors, ...warnings]);
    if (!contents || contents.range[0] === contents.range[1]) continue;
    const next = new TreeBuilder(source, mistakes).build(contents);
    if (tree) refuse('A second document starts here.', next.at, 'Remove the --- above, or give it a file of its own.');
    tree = next;
  }
  return tree ?? refuse(`${source.path} is empty.`);
}
