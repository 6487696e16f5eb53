import type { Cell } from '../fight/cell.js';
import { type Inputs, inputsOf } from '../fight/inputs.js';
import { planKeyOf, TallyPlan } from '../tally/plan.js';
import { type Blueprint, type Build, buildFor, knownQuickBuild, quickBuild } from './build.js';
import type { Compilable, Tier } from './compile.js';

const PLANS_KEPT = 100;

/** Cells that share a program, with the best build of it so far. */
export class Family implements Compilable {
  readonly cells: Cell[] = [];
  /** The milliseconds that its fights have taken on the quick build here, and the least that one fight has taken. */
  readonly timing = { total: 0, perFight: Infinity, blocks: 0 };
  private encoded: Inputs | undefined;
  private current: Build | undefined;
  /** The last plan made for each key, under the current build. */
  private readonly plans = new Map<string, TallyPlan>();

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

  /** Compiles a build, or takes one from another thread, and runs on it from now on. */
  switchTo(from: Tier | Blueprint): Blueprint {
    this.plans.clear();
    this.current = from === 'quick' ? quickBuild(this, true) : buildFor(this, from);
    return this.current.blueprint;
  }

  noteBlock(fights: number, milliseconds: number): void {
    const { timing } = this;
    timing.total += milliseconds;
    timing.perFight = Math.min(timing.perFight, milliseconds / fights);
    timing.blocks++;
  }

  planFor(cell: Cell, paired: TallyPlan | undefined): TallyPlan {
    const { layout, blueprint } = this.build;
    const key = `${paired !== undefined}${planKeyOf(cell)}`;
    if (this.plans.size > PLANS_KEPT) this.plans.clear();
    const kept = this.plans.get(key);
    const plan = kept && kept.paired === paired ? kept : new TallyPlan(layout, blueprint.counters, cell, paired);
    this.plans.set(key, plan);
    return plan;
  }
}
