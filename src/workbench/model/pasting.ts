import { refuse } from '../../base/diagnostics.js';
import { Names } from '../../scenario/names.js';

export interface PastedStat {
  readonly combatant: string;
  readonly stat: string;
  readonly text: string;
}

/** The grid as it is on screen, with a column for each combatant, and the cell that has the cursor. */
export interface PasteTarget {
  readonly combatants: readonly string[];
  readonly stats: readonly string[];
  readonly column: number;
  readonly row: number;
}

const MOST_CELLS = 1_000;

const transposed = (cells: readonly (readonly string[])[]): string[][] =>
  cells[0]!.map((_, column) => cells.map((row) => row[column] ?? ''));

/**
 * Where cells from a spreadsheet belong. With stats for headings, across or down, they go by name and may add
 * combatants. Otherwise they fill the grid from the cursor. `ignored` are the headings that are no stat.
 */
export function pastedStats(
  cells: readonly (readonly string[])[],
  allStats: readonly string[],
  target: PasteTarget,
): { stats: PastedStat[]; ignored: string[] } {
  if (cells.flat().length > MOST_CELLS) {
    refuse(`That is over ${MOST_CELLS.toLocaleString('en')} cells. Save the sheet as CSV, and drop it on this page.`);
  }
  const names = new Names(allStats);
  const headed = [cells, transposed(cells)].find(([top]) => top!.slice(1).some((heading) => names.find(heading)));
  if (!headed) {
    const stats = cells.flatMap((line, down) =>
      line.map((text, across) => ({
        combatant: target.combatants[target.column + across]!,
        stat: target.stats[target.row + down]!,
        text,
      })),
    );
    if (stats.some(({ combatant, stat }) => combatant === undefined || stat === undefined)) {
      refuse('Those cells do not fit here. Copy them with their headings, such as Name, HP and AC.');
    }
    return { stats, ignored: [] };
  }
  const [headings, ...rows] = headed as string[][];
  const hasNames = !names.find(headings![0]!);
  const stats = rows.flatMap((row, place) => {
    const combatant = hasNames
      ? row[0]!.trim()
      : (target.combatants[target.column + place] ?? `combatant ${place + 1}`);
    return row.flatMap((text, column) => {
      const stat = names.find(headings![column] ?? '');
      return stat && combatant && text.trim() !== '' ? { combatant, stat, text } : [];
    });
  });
  return { stats, ignored: headings!.slice(1).filter((heading) => heading.trim() !== '' && !names.find(heading)) };
}
