import { parse as parseCsv } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { applyChanges } from '../../src/workbench/edits/changes.js';
import * as csv from '../../src/workbench/edits/csv.js';
import { pastedCells } from '../../src/workbench/edits/paste.js';
import { deleteYaml, renameYaml, setYaml } from '../../src/workbench/edits/yaml.js';

const after = (edit, text, ...args) => applyChanges(text, edit(text, ...args));
const SEEDED = { seed: 1, numRuns: 400 };

test.each([
  ['a:\n  Hit Points: 3 # low\n', ['a', 'hit_points'], 4, 'a:\n  Hit Points: 4 # low\n'],
  ['a: { d: max(1, 2), e: 1,000 }', ['a', 'd'], '1d6', 'a: { d: 1d6, e: 1,000 }'],
  ['a: { e: 1,000 }', ['a', 'f'], 'x: y', 'a: { e: 1,000, f: "x: y" }'],
  ['a: 1\r\n', ['b', 'c', 'd'], 2, 'a: 1\r\nb:\r\n  c: { d: 2 }\r\n'],
  ['a: # none\nb: 1', ['a', 'c'], 2, 'a: { c: 2 } # none\nb: 1'],
  ['a: &g { hp: 1 }\nb: *g', ['b', 'hp'], 2, 'a: &g { hp: 1 }\nb: { <<: *g, hp: 2 }'],
  [
    'a: &g { x: { y: 1 } }\nb: { <<: *g }',
    ['b', 'x', 'z'],
    2,
    'a: &g { x: { y: 1 } }\nb: { <<: *g, x: { y: 1, z: 2 } }',
  ],
  ['a: &n 1\nb: *n', ['a'], 2, 'a: &n 2\nb: *n'],
  ['a: one.csv', ['a', 1], 'two.csv', 'a: [one.csv, two.csv]'],
  ['a: { b }', ['a', 'b'], 2, 'a: { b: 2 }'],
  ['# new', ['a'], 1, '# new\na: 1\n'],
])('in %j, sets %j', (text, path, value, expected) => expect(after(setYaml, text, path, value)).toBe(expected));

test('refuses an edit that would break the file or merge two names', () => {
  expect(() => deleteYaml('a: &g 1\nb: *g', ['a'])).toThrow('would break the file');
  expect(() => deleteYaml('a: &g { x: 1 }\nb: *g', ['b', 'x'])).toThrow('through an alias');
  expect(() => renameYaml('orc: 1\nbig rat: 2', ['orc'], 'Big_Rat')).toThrow('already one');
  expect(() => setYaml('a: [', ['a'], 1)).toThrow('not valid YAML');
});

const word = fc.oneof(
  fc.constantFrom('1d6+1', '-2', 'null', '- a', 'a #b', '“x”', '*a', "it's", 'a\nb'),
  fc.stringMatching(/^[!-'*-~]{1,5}$/),
);
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof({ maxDepth: 3 }, fc.nat(9).map(String), tie('map'), fc.array(tie('tree'), { maxLength: 3 })),
  map: fc.dictionary(fc.constantFrom(...'abcd'), tie('tree'), { maxKeys: 3, noNullPrototype: true }),
}));

/** Lays a value out in a mix of styles, with a comment on a line of its own above each entry at the top. */
function layOut(value, coin, indent = '', inFlow = false) {
  if (typeof value === 'string') return coin() ? ` ${value}` : ` '${value}'`;
  const entries = Object.entries(value);
  const isList = Array.isArray(value);
  if (inFlow || entries.length === 0 || (indent && coin())) {
    const gap = coin() ? ',' : `, # gap\n${indent} `;
    const inner = entries.map(([key, one]) => (isList ? '' : ` ${key}:`) + layOut(one, coin, indent, true)).join(gap);
    return isList ? ` [${inner}]` : ` {${inner} }`;
  }
  const lines = entries.map(([key, one]) => {
    const text = layOut(one, coin, `${indent}  `);
    const lead = `${indent ? '' : `\n# above ${key}`}\n${indent}`;
    return isList ? `${lead}-${coin() ? text.replace(/^\n +/, ' ') : text}` : `${lead}${key}:${text}`;
  });
  return lines.map((line) => (coin() ? `${line} # beside` : line)).join('');
}

const pathsOf = (value) =>
  typeof value === 'string'
    ? []
    : Object.entries(value).flatMap(([name, inner]) => {
        const key = Array.isArray(value) ? Number(name) : name;
        return [[key], ...pathsOf(inner).map((path) => [key, ...path])];
      });

