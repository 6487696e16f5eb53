import { strToU8, zipSync } from 'fflate';
import type { Project } from './project.js';

/** The project's files and nothing else, so that `woundlab run` takes its scenario as it is unpacked. */
export function projectZip({ files }: Project): Uint8Array {
  const entries = Array.from(files, ([path, content]) => [
    path,
    typeof content === 'string' ? strToU8(content) : content,
  ]);
  return zipSync(Object.fromEntries(entries));
}
