// npm run bench [-- SECTION…]   Times the product on this machine, and prints Markdown tables.
import { cpus } from 'node:os';
import { baselines } from './baselines.mjs';
import { bestiary } from './bestiary.mjs';
import { commands } from './commands.mjs';
import { edits, memory } from './edits.mjs';
import { modes, ruleSets, together } from './engine.mjs';
import { paths } from './paths.mjs';
import { records } from './records.mjs';

const SECTIONS = { baselines, paths, rules: ruleSets, modes, together, records, edits, memory, commands, bestiary };

const asked = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SECTIONS);
const unknown = asked.find((name) => !Object.hasOwn(SECTIONS, name));
if (unknown) {
  console.error(`There is no section "${unknown}". Choose from: ${Object.keys(SECTIONS).join(', ')}.`);
  process.exit(2);
}

console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
for (const name of asked) await SECTIONS[name]();
