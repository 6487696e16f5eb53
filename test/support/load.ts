import { diskFiles } from '../../src/node/disk.js';
import { memoryFiles } from '../../src/scenario/files.js';
import { loadScenario } from '../../src/scenario/load.js';
import type { Study } from './programs.js';

/** These texts as files, with the bundled rules beside them. */
export function filesOf(texts: Record<string, string>) {
  const { read } = memoryFiles(Object.entries(texts).map(([path, text]) => ({ path, text })));
  return { ...diskFiles(), read };
}

export const loadStudy = ({ rules, scenario }: Study) =>
  loadScenario('test.yaml', filesOf({ 'test.yaml': scenario, 'test.rules': rules }), {});
