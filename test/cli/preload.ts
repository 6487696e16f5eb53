// Code for Node to run first in every thread of the command, to bring about what is otherwise rare.

/** The environment under which `code` runs first. */
export function preloading(here, code) {
  const imports = "const fs = require('fs'); const threads = require('worker_threads');";
  here.write('preload.cjs', `${imports}\n${code};\nrequire('module').syncBuiltinESMExports();`);
  return { NODE_OPTIONS: `--require "${here.path('preload.cjs')}"` };
}

/** Runs `action` in a worker as it unpacks a job. */
export const atJob = (action) => `
  const v8 = require('v8');
  const { deserialize } = v8;
  if (!threads.isMainThread) v8.deserialize = (bytes) => { ${action}; return deserialize(bytes); };`;
