import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { expect, test } from 'vitest';
import { folder, melee } from './cli/folder.js';

const read = (path) => readFileSync(path, 'utf8');
const { dependencies } = JSON.parse(read('package.json'));
const code = readdirSync('dist')
  .filter((name) => /\.c?js$/.test(name) && name !== 'page.js')
  .map((name) => read(`dist/${name}`))
  .join('\n');
const found = (pattern) => [...new Set(Array.from(code.matchAll(pattern), ([, name]) => name))];

test('each bundled package has its notice, and is not installed a second time', () => {
  const bundled = found(/^\/\/ .*node_modules\/([^/]+)/gm);
  const named = read('dist/THIRD-PARTY-LICENSES.txt')
    .match(/(?<=^== ).*(?= ==$)/gm)
    .flatMap((line) => line.split(', '));
  expect(bundled).toEqual(expect.arrayContaining(['yaml', 'seedrandom']));
  expect(named).toEqual(expect.arrayContaining(bundled));
  expect(bundled.filter((name) => name in dependencies)).toEqual([]);
});

test('each package that is not bundled is installed', () => {
  const imported = found(/(?:^import .* from |await import\()"([a-z][^"]*)"/gm).filter((name) => !isBuiltin(name));
  expect(imported).toContain('piscina');
  expect(imported.filter((name) => !(name in dependencies))).toEqual([]);
});

// Node aborts if a thread is stopped while it requires an ES module, as one may be when a short run ends.
test('a worker loads without requiring an ES module', () => {
  const [, worker] = /new URL\("\.\/(worker\.\w+)"/.exec(code);
  const script = `console.log(typeof require('./dist/${worker}').default)`;
  const printed = execFileSync(process.execPath, ['--no-experimental-require-module', '--eval', script]);
  expect(String(printed)).toBe('function\n');
});

test('a report holds the notices of the code in it', () => {
  const here = folder({ 'duel.yaml': melee() });
  here.woundlab('run duel.yaml --fights 100');
  const page = here.read('reports/duel.html');
  const holders = ['vega', 'vega-lite', 'vega-embed', 'd3-scale', 'semver', 'simple-statistics'];
  expect(holders.filter((name) => !page.includes(read(`node_modules/${name}/LICENSE`).trim()))).toEqual([]);
});
