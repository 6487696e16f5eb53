import type { Embedder } from '../backend/machine.js';
import { keysOf } from '../dice/random.js';
import type { Cell } from '../fight/cell.js';
import { inputsOf } from '../fight/inputs.js';
import { NARRATING } from '../fight/stage.js';
import { TallyPlan } from '../tally/plan.js';
import type { Tally } from '../tally/tally.js';
import { Accumulator, sheetsFor } from './accumulator.js';
import { Build, quickBuild } from './build.js';
import { Bailout, FightFault } from './fault.js';
import { Narrator } from './narrator.js';
import type { Line, WatchedLine } from './told-fight.js';
import { Watcher } from './watcher.js';

export interface Telling {
  readonly lines: Line[];
  /** The same lines, if the fight was watched. */
  readonly watched?: WatchedLine[];
  readonly tally: Tally;
  /** If the rules went wrong, the lines lead up to it. */
  readonly fault?: FightFault;
}

interface Script {
  readonly fight: number;
  /** These take the place of the first dice that it would roll. */
  readonly dice?: readonly number[] | undefined;
  readonly watch?: boolean | undefined;
}

function tell(cell: Cell, seed: string, { fight, dice, watch }: Script, withFaults: boolean): Telling {
  const inputs = inputsOf([cell]);
  const family = { cells: [cell], inputs };
  const build = watch ? new Build({ ...family, isWatched: true }, 'quick') : quickBuild(family, withFaults);
  const plan = new TallyPlan(build.layout, build.blueprint.counters, cell);
  const loaded = { build, plan, inputs, keys: keysOf(seed), index: 0, place: 0 };
  const accumulator = new Accumulator(loaded, sheetsFor(build), undefined);
  const narrator = new Narrator(cell, build.blueprint.notes, inputs.book.entries, dice);
  if (watch) narrator.watcher = new Watcher(cell, build.engine, (format, value) => narrator.show(format, value));
  const told = (): Telling => {
    const lines = narrator.report();
    return { lines, tally: accumulator.tally(), ...(narrator.watcher && { watched: narrator.watcher.report(lines) }) };
  };
  const embedder: Embedder = {
    spill: (histogram, value) => accumulator.spill(histogram, value),
    fail: (fault, value, number) => accumulator.fail(fault, value, number),
    face: (size, rolled) => narrator.face(size, rolled),
    value: (value) => narrator.value(value),
    note: (note) => narrator.note(note),
  };
  const narrating = build.engine.port(NARRATING);
  try {
    narrating.fill(1);
    accumulator.count(fight, fight + 1, embedder);
    return told();
  } catch (fault) {
    if (fault instanceof Bailout) return tell(cell, seed, { fight, dice, watch }, true);
    if (!(fault instanceof FightFault)) throw fault;
    return { ...told(), fault };
  } finally {
    narrating.fill(0);
  }
}

/** Runs one fight with its narration on. */
export const tellFight = (cell: Cell, seed: string, script: Script): Telling => tell(cell, seed, script, false);
