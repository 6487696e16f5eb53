import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const LAYERS = [
  'cli',
  'index.ts',
  'run',
  'report',
  'gate',
  'analysis',
  'exact',
  'scenario',
  'fight',
  'language',
  'dice',
  'limits.ts',
  'sum.ts',
];

const files = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.ts'))
  .map((path) => ({ path: path.replaceAll('\\', '/'), text: readFileSync(`src/${path}`, 'utf8') }));

const imports = files.flatMap(({ path, text }) =>
  [...text.matchAll(/^(?:import|export)( type)?[^;'=(]*'([^']+)'|\bimport\('([^']+)'\)/gm)].map(
    ([, type, named, lazy]) => {
      const name = named ?? lazy;
      const target = name.startsWith('.') ? posix.join(posix.dirname(path), name).replace(/\.js$/, '.ts') : undefined;
      return { path, name, target, typeOnly: type !== undefined };
    },
  ),
);

const layerOf = (path) => LAYERS.indexOf(path.split('/')[0].replace('node', 'run'));
const mayUseNode = (path) => /^(cli\/|node\/|run\/|scenario\/disk\.ts$|index\.ts$)/.test(path);
const shown = (list) => list.map(({ path, name }) => `${path} imports ${name}`);

test('every source file is in a layer, and its imports are seen', () => {
  expect(files.filter(({ path }) => layerOf(path) < 0).map(({ path }) => path)).toEqual([]);
  expect(shown(imports)).toEqual(
    expect.arrayContaining(['run/pool.ts imports piscina', 'run/runner.ts imports ./pool.js']),
  );
});

test('imports point one way, those of types too', () => {
  const inside = imports.filter(({ target }) => target && !target.startsWith('..'));
  expect(shown(inside.filter(({ path, target }) => layerOf(target) < layerOf(path)))).toEqual([]);
});

test("Node's APIs stay out of the core", () => {
  const core = imports.filter(({ path, typeOnly }) => !mayUseNode(path) && !typeOnly);
  const reachesNode = ({ name, target }) =>
    target
      ? mayUseNode(target) && imports.some((next) => next.path === target && !next.typeOnly && reachesNode(next))
      : isBuiltin(name) || name === 'piscina';
  expect(shown(core.filter(reachesNode))).toEqual([]);
  const globals = files.filter(
    ({ path, text }) => !mayUseNode(path) && /\b(process|Buffer)\.\w|\bsetImmediate\(/.test(text),
  );
  expect(globals.map(({ path }) => path)).toEqual([]);
});
