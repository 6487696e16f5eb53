/** Programs as text, for whoever works on the compiler. */
import { refuse } from '../base/diagnostics.js';
import { suggest } from '../base/suggest.js';
import type { Cell } from '../fight/cell.js';
import { inputsOf } from '../fight/inputs.js';
import { printProgram } from '../ir/print.js';
import type { AnyStep, Program } from '../ir/program.js';
import type { RuleSet, Value } from '../language/rule-set.js';
import { compile, generate } from './compile.js';

const settingsOf = (settings: RuleSet['stats']): Map<string, Value> =>
  new Map(
    [...settings.values()]
      .filter(({ formula }) => formula === undefined)
      .map(({ name, default: value, choices, lowest }) => [name, value ?? choices[0] ?? Math.max(1, lowest)]),
  );

/** Two against two, with every stat at its default, or at 1 if it has none. */
export function plainCell(ruleSet: RuleSet): Cell {
  const squads = [{ combatant: 'combatant', count: 2, stats: settingsOf(ruleSet.stats) }];
  return {
    variant: '',
    sweep: {},
    ruleSet,
    initiative: ruleSet.initiative,
    options: settingsOf(ruleSet.options),
    maxRounds: 100,
    sides: [
      { name: 'first', squads },
      { name: 'second', squads },
    ],
    campaign: undefined,
  };
}

/** A cell's optimized program at a stage. A pass that runs again is numbered, as in `fold-2`. */
export function listing(cell: Cell, wanted: string): string {
  const family = { cells: [cell], inputs: inputsOf([cell]) };
  const stages = new Map<string, Program<AnyStep>>([['generated', generate(family, 'optimized').program]]);
  const runs = new Map<string, number>();
  const { lowered } = compile(family, 'optimized', (pass, program) => {
    runs.set(pass, (runs.get(pass) ?? 0) + 1);
    stages.set(stages.has(pass) ? `${pass}-${runs.get(pass)}` : pass, program);
  });
  stages.set('lowered', lowered).set('quick', compile(family, 'quick').lowered);
  const program = stages.get(wanted);
  return program
    ? printProgram(program)
    : refuse(`No stage is called "${wanted}".`, undefined, suggest(wanted, stages.keys()));
}
