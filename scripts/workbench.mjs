// Builds dist/workbench.html: the page's script and style, with the workers' script, Vega and the gallery as data.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { build } from 'esbuild';
import { commentFor, packagesIn } from './licenses.mjs';

// Replays and the solver make functions from text, and workers start from a Blob. Nothing may come from outside.
const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval' blob:",
  'worker-src blob:',
  "style-src 'unsafe-inline'",
  'img-src data: blob:',
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

const FIRST_STUDY = 'scenarios/shoot-out.yaml';

const read = (path) => readFileSync(path, 'utf8').replaceAll('\r', '');

const pathsUnder = (folder, pattern) =>
  (existsSync(folder) ? readdirSync(folder, { recursive: true }) : [])
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((path) => pattern.test(path))
    .sort();

/** Every bundled scenario, under its title, with the first sentence of its opening comment. */
function gallery({ loadScenario }) {
  return ['examples', 'scenarios']
    .flatMap((folder) => pathsUnder(folder, /\.yaml$/))
    .filter((path) => /^sides:/m.test(read(path)))
    .sort((a, b) => Number(b === FIRST_STUDY) - Number(a === FIRST_STUDY))
    .map((path) => {
      const { title, sources } = loadScenario(path);
      const own = sources.filter((source) => !source.path.startsWith('woundlab:'));
      const top = own.every((source) => source.path.startsWith(`${dirname(path)}/`)) ? dirname(path) : '.';
      const comment = /^(#.*\n)*/
        .exec(read(path))[0]
        .replace(/\n?# ?/g, ' ')
        .trim();
      return {
        name: title,
        about: comment.split(/(?<=[.?])\s/)[0],
        main: posix.relative(top, path),
        files: Object.fromEntries(own.map((source) => [posix.relative(top, source.path), read(source.path)])),
      };
    });
}

/** With no `</` or `<!` in it, nothing in it can close its element. */
const cargo = (name, value) =>
  `<script type="application/json" id="woundlab-${name}">${JSON.stringify(value).replace(/<(?=[/!])/g, '\\u003c')}</script>`;

export async function buildWorkbench(library, { define, supported, chartPackages }) {
  const rules = pathsUnder('rules', /^rules\/(library\/)?[\w-]+\.rules$/).map((path) => ({
    path: `woundlab:${path}`,
    text: read(path),
  }));
  const bundle = (entry, more) =>
    build({
      entryPoints: [`src/workbench/${entry}`],
      bundle: true,
      minify: true,
      metafile: true,
      supported,
      write: false,
      ...more,
    });
  const bundles = await Promise.all([
    bundle('engine/worker.ts', { define: { ...define, BUNDLED_RULES: JSON.stringify(rules) } }),
    bundle('main.tsx', { define }),
    bundle('screens/style/index.css'),
  ]);
  const [engine, script, style] = bundles.map(({ outputFiles }) => outputFiles[0].text);
  const comment = commentFor([...chartPackages, ...bundles.flatMap(({ metafile }) => packagesIn(metafile))]);

  writeFileSync(
    'dist/workbench.html',
    `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="generator" content="Woundlab"><link rel="icon" href="data:,">
<title>Woundlab</title>
<style>${style}</style>
</head><body><div id="workbench"><noscript>Woundlab needs JavaScript to run its fights.</noscript></div>
${cargo('engine', engine)}
${cargo('charts', deflateRawSync(JSON.stringify(library.chartBundles())).toString('base64'))}
${cargo('gallery', gallery(library))}
<script>${comment}${script.replaceAll('<!--', '\\x3c!--')}</script>
</body></html>
`,
  );
}
