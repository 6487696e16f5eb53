#!/usr/bin/env node
/**
 * Starts the command from V8's code cache, which the build makes. Parsing and compiling would be a third of a short run.
 * V8 ignores a cache that another version of it made.
 */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { Script } from 'node:vm';

// Node 20 has no compiler between its baseline and its best. It spends more on optimizing Woundlab's own compiler than a
// short run gets back, and its threads crowd this one. Other versions lack these flags, and would complain of them.
if (process.versions.v8.startsWith('11.3.')) {
  setFlagsFromString('--interrupt-budget=300000 --max-inlined-bytecode-size-cumulative=100');
}

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

export const script: Script = new Script(readFileSync(beside('command.js'), 'latin1'), {
  filename: beside('command.js'),
  cachedData: readFileSync(beside('command.cache')),
});

script.runInThisContext()(createRequire(import.meta.url), import.meta.url, (name: string) => import(name));
