// Bundles the command as one script, and runs it once to fill V8's code cache. src/cli/launch.ts starts it.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'esbuild';

const WARM_UP = `
  const { script } = await import('./dist/cli.js');
  const { writeFileSync } = await import('node:fs');
  process.on('exit', () => writeFileSync('dist/command.cache', script.createCachedData()));
`;

export async function buildCommand(options) {
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: ['src/cli/main.ts'],
    format: 'cjs',
    define: { ...options.define, 'import.meta.url': 'moduleUrl' },
    minifyWhitespace: true,
    legalComments: 'none',
    write: false,
  });
  // A script cannot import for itself. It is read as Latin-1, which is quicker, so its patterns must be escaped too.
  const body = outputFiles[0].text
    .replace(/\bimport\((?=")/g, 'importModule(')
    .replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  writeFileSync('dist/command.js', `(function (require, moduleUrl, importModule) {${body}})`);
  writeFileSync('dist/command.cache', '');
  await build({ entryPoints: ['src/cli/launch.ts'], outfile: 'dist/cli.js', format: 'esm' });

  const out = mkdtempSync(join(tmpdir(), 'woundlab-build-'));
  const run = ['run', 'scripts/warm-up.yaml', '--threads', '1', '--out', out];
  execFileSync(process.execPath, ['--input-type=module', '--eval', WARM_UP, ...run]);
  rmSync(out, { recursive: true });
  return metafile;
}
