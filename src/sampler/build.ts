import type { Counters } from '../backend/counters.js';
import { BLOCK, type TableArray } from '../backend/machine.js';
import type { Binary } from '../backend/webassembly/instance.js';
import { RecentlyUsed } from '../base/recently-used.js';
import { kindOf } from '../fight/families.js';
import { roomFor } from '../fight/holdings.js';
import { seatsFor } from '../fight/stage.js';
import type { Fault } from '../ir/program.js';
import { countedNamesOf } from '../language/events.js';
import { fingerprintOf } from '../language/rule-set.js';
import type { Note } from '../state/story.js';
import { Layout } from '../tally/layout.js';
import { type Compilable, compile, encountersFor, type Tier } from './compile.js';
import { Engine, machineFor } from './engine.js';

/** All that another thread needs to run the same fights without compiling them. It is plain data. */
export interface Blueprint {
  readonly tier: Tier;
  readonly binary: Binary;
  readonly counters: Counters;
  readonly notes: readonly Note[];
  readonly size: number;
}

/** A family's fight, ready to run. */
export class Build {
  readonly blueprint: Blueprint;
  readonly layout: Layout;
  readonly engine: Engine;
  /** Each counter's column, in the engine. */
  readonly columns = new Map<number, TableArray>();
  /** Only a quick build that was compiled on this thread can say why a fight failed. */
  readonly faults: readonly Fault[] | undefined;

  constructor(family: Compilable, from: Tier | Blueprint) {
    const tier = typeof from === 'string' ? from : from.tier;
    const compiled = typeof from === 'string' ? compile(family, from) : undefined;
    const { binary, counters, size } = compiled ?? (from as Blueprint);
    const notes = (compiled?.lowered ?? (from as Blueprint)).notes as readonly Note[];
    this.blueprint = { tier, binary, counters, notes, size };
    this.faults = tier === 'quick' ? compiled?.lowered.faults : undefined;
    this.layout = new Layout(family.cells[0]!, encountersFor(family.cells, tier));
    this.engine = new Engine(machineFor(binary, () => (compiled ?? compile(family, tier)).lowered));
    for (const [counter, isSmall] of counters) {
      const columns = this.engine.port(isSmall ? 'small columns' : 'columns');
      this.columns.set(counter, columns.subarray(counter * BLOCK, (counter + 1) * BLOCK));
    }
  }
}

const quickBuilds = new RecentlyUsed<Build>(24);

function keyOf({ cells }: Compilable): string {
  const shape = [kindOf(cells[0]!), seatsFor(cells, true), encountersFor(cells, 'quick')];
  const records = [...roomFor(cells, true).values(), countedNamesOf(cells[0]!.ruleSet)];
  return `${shape} ${records} ${fingerprintOf(cells[0]!.ruleSet.sources)}`;
}

/** A quick build that this thread has made or been given for any earlier family, if one serves this too. */
export function knownQuickBuild(family: Compilable): Build | undefined {
  const build = quickBuilds.peek(keyOf(family));
  return build?.engine.hasRoomFor(family.inputs) ? build : undefined;
}

/** Makes a build, and keeps it for later families if it is a quick one. */
export function buildFor(family: Compilable, from: Tier | Blueprint): Build {
  const build = new Build(family, from);
  if (build.blueprint.tier === 'quick') quickBuilds.set(keyOf(family), build);
  return build;
}

/** One that can tell why a fight failed, if `withFaults`. */
export function quickBuild(family: Compilable, withFaults = false): Build {
  const known = knownQuickBuild(family);
  if (!known || (withFaults && !known.faults)) return buildFor(family, 'quick');
  quickBuilds.set(keyOf(family), known);
  return known;
}
