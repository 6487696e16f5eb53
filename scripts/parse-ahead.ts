// Bundled and run by the build.
import { parseRules } from '../src/language/parse.js';
import { diskFiles } from '../src/node/disk.js';
import { saveParsed } from '../src/node/parsed-ahead.js';

const files = diskFiles();
for (const folder of ['', 'library/'] as const) {
  for (const name of files.bundledNames(folder)) {
    const source = files.bundled(folder + name)!;
    const parsed = { source, declarations: parseRules(source) };
    saveParsed('dist', parsed);
  }
}
