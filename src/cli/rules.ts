import { refuse } from '../base/diagnostics.js';
import { listRules, loadRules, loadScenario } from '../node/load.js';
import { ruleSetsText, ruleSetText } from '../report/rule-sets.js';
import { print, terminal } from './terminal.js';

async function printProgram(name: string | undefined, stage: string): Promise<void> {
  if (name === undefined)
    refuse('--ir needs a rule set or a scenario.', undefined, 'Write: woundlab rules hit-points --ir');
  const { listing, plainCell } = await import('../sampler/listing.js');
  print(listing(/\.ya?ml$/i.test(name) ? loadScenario(name).cells[0]! : plainCell(loadRules(name)), stage));
}

export default async function rulesCommand(name: string | undefined, { ir }: { ir?: string }): Promise<void> {
  if (ir !== undefined) await printProgram(name, ir);
  else print(name === undefined ? ruleSetsText(listRules(), terminal()) : ruleSetText(loadRules(name), terminal()));
}
