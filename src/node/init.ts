import { basename } from 'node:path';
import { starterRules, starterScenario } from '../run/starter.js';
import { writeFiles } from './named-files.js';
import { within } from './paths.js';

const USUAL_NAME = 'skirmish';

/** Writes a commented scenario and its rules, as `NAME.yaml` and `NAME.rules`, or in a folder. It never overwrites. */
export async function init(name: string = '.'): Promise<{ scenario: string; rules: string }> {
  const isFolder = /(^|[\\/])\.{0,2}$/.test(name);
  const stem = isFolder ? within(name, USUAL_NAME) : name.replace(/\.(ya?ml|rules)$/i, '');
  const files = [
    { path: `${stem}.yaml`, text: starterScenario(basename(stem)) },
    { path: `${stem}.rules`, text: starterRules(basename(stem)) },
  ] as const;
  const mend = 'Give another name, as in: woundlab init my-game';
  await writeFiles(files.map((file) => ({ ...file, judge: () => 'leave', mend })));
  return { scenario: files[0].path, rules: files[1].path };
}
