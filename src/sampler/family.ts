import { RecentlyUsed } from '../base/recently-used.js';
import type { Cell } from '../fight/cell.js';
import { type Inputs, inputsOf } from '../fight/inputs.js';
import { planKeyOf, TallyPlan } from '../tally/plan.js';
import { type Blueprint, type Build, buildFor, knownQuickBuild, quickBuild } from './build.js';
import type { Compilable, Tier } from './compile.js';
import { LanesBuild } from './lanes/build.js';
import { compileLanes } from './lanes/compile.js';
import type { LanesBlueprint } from './lanes/program.js';
import { Race } from './lanes/race.js';

const PLANS_KEPT = 100;

/** Cells that share a program, with the best build of it so far. */
export class Family implements Compilable {
  readonly cells: Cell[] = [];
  /** The milliseconds that its fights have taken here since its last build, and the least that one fight has taken. */
  timing = { total: 0, perFight: Infinity, blocks: 0 };
  readonly race = new Race();
  /** Undefined until lanes have been tried. */
  lanesBlueprint: LanesBlueprint | undefined;
  private lanesBuild: LanesBuild | undefined;
  private encoded: Inputs | undefined;
  private current: Build | undefined;
  /** The last plan made for each key, under the current build. */
  private plans = new RecentlyUsed<TallyPlan>(PLANS_KEPT);

  get inputs(): Inputs {
    this.encoded ??= inputsOf(this.cells);
    return this.encoded;
  }

  /** Undefined while running it would need a compile. */
  get tier(): Tier | undefined {
    this.current ??= knownQuickBuild(this);
    return this.current?.blueprint.tier;
  }

  get build(): Build {
    this.current ??= quickBuild(this);
    return this.current;
  }

  /** Those to run the next block in, if they are the quicker way. */
  get lanes(): LanesBuild | undefined {
    return this.race.usesLanes ? this.lanesBuild : undefined;
  }

  /** Compiles a build, or takes one from another thread. It runs from now on, or if it is for lanes, is raced. */
  switchTo(from: Tier | Blueprint | 'lanes' | LanesBlueprint): Blueprint | LanesBlueprint {
    this.race.restart();
    this.timing = { total: 0, perFight: Infinity, blocks: 0 };
    const given = from === 'lanes' ? compileLanes(this) : from;
    if (typeof given !== 'string' && given.tier === 'lanes') {
      this.lanesBlueprint = given;
      this.lanesBuild = given.program && LanesBuild.of(given.program);
      return given;
    }
    this.plans = new RecentlyUsed(PLANS_KEPT);
    this.current = given === 'quick' ? quickBuild(this, true) : buildFor(this, given);
    return this.current.blueprint;
  }

  noteBlock(fights: number, milliseconds: number): void {
    const { timing } = this;
    timing.total += milliseconds;
    timing.perFight = Math.min(timing.perFight, milliseconds / fights);
    timing.blocks++;
    if (this.lanesBuild) this.race.note(fights, milliseconds);
  }

  planFor(cell: Cell, paired: TallyPlan | undefined): TallyPlan {
    const { layout, blueprint } = this.build;
    const key = `${paired !== undefined}${planKeyOf(cell)}`;
    const kept = this.plans.peek(key);
    const plan = kept && kept.paired === paired ? kept : new TallyPlan(layout, blueprint.counters, cell, paired);
    this.plans.set(key, plan);
    return plan;
  }
}
