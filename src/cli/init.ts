import { init } from '../node/init.js';
import { shellWord } from '../scenario/commands.js';
import { print } from './terminal.js';

export default async function initCommand(name: string | undefined): Promise<void> {
  const { scenario, rules } = await init(name);
  print(`Wrote ${scenario} and ${rules}. Now try:\n\n  npx woundlab run ${shellWord(scenario)} --open`);
}
