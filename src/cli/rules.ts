import { listRules, loadRules } from '../node/load.js';
import { ruleSetsText, ruleSetText } from '../report/rule-sets.js';
import { print, terminal } from './terminal.js';

export default function rulesCommand(name: string | undefined): void {
  print(name === undefined ? ruleSetsText(listRules(), terminal()) : ruleSetText(loadRules(name), terminal()));
}
