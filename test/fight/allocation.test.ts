import { execFileSync } from 'node:child_process';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';

const [{ text }] = buildSync({
  entryPoints: ['test/fight/allocation-probe.ts'],
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
  write: false,
}).outputFiles;

test.each([
  ['hit-points', 10_000_000],
  ['arsenal', 1_000_000],
  ['cards', 1_000_000],
  ['less-lethal', Number(process.env.FIGHTS ?? 1_000_000)],
])('%s allocates under a byte a fight, over %i fights', (name, fights) => {
  const flags = ['--input-type=module', '-'];
  const printed = execFileSync(process.execPath, [...flags, `test/cases/${name}.yaml`, `${fights}`], { input: text });
  const { perFight, perObject } = JSON.parse(String(printed));
  expect(perObject).toBeGreaterThan(8);
  expect(perFight).toBeLessThan(1);
});
