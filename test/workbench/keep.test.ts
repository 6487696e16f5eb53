import { strToU8, Zip, ZipDeflate, zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { projectFromFiles, unpackFiles } from '../../src/workbench/keep/bring.js';
import { droppedFiles } from '../../src/workbench/keep/dropped.js';
import { embeddedProject, embedProject } from '../../src/workbench/keep/embed.js';
import { linkFragment, projectFromFragment } from '../../src/workbench/keep/link.js';
import { PROJECT_LIMITS } from '../../src/workbench/keep/project.js';
import { Shelf } from '../../src/workbench/keep/shelf.js';
import { projectZip } from '../../src/workbench/keep/zip.js';

function memoryStore() {
  const records = new Map();
  return {
    get: async (id) => structuredClone(records.get(id)),
    update: async (id, change) => void records.set(id, structuredClone(change(records.get(id)))),
    delete: async (id) => void records.delete(id),
    entries: async () => structuredClone([...records]),
  };
}

const raid = (text = 'sides: {} # é</script>$&') => ({
  name: 'raid',
  main: 'raid.yaml',
  files: new Map([
    ['raid.yaml', text],
    ['data/beasts.xlsx', Uint8Array.of(0, 255, 128)],
  ]),
});

function journal() {
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (place) => [...items.keys()][place],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
}

async function setUp() {
  const [store, notes, states] = [memoryStore(), journal(), []];
  const tab = { ...store };
  const kept = await new Shelf(tab, notes).add(raid('first'), (state) => states.push(state));
  return { store, notes, tab, kept, states, shelf: new Shelf(store, notes) };
}

async function texts(shelf) {
  const opened = await Promise.all((await shelf.list()).map(({ id }) => shelf.open(id)));
  for (const { project } of opened) expect(project.files.has('data/beasts.xlsx')).toBe(true);
  return Object.fromEntries(opened.map(({ project }) => [project.name, project.files.get('raid.yaml')]));
}

test('the last of many quick edits is what is stored', async () => {
  const { kept, store, notes, states } = await setUp();
  for (const text of ['a', 'ab', 'abc']) kept.save(raid(text));
  await kept.settled();
  expect([await texts(new Shelf(store)), notes.length, states.at(-1)]).toEqual([{ raid: 'abc' }, 0, { kind: 'saved' }]);
});

test('an edit that the store never got is there after a reload', async () => {
  const { kept, tab, shelf } = await setUp();
  tab.update = () => new Promise(() => {});
  kept.save(raid('typed'));
  expect(await texts(shelf)).toEqual({ raid: 'typed' });
});

test.each([false, true])('two tabs on one project both keep their work (one crashes: %s)', async (crashes) => {
  const { kept, tab, shelf, states } = await setUp();
  const other = await shelf.open(kept.id);
  other.save(raid('theirs'));
  await other.settled();
  if (crashes) tab.update = () => new Promise(() => {});
  for (const text of ['mine', 'mine again']) {
    kept.save(raid(text));
    if (!crashes) await kept.settled();
  }
  expect(await texts(shelf)).toEqual({ raid: 'theirs', 'raid (copy)': 'mine again' });
  expect(states.filter(({ kind }) => kind === 'copied')).toHaveLength(crashes ? 0 : 1);
});

test('a second tab that only looks makes no copy, even in mid-edit', async () => {
  const { kept, shelf } = await setUp();
  kept.save(raid('a'));
  kept.save(raid('ab'));
  await shelf.list();
  kept.save(raid('abc'));
  await kept.settled();
  expect(await texts(shelf)).toEqual({ raid: 'abc' });
});

test('a full store is reported, and loses nothing over a reload', async () => {
  const { kept, tab, notes, shelf, states } = await setUp();
  tab.update = () => Promise.reject(new DOMException('', 'QuotaExceededError'));
  kept.save(raid('typed'));
  await kept.settled();
  expect(states.at(-1).message).toContain('storage is full');
  expect(await texts(new Shelf(tab, notes))).toEqual({ raid: 'first', 'raid (recovered)': 'typed' });
  expect(await texts(shelf)).toEqual({ raid: 'typed' });
});

test('a link opened twice makes one project, beside the work of the same name', async () => {
  const { shelf } = await setUp();
  for (const _ of [1, 2]) await shelf.add(projectFromFragment(linkFragment(raid('linked'))));
  expect(await texts(shelf)).toEqual({ raid: 'first', 'raid 2': 'linked' });
});

test('a link gives its project back, and says so wherever it is cut off', () => {
  const link = linkFragment(raid());
  expect([projectFromFragment(`${link}).`), projectFromFragment('#top')]).toEqual([raid(), undefined]);
  for (let end = '#woundlab='.length; end < link.length; end++) {
    expect(() => projectFromFragment(link.slice(0, end))).toThrow('cut off');
  }
  expect(() => projectFromFragment(link.replace('=1.', '=2.'))).toThrow('newer Woundlab');
});

test('a link with too much in it, or a path that leaves the folder, is refused', () => {
  const limit = vi.spyOn(PROJECT_LIMITS, 'linkBytes', 'get').mockReturnValue(Infinity);
  const large = linkFragment(raid('a'.repeat(5_100_000)));
  limit.mockRestore();
  expect(() => projectFromFragment(large)).toThrow('the limit is 5 MB');
  for (const path of ['../a.yaml', '/a.yaml', 'c:/a.yaml', 'a\\..\\b.yaml']) {
    const link = linkFragment({ name: '', main: path, files: new Map([[path, '']]) });
    expect(() => projectFromFragment(link)).toThrow('path is not allowed');
  }
});

test('a page holds one project, whose text cannot end its element', () => {
  const page = embedProject(
    embedProject('<head><title>W</title><script>"</head>"</script></head>', raid('old')),
    raid(),
  );
  const found = [...page.matchAll(/id="woundlab-project">(.*?)<\/script>/g)];
  expect(found.map(([, text]) => embeddedProject(text))).toEqual([raid()]);
  expect(page).toContain('<script>"</head>"</script>');
});

test('an exported zip comes back as the same project', async () => {
  expect(projectFromFiles(await droppedFiles([new File([projectZip(raid())], 'raid.zip')])).project).toEqual(raid());
});

test('a zip loses its outer folder, its clutter and its unsafe paths', () => {
  const names = ['game/a.yaml', 'game/r/b.rules', 'game/map.png', '__MACOSX/game/._a.yaml', '../c.yaml'];
  const bytes = zipSync(Object.fromEntries(names.map((name) => [name, strToU8('\ufeffx\r\n')])));
  expect(unpackFiles([{ path: 'game.zip', bytes }])).toEqual({
    files: new Map([
      ['a.yaml', 'x\n'],
      ['r/b.rules', 'x\n'],
    ]),
    ignored: ['game/map.png', '../c.yaml'],
  });
});

test('a zip is measured by its real bytes, whatever it declares', () => {
  const declaringOneByte = (content) => {
    const bytes = Buffer.from(zipSync({ 'a.csv': content }, { level: 1 }));
    bytes.writeUInt32LE(1, 22);
    bytes.writeUInt32LE(1, bytes.lastIndexOf('PK\x01\x02') + 24);
    return [{ path: 'a.zip', bytes }];
  };
  expect(unpackFiles(declaringOneByte(strToU8('name,hp'))).files.get('a.csv')).toBe('name,hp');
  expect(() => unpackFiles(declaringOneByte(new Uint8Array(20_000_001)))).toThrow('the limit is 20 MB');
});

test('a zip that was written as a stream keeps the workbook inside it whole', () => {
  const [inner, pieces] = [zipSync({ 'xl/workbook.xml': strToU8('<a/>') }), []];
  const [zip, file] = [new Zip((_, piece) => pieces.push(piece)), new ZipDeflate('a.xlsx', { level: 0 })];
  zip.add(file);
  file.push(inner, true);
  zip.end();
  expect(unpackFiles([{ path: 'a.zip', bytes: Buffer.concat(pieces) }]).files).toEqual(new Map([['a.xlsx', inner]]));
});

test('what cannot be a project is refused with its cause', () => {
  const bring = (path, bytes) => () => projectFromFiles([{ path, bytes }]);
  expect(bring('a.zip', zipSync({ 'a.csv': new Uint8Array(20_000_001) }, { level: 0 }))).toThrow('the limit is 20 MB');
  expect(bring('a.zip', strToU8('not a zip'))).toThrow('cannot be opened as a zip');
  expect(bring('a.csv', Uint8Array.of(0xe9))).toThrow('not UTF-8');
  expect(bring('a.csv', strToU8('name'))).toThrow('None of these files is a scenario');
});

test('a browser that has no file handles gives a dropped folder a few entries at a time', async () => {
  const entryOf = (fullPath, inside) => {
    const name = fullPath.split('/').at(-1);
    if (typeof inside === 'string')
      return { name, fullPath, isFile: true, file: (done) => done(new File([inside], name)) };
    const left = Object.entries(inside).map(([inner, content]) => entryOf(`${fullPath}/${inner}`, content));
    return { name, isDirectory: true, createReader: () => ({ readEntries: (done) => done(left.splice(0, 2)) }) };
  };
  const fen = { 'z.yaml': 'sides:', 'a.yaml': 'sides:', '.git': { 'b.yaml': '' }, data: { 'imps.csv': 'name' } };
  const { project } = projectFromFiles(
    await droppedFiles({ items: [{ webkitGetAsEntry: () => entryOf('/fen', fen) }] }),
  );
  expect([project.main, ...project.files.keys()]).toEqual(['a.yaml', 'a.yaml', 'data/imps.csv', 'z.yaml']);
});
