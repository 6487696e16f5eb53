import { assignmentsOf } from '../fight/cell.js';
import { loadScenario } from '../node/load.js';
import { paint } from '../report/terminal.js';
import { toldText } from '../report/told.js';
import { trialOf } from '../report/words.js';
import { type ReplayOptions, replay } from '../run/replay.js';
import { overridesOf, type ScenarioFlags } from './flags.js';
import { print, terminal } from './terminal.js';

type ReplayFlags = ReplayOptions & Pick<ScenarioFlags, 'seed' | 'set'>;

export default function replayCommand(path: string, { seed, set, ...options }: ReplayFlags): void {
  const whole = loadScenario(path, overridesOf({ seed, set }));
  const told = replay(whole, options);
  const cell = told.scenario.cells[told.cell]!;
  const facts = [
    ...(whole.variants.length > 1 ? [told.variant] : []),
    ...(options.at ?? []),
    ...assignmentsOf(cell.sweep),
    ...(options.dice ? ['scripted dice'] : [`${trialOf(cell)} ${told.fight}`, `seed ${whole.seed}`]),
  ];
  const screen = terminal();
  print(
    `${paint(whole.title, 'bold', screen)}\n${paint(facts.join(' · '), 'dim', screen)}\n\n${toldText(told, screen)}`,
  );
  if (told.fault) throw told.fault;
}
