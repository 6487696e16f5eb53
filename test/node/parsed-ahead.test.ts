import { expect, test } from 'vitest';
import { parseRules } from '../../src/language/parse.js';
import { diskFiles } from '../../src/node/disk.js';

const files = diskFiles();
const names = ['', 'library/'].flatMap((folder) => files.bundledNames(folder).map((name) => folder + name));

test.each(names)('%s was parsed by the build as it would be now', (name) => {
  const source = files.bundled(name);
  expect(files.parsed(source)).toStrictEqual({ source, declarations: parseRules(source) });
});

test('a bundled file that has changed, or is new, must be parsed again', () => {
  const source = files.bundled('hit-points');
  expect(files.parsed({ ...source, text: `${source.text}\nstat luck = 1` })).toBeUndefined();
  expect(files.parsed({ ...source, path: source.path.replace('hit-points', 'luck') })).toBeUndefined();
});
