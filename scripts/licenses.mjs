// The notices that the licenses of bundled packages ask for.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** The folders of the packages that went into a bundle, from esbuild's metafile. */
export function packagesIn({ inputs }) {
  return Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
}

function folderOf(name, from) {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return folder;
  if (from === '.') throw new Error(`${name} is not installed.`);
  return folderOf(name, dirname(from));
}

/** Vega's packages need these only for their types and their commands. */
const NOT_IN_BROWSERS = /^(@types\/.*|yargs|commander|rw|iconv-lite)$/;

/** The folders of these packages and all that they depend on, for bundles that come ready made. */
export function withDependencies(names, from = '.', found = new Set()) {
  for (const folder of names.filter((name) => !NOT_IN_BROWSERS.test(name)).map((name) => folderOf(name, from))) {
    if (!found.has(folder))
      withDependencies(Object.keys(manifestOf(folder).dependencies ?? {}), folder, found.add(folder));
  }
  return [...found];
}

function licenseOf(folder) {
  const read = (name) => readFileSync(join(folder, name), 'utf8').replaceAll('\r', '');
  const file = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  const text = file ? read(file) : /^LICENSE[^\n]*\n-+\n(.*)/ms.exec(read('README.md'))?.[1];
  if (!text) throw new Error(`${folder} has no license to pass on.`);
  return text.trim();
}

/** Each distinct license once, under the names of the packages that have it. */
export function noticesFor(folders) {
  const names = new Map();
  for (const folder of [...new Set(folders)].sort()) {
    const license = licenseOf(folder);
    names.set(license, new Set(names.get(license)).add(manifestOf(folder).name));
  }
  return Array.from(names, ([license, its]) => `== ${[...its].join(', ')} ==\n\n${license}\n`).join('\n');
}

/** The same, to open a script in a page. */
export function commentFor(folders) {
  const notices = noticesFor(folders);
  if (/\*\/|<\/?script|<!--/i.test(notices)) throw new Error('A license would break out of its comment.');
  return `/*! This page holds code from these packages.\n\n${notices}*/\n`;
}
