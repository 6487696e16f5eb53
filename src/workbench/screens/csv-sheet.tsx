import type { JSX } from 'preact';
import { refuse, unlessRefused } from '../../base/diagnostics.js';
import type { TextChange } from '../../base/source.js';
import { applyChanges } from '../edits/changes.js';
import { appendCsvColumn, csvCells, deleteCsvColumn, deleteCsvRow, insertCsvRow, setCsvCell } from '../edits/csv.js';
import { pastedCells } from '../edits/paste.js';
import { withFile } from '../model/history.js';
import { useSession } from './context.js';
import { Button, useDraft } from './parts.js';

const MOST_CELLS = 1_500;
/** A longer text is not worth reading only to find that it has too many. */
const MOST_CHARACTERS = 20 * MOST_CELLS;

/** Its cells, if it can be read and is small enough for a grid. */
export function sheetOf(path: string, text: string): string[][] | undefined {
  if (!/\.(csv|tsv)$/i.test(path) || text.length > MOST_CHARACTERS) return undefined;
  const cells = unlessRefused(() => csvCells(text));
  return cells?.[0] && cells.length * Math.max(...cells.map((row) => row.length)) <= MOST_CELLS ? cells : undefined;
}

type SheetEdit = (text: string) => TextChange[];

function SheetCell(props: { text: string; label: string; onInput: (text: string) => void }): JSX.Element {
  const [draft, setDraft] = useDraft();
  return (
    <input
      aria-label={props.label}
      spellcheck={false}
      value={draft ?? props.text}
      onBlur={() => setDraft(undefined)}
      onInput={({ currentTarget: { value } }) => {
        setDraft(value);
        props.onInput(value);
      }}
    />
  );
}

export function CsvSheet({ path, cells }: { path: string; cells: readonly string[][] }): JSX.Element {
  const session = useSession();
  const columns = [...Array(Math.max(...cells.map((row) => row.length))).keys()];
  const edit = (steps: readonly SheetEdit[], subject?: string) =>
    session.guard(() => {
      const project = session.project.peek();
      const text = steps.reduce((text, step) => applyChanges(text, step(text)), project.files.get(path) as string);
      session.change(withFile(project, path, text), subject);
    });
  const paste = (event: ClipboardEvent, row: number, column: number): void => {
    const pasted = pastedCells(event.clipboardData!.getData('text/plain'));
    if (pasted.flat().length < 2) return;
    event.preventDefault();
    session.upsets.value++;
    const steps = pasted.flatMap((line, down): SheetEdit[] =>
      row + down < cells.length
        ? line.map((value, across) => (text) => setCsvCell(text, row + down, column + across, value))
        : [(text) => insertCsvRow(text, row + down, [...Array(column).fill(''), ...line])],
    );
    void edit(
      pasted.flat().length > MOST_CELLS ? [() => refuse('That is too much for the grid. Paste it as text.')] : steps,
    );
  };
  return (
    <div class="csv scroller">
      <table>
        <tbody>
          {cells.map((line, row) => (
            <tr>
              {columns.map((column) => (
                <td onPaste={(event) => paste(event, row, column)}>
                  <div class="removable">
                    <SheetCell
                      text={line[column] ?? ''}
                      label={`Row ${row + 1}, ${cells[0]![column] || `column ${column + 1}`}`}
                      onInput={(value) =>
                        edit([(text) => setCsvCell(text, row, column, value)], `${path} ${row} ${column}`)
                      }
                    />
                    {(row === 0) !== (column === 0) && (
                      <Button
                        icon="close"
                        label={row === 0 ? `Delete column ${column + 1}` : `Delete row ${row + 1}`}
                        onClick={() =>
                          edit([(text) => (row === 0 ? deleteCsvColumn(text, column) : deleteCsvRow(text, row))])
                        }
                      />
                    )}
                  </div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <Button look="quiet" icon="plus" onClick={() => edit([(text) => insertCsvRow(text, cells.length, ['newcomer'])])}>
        Row
      </Button>
      <Button look="quiet" icon="plus" onClick={() => edit([(text) => appendCsvColumn(text, '#note')])}>
        Column
      </Button>
    </div>
  );
}