test('a YAML edit changes that value and nothing else, and keeps the comments', () => {
  const edits = fc.constantFrom('set', 'add', 'delete', 'rename');
  const property = fc.property(
    tree,
    tree,
    fc.infiniteStream(fc.boolean()),
    fc.nat(),
    word,
    edits,
    (a, b, coins, pick, fresh, edit) => {
      const model = structuredClone({ a, b });
      const text = layOut(model, () => coins.next().value);
      const path = pathsOf(model)[pick % pathsOf(model).length];
      const [holder, key] = [path.slice(0, -1).reduce((value, step) => value[step], model), path.at(-1)];
      const [old, isList] = [holder[key], Array.isArray(holder)];
      let edited: string;
      if (edit === 'set') {
        edited = after(setYaml, text, path, fresh);
        holder[key] = fresh;
      } else if (edit === 'add') {
        const step = isList ? holder.length : 'new';
        edited = after(setYaml, text, [...path.slice(0, -1), step, 'deep', 'er'], fresh);
        holder[step] = { deep: { er: fresh } };
      } else if (edit === 'rename' && !isList) {
        edited = after(renameYaml, text, path, `${fresh}z`);
        holder[`${fresh}z`] = old;
        delete holder[key];
      } else {
        edited = after(deleteYaml, text, path);
        if (isList) holder.splice(key, 1);
        else delete holder[key];
      }
      expect(parse(edited, { schema: 'failsafe' })).toEqual(model);
      const keepsAll = edit === 'add' || (edit === 'set' && typeof old === 'string') || (edit === 'rename' && !isList);
      const comments = keepsAll ? /# (above .|beside|gap)/g : /# above ./g;
      expect(edited.match(comments)).toEqual(text.match(comments));
    },
  );
  fc.assert(property, SEEDED);
});

test('a CSV edit changes those cells alone, in the delimiter and line ends of the file', () => {
  const cell = fc.constantFrom('1', '1d6', '', 'a,b', 'a;b', 'say "hi"', 'two\nlines');
  const row = fc.array(cell, { minLength: 3, maxLength: 3 });
  const style = fc.tuple(fc.constantFrom(',', ';', '\t'), fc.constantFrom('\n', '\r\n'), fc.boolean());
  const property = fc.property(
    fc.array(row, { minLength: 1 }),
    style,
    fc.nat(),
    fc.nat(2),
    cell,
    (body, [delimiter, end, isEnded], pick, column, value) => {
      const rows = [['name', 'hp', 'ac'], ...body];
      const quoted = (one) => (/^\w*$/.test(one) ? one : `"${one.replaceAll('"', '""')}"`);
      const text = rows.map((one) => one.map(quoted).join(delimiter)).join(end) + (isEnded ? end : '');
      const read = (edit, ...args) => parseCsv(after(edit, text, ...args), { delimiter, record_delimiter: end });
      const at = 1 + (pick % body.length);
      expect(csv.csvCells(text)).toEqual(rows);
      expect(read(csv.setCsvCell, at, column, value)).toEqual(rows.with(at, rows[at].with(column, value)));
      expect(read(csv.insertCsvRow, at + 1, ['x', value, ''])).toEqual(rows.toSpliced(at + 1, 0, ['x', value, '']));
      expect(read(csv.deleteCsvRow, at)).toEqual(rows.toSpliced(at, 1));
      expect(read(csv.appendCsvColumn, 'new')).toEqual(rows.map((one, place) => [...one, place ? '' : 'new']));
      expect(read(csv.deleteCsvColumn, column)).toEqual(rows.map((one) => one.toSpliced(column, 1)));
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: 100 });
});

test('a short row is padded, and the space before a cell stays', () => {
  expect(after(csv.setCsvCell, 'name,hp,ac\n\norc\n', 1, 2, '13')).toBe('name,hp,ac\n\norc,,13\n');
  expect(after(csv.setCsvCell, 'name, hp\norc, 4', 1, 1, '5')).toBe('name, hp\norc, 5');
});

test('reads cells as a spreadsheet copies them', () => {
  expect(pastedCells('orc\t\t1,5\r\n"big\nrat"\t6" tail\t\r\n')).toEqual([
    ['orc', '', '1,5'],
    ['big\nrat', '6" tail', ''],
  ]);
});
