import { defineConfig } from 'vitest/config';

export default defineConfig({
  define: { BUILD_HASH: JSON.stringify('source') },
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 60_000,
    // The default of a second is too short for a browser on a busy machine.
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: '100%',
    // Tests keep no state of their own in modules, and loading the source once for each worker saves a minute.
    isolate: false,
    // Vitest's module loader slows hot loops many times over, so the build is left to Node.
    server: { deps: { external: [/\/dist\//] } },
  },
});
