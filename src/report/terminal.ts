import { printable } from '../base/diagnostics.js';

export interface Terminal {
  /** In columns. */
  readonly width: number;
  readonly color: boolean;
}

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
} as const;
export type Style = keyof typeof CODES;

/** Text that is safe to print, in a style if the terminal takes color. */
export function paint(text: string, style: Style | undefined, { color }: Pick<Terminal, 'color'>): string {
  if (!color || !style) return printable(text);
  const [on, off] = CODES[style];
  return `\x1b[${on}m${printable(text)}\x1b[${off}m`;
}

/**
 * Latin letters and the signs that reports use, which take one column each. Other text needs `string-width` and
 * `wrap-ansi`, whose Unicode tables take some 20 ms to set up. So they are required late, which the bundler allows.
 */
const NARROW = /^[ -~¡-¬®-ɏ–—‘-„…←→−≠≤≥✓✗█-▏░]*$/;

export function columnsOf(text: string): number {
  if (NARROW.test(text)) return text.length;
  return (require('string-width') as typeof import('string-width')).default(text);
}

/** Breaks text at spaces into lines of at most `width` columns, and inside a word only if it is longer than that. */
export function wrap(text: string, width: number): string[] {
  if (NARROW.test(text) && text.split(' ').every((word) => word.length <= width)) {
    return text.match(new RegExp(`[^ ].{0,${width - 1}}(?<! )(?= |$)`, 'g')) ?? [''];
  }
  return (require('wrap-ansi') as typeof import('wrap-ansi')).default(text, width, { hard: true }).split('\n');
}

export function paragraph(text: string, terminal: Terminal, style?: Style, indent = 0): string[] {
  const lines = wrap(printable(text), Math.max(20, terminal.width - indent));
  return lines.map((line) => ' '.repeat(indent) + paint(line, style, terminal));
}

export interface TextColumn {
  readonly heading: string;
  readonly cells: readonly string[];
  /** Figures stand to the right, which is the default. */
  readonly left?: boolean;
}

const GAP = 2;
const NARROWEST_WORDS = 18;

/**
 * A table that fits the terminal: headings and left-hand columns wrap, and columns that still do not fit
 * go on in a further table beneath, which repeats the first column.
 */
export function textTable(columns: readonly TextColumn[], terminal: Terminal): string[] {
  const widest = (texts: readonly string[]): number => texts.reduce((most, text) => Math.max(most, columnsOf(text)), 1);
  const sized = columns.map((column) => {
    const headingWidth = Math.min(widest(column.heading.split(' ')), column.left ? Infinity : NARROWEST_WORDS);
    return { ...column, width: Math.max(widest(column.cells), headingWidth) };
  });
  const total = (some: typeof sized): number => some.reduce((sum, { width }) => sum + width + GAP, -GAP);
  for (const column of sized.filter(({ left }) => left).sort((a, b) => b.width - a.width)) {
    const room = column.width + terminal.width - total(sized);
    column.width = Math.min(column.width, Math.max(room, NARROWEST_WORDS));
  }
  const tables = [[sized[0]!]];
  for (const column of sized.slice(1)) {
    const last = tables.at(-1)!;
    if (last.length > 1 && total([...last, column]) > terminal.width) tables.push([sized[0]!, column]);
    else last.push(column);
  }
  return tables.flatMap((table, index) => [...(index > 0 ? [''] : []), ...tableLines(table, terminal)]);
}

function tableLines(columns: readonly (TextColumn & { width: number })[], terminal: Terminal): string[] {
  const row = (texts: readonly string[], heading: boolean): string[] => {
    const wrapped = texts.map((text, at) => wrap(printable(text), columns[at]!.width));
    const height = Math.max(...wrapped.map((lines) => lines.length));
    return Array.from({ length: height }, (_, line) => {
      const cells = wrapped.map((lines, at) => {
        const text = lines[heading ? line - height + lines.length : line] ?? '';
        const padding = ' '.repeat(Math.max(0, columns[at]!.width - columnsOf(text)));
        return columns[at]!.left ? text + padding : padding + text;
      });
      return paint(cells.join(' '.repeat(GAP)).trimEnd(), heading ? 'dim' : undefined, terminal);
    });
  };
  const headings = columns.map(({ heading }) => heading);
  const body = columns[0]!.cells.map((_, at) => columns.map(({ cells }) => cells[at]!));
  return [...row(headings, true), ...body.flatMap((texts) => row(texts, false))];
}
