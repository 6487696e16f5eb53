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
  ['hit-points', 10_000_000, 'optimized'],
  ['hit-points', 10_000_000, 'lanes'],
  ['arsenal', 1_000_000, 'optimized'],
  ['arsenal', 3_000_000, 'lanes'],
  ['cards', 1_000_000, 'optimized'],
  ['less-lethal', Number(process.env.FIGHTS ?? 1_000_000), 'optimized'],
])('%s allocates under a byte a fight, over %i fights, %s', (name, fights, build) => {
  const flags = ['--input-type=module', '-'];
  const printed = execFileSync(process.execPath, [...flags, `test/cases/${name}.yaml`, `${fights}`, build], {
    input: text,
  });
  const { perFight, perObject } = JSON.parse(String(printed));
  expect(perObject).toBeGreaterThan(8);
  expect(perFight).toBeLessThan(1);
});
