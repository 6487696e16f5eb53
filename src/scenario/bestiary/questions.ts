/** What a table leaves open, and the `columns` that would settle it. */
import type { Diagnostic } from '../../base/diagnostics.js';
import { fold } from '../names.js';
import { entriesOf, type Leaf, type TreeNode } from '../tree.js';
import { cellsUnder, type TableColumns } from './columns.js';
import { doubtsOf } from './doubts.js';
import { type ColumnChoice, choicesFor, hasDice, isUnheaded, most, slipFor } from './headings.js';
import type { KnownStats } from './known-stats.js';
import type { BestiaryTable } from './table.js';

export interface ColumnQuestion extends Pick<Diagnostic, 'cause' | 'mend'> {
  readonly heading: Leaf;
  readonly choices: readonly ColumnChoice[];
  /** A `slip` is always a mistake, and a `doubt` is one if anyone fights. A `gap` is one if a fighter lacks such a stat. */
  readonly kind: 'slip' | 'doubt' | 'gap';
}

/** The paths to the values inside a cell, through the first item of each list. */
function pathsIn(node: TreeNode | undefined, path: string): string[] {
  if (path.split('.').length > 6 || !node) return [];
  if (node.kind === 'list') return node.items[0]?.kind === 'mapping' ? pathsIn(node.items[0], `${path}.0`) : [path];
  return node.kind === 'mapping'
    ? entriesOf(node).flatMap(({ name, value }) => pathsIn(value, `${path}.${name}`))
    : [path];
}

/** What a column, or anything inside it, could be. */
export function choicesUnder(table: BestiaryTable, { text }: Leaf, stats: KnownStats): ColumnChoice[] {
  const paths = new Set(table.rows.slice(0, 20).flatMap((row) => pathsIn(row.cell(fold(text)), text)));
  return [...paths].slice(0, 100).flatMap((path) => choicesFor(path, cellsUnder(table, path), stats));
}

export function questionsOf(table: BestiaryTable, columns: TableColumns, stats: KnownStats): ColumnQuestion[] {
  const columnFor = (stat: string) => columns.stats.find((column) => column.stat === stat);
  const questions: ColumnQuestion[] = [];
  for (const heading of columns.unread.slice(0, 200)) {
    const { text } = heading;
    // An object's keys are its own, so another's spelling a stat rightly excuses nothing.
    const owner = table.isSheet ? undefined : table.rows.find((row) => row.cell(fold(text)));
    const isLacking = (stat: string): boolean => !(owner ? columnFor(stat)?.read(owner) : columnFor(stat));
    const choices = choicesUnder(table, heading, stats).filter(({ stat }) => isLacking(stat));
    const lacking = stats.declared
      .names('stats')
      .map(fold)
      .filter((stat) => isLacking(stat) && !stats.isNew(stat));
    const stat = choices.length === 0 && slipFor(text, cellsUnder(table, text), lacking, stats);
    if (stat) {
      const cause = `"${text}" is close to the name of a stat.`;
      const mend = `Did you mean "${stat}"? If it is only a note, call it "#${text}".`;
      questions.push({ kind: 'slip', heading, cause, mend, choices: [{ stat, spelling: text, meaning: stat }] });
    } else if (choices.length > 0) {
      const meanings = [...new Set(choices.map(({ meaning }) => meaning))].join(', or ');
      questions.push({
        kind: 'gap',
        heading,
        choices,
        cause: `"${text}" could ${table.isSheet ? 'be' : 'hold'} ${meanings}.`,
      });
    }
  }
  for (const heading of columnFor('damage')
    ? []
    : table.headings.filter(({ text }) => isUnheaded(text)).slice(0, 200)) {
    const cells = cellsUnder(table, heading.text);
    if (!stats.takes('damage') || !most(cells, hasDice)) continue;
    const cause = `Column ${heading.text.slice(1)} has no heading, and could be the damage.`;
    questions.push({
      kind: 'gap',
      heading,
      cause,
      choices: [{ stat: 'damage', spelling: heading.text, meaning: 'damage' }],
    });
  }
  return [...questions, ...doubtsOf(table, columns, stats).map((doubt) => ({ ...doubt, kind: 'doubt' }) as const)];
}

/** As YAML reads it back. */
export const quoted = (text: string): string =>
  /^[=\p{L}\d][^:#"'\p{Cc}]*$/u.test(text) && text === text.trim() && !/^null$/i.test(text)
    ? text
    : JSON.stringify(text);

/** Lines of `columns`. Of the choices for one column or one stat, the first stands, and the others are comments. */
export function columnLines(questions: readonly ColumnQuestion[]): string[] {
  const taken = new Set<string>();
  return questions.flatMap(({ choices }) =>
    choices.map(({ stat, spelling, meaning }) => {
      const isFirst = !taken.has(stat) && !taken.has(`=${spelling}`);
      if (isFirst) taken.add(stat).add(`=${spelling}`);
      return `${isFirst ? '' : '# '}${stat}: ${quoted(spelling)}${meaning === stat ? '' : `   # if it is ${meaning}`}`;
    }),
  );
}
