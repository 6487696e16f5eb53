/** Where a cursor is in a YAML file. It reads only the text before it, which need not parse. */

/** Stands in a path for an item of a list. */
export const ITEM = '-';

export interface YamlCursor {
  /** The keys that lead to the mapping or the value that it is in, as they are written. */
  readonly path: readonly string[];
  /** Whether a key could be written here, as against only a value. */
  readonly isKey: boolean;
  /** The key or value round it. */
  readonly from: number;
  readonly to: number;
}

const SCALAR = String.raw`"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|(?:[^\s:,[\]{}#]|:(?![\s,[\]{}]|$))(?:[^\s:,[\]{}]|:(?![\s,[\]{}]|$)| +(?=[^\s#:,[\]{}]))*`;
const TOKENS = new RegExp(String.raw`#.*|\n|-(?=\s)|&\S+|${SCALAR}|[:,[\]{}]`, 'g');

export const unquoted = (text: string): string => text.replace(/^(["'])(.*?)\1?$/, '$2');

/** Undefined in a comment. */
export function cursorAt(text: string, offset: number): YamlCursor | undefined {
  let blocks: { column: number; key: string }[] = [];
  const flows: { isList: boolean; key?: string | undefined }[] = [];
  let [lineStart, hasKey, last, from, to] = [0, false, '', offset, offset];
  let lastColumn = 0;
  const enter = (column: number, isItem: boolean): void => {
    // A list may be indented no further than its key.
    blocks = blocks.filter((one) => one.column < column || (isItem && one.column === column && one.key !== ITEM));
  };
  for (const { 0: token, index } of text.matchAll(TOKENS)) {
    const end = index + token.length;
    const isMark = /^[-\n:,[\]{}]$/.test(token);
    if (index > offset || (isMark && index === offset)) break;
    if (token[0] === '#' && offset <= end) return undefined;
    if (!isMark && offset <= end) {
      [from, to] = [index, end];
      break;
    }
    const flow = flows.at(-1);
    if (token === '\n') [lineStart, hasKey] = [end, false];
    else if (token === '[' || token === '{') flows.push({ isList: token === '[' });
    else if (token === ']' || token === '}') flows.pop();
    else if (token === ',' && flow) flow.key = undefined;
    else if (token === ':' && flow) flow.key = last;
    else if ((token === ':' || token === ITEM) && !flow && !hasKey) {
      hasKey = token === ':';
      const column = hasKey ? lastColumn : index - lineStart;
      enter(column, !hasKey);
      blocks.push({ column, key: hasKey ? last : ITEM });
    } else [last, lastColumn] = [unquoted(token), index - lineStart];
  }
  const flow = flows.at(-1);
  if (!flow && !hasKey) enter(from - lineStart, false);
  const path = [...blocks.map(({ key }) => key), ...flows.flatMap(({ isList, key }) => (isList ? ITEM : (key ?? [])))];
  return { path, isKey: flow ? !flow.isList && flow.key === undefined : !hasKey, from, to };
}
