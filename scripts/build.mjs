// Generates the parsers, bundles the command, the library and the worker, and writes the type declarations.
import { execSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';
import { buildCommand } from './command.mjs';
import { commentFor, noticesFor, packagesIn, withDependencies } from './licenses.mjs';
import './parsers.mjs';
import { buildWorkbench } from './workbench.mjs';

const CHART_PACKAGES = ['vega', 'vega-lite', 'vega-embed'];

// As literals, string-width's patterns would be checked whenever a bundle is parsed: slowly, and not by older browsers.
const supported = { 'regexp-set-notation': false };

/** Changes with anything that could change a fight or a tally, and is the same on every machine. */
function buildHash() {
  const paths = ['src', 'rules']
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true }).map((name) => `${folder}/${name.replaceAll('\\', '/')}`),
    )
    .filter((path) => /\.(ts|peggy|rules)$/.test(path));
  const hash = createHash('sha256');
  for (const path of [...paths.sort(), 'package.json']) {
    hash.update(`${path}\0${readFileSync(path, 'utf8').replaceAll('\r', '')}\0`);
  }
  return hash.digest('hex');
}

const define = { BUILD_HASH: JSON.stringify(buildHash()) };

rmSync('dist', { recursive: true, force: true });

const forNode = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  // Piscina finds its own worker on disk, and the Vega bundles are copied from there into reports.
  external: ['piscina', ...CHART_PACKAGES],
  define,
  metafile: true,
  supported,
  logLevel: 'warning',
};

// The CommonJS packages in a bundle require Node's own modules.
const banner = {
  js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
};

const { metafile } = await build({
  ...forNode,
  entryPoints: ['src/index.ts'],
  outdir: 'dist',
  splitting: true,
  format: 'esm',
  banner,
});

// Piscina loads it with `require`. If it were an ES module, stopping a thread in mid-load would abort the whole process.
const worker = await build({
  ...forNode,
  entryPoints: ['src/node/worker.ts'],
  outfile: 'dist/worker.cjs',
  format: 'cjs',
});

// Only a scenario that names a workbook loads this, with a `require` that does not make it wait.
const workbook = await build({
  entryPoints: ['src/scenario/bestiary/workbook.ts'],
  outfile: 'dist/workbook.cjs',
  bundle: true,
  format: 'cjs',
  metafile: true,
});

// The script that reports carry, for the reader's browser. It goes wherever Vega does, so it holds Vega's notices too.
const page = await build({
  entryPoints: ['src/report/browser/main.ts'],
  bundle: true,
  minify: true,
  metafile: true,
  supported,
  write: false,
});
const chartPackages = [...withDependencies(CHART_PACKAGES), ...packagesIn(page.metafile)];
writeFileSync('dist/page.js', commentFor(chartPackages) + page.outputFiles[0].text);

await build({ entryPoints: ['src/report/browser/watch.ts'], outfile: 'dist/watch.js', bundle: true, minify: true });

await build({
  ...forNode,
  entryPoints: ['scripts/parse-ahead.ts'],
  outfile: 'dist/parse-ahead.js',
  format: 'esm',
  banner,
});
await import('../dist/parse-ahead.js');
rmSync('dist/parse-ahead.js');

const command = await buildCommand(forNode);
const bundled = new Set([metafile, worker.metafile, workbook.metafile, command].flatMap((one) => [...packagesIn(one)]));
writeFileSync(
  'dist/THIRD-PARTY-LICENSES.txt',
  `This folder holds code from these packages.\n\n${noticesFor([...bundled])}`,
);

const library = await import('../dist/index.js');
writeFileSync('dist/scenario.schema.json', JSON.stringify(library.scenarioJsonSchema(), null, 2));
await buildWorkbench(library, { define, supported, chartPackages });

execSync('tsc --declaration --emitDeclarationOnly --noCheck', { stdio: 'inherit' });
