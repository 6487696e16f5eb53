import { strToU8, zipSync } from 'fflate';

/** A cell is text, a number, or the XML of its attributes and content. */
type Cell = string | number | { attributes: string; inner: string };

export const date = (days: number): Cell => ({ attributes: 's="1"', inner: `<v>${days}</v>` });

/** A workbook laid out as Excel does it, with shared strings. `parts` replace or add to its files. */
export function workbook(
  sheets: Record<string, Cell[][]>,
  parts: Record<string, string | Uint8Array> = {},
  after = '',
) {
  const strings = new Map<string, number>();
  const cell = (value: Cell, place: string): string => {
    if (typeof value === 'object') return `<c r="${place}" ${value.attributes}>${value.inner}</c>`;
    if (typeof value === 'number') return `<c r="${place}"><v>${value}</v></c>`;
    if (!strings.has(value)) strings.set(value, strings.size);
    return value === '' ? '' : `<c r="${place}" t="s"><v>${strings.get(value)}</v></c>`;
  };
  const row = (cells: Cell[], number: number) =>
    `<row r="${number + 1}">${cells.map((one, column) => cell(one, String.fromCharCode(65 + column) + (number + 1))).join('')}</row>`;
  const names = Object.keys(sheets);
  const files = {
    ...Object.fromEntries(
      names.map((name, n) => [
        `xl/worksheets/sheet${n}.xml`,
        `<worksheet><sheetData>${sheets[name].map(row).join('')}</sheetData>${after}</worksheet>`,
      ]),
    ),
    'xl/workbook.xml': `<workbook><sheets>${names.map((name, n) => `<sheet name="${name}" r:id="r${n}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, n) => `<Relationship Id="r${n}" Target="worksheets/sheet${n}.xml"/>`).join('')}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="16"/></cellXfs></styleSheet>',
    'xl/sharedStrings.xml': `<sst>${[...strings.keys()].map((text) => `<si><t>${text.replaceAll('&', '&amp;')}</t></si>`).join('')}</sst>`,
    ...parts,
  };
  return zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, part]) => [name, typeof part === 'string' ? strToU8(part) : part]),
    ),
    { level: 1 },
  );
}
