#!/usr/bin/env node
/**
 * Starts the command from V8's code cache, which the build makes. Parsing and compiling would be a third of a short run.
 * V8 ignores a cache that another version of it made.
 */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

export const script: Script = new Script(readFileSync(beside('command.js'), 'latin1'), {
  filename: beside('command.js'),
  cachedData: readFileSync(beside('command.cache')),
});

script.runInThisContext()(createRequire(import.meta.url), import.meta.url, (name: string) => import(name));
