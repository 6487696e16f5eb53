import type { Blueprint } from '../sampler/build.js';
import type { Family } from '../sampler/family.js';
import type { Sampler } from '../sampler/sampler.js';
import { adopt, type Batch, type BuildOrder, type FamilyBlueprint } from './task.js';

/** About how many milliseconds it takes until an optimized build runs at full speed: so many, and more for each step. */
const OPTIMIZING = { least: 25, perStep: 0.05 };

/** The first blocks are slowed by V8's own compiling. */
const BLOCKS_TO_TIME = 2;

export const costOf = ({ build }: Family): number => OPTIMIZING.least + OPTIMIZING.perStep * build.blueprint.size;

/** Decides which of a job's builds are worth compiling, and keeps them for the workers. Results never depend on it. */
export class Tiering {
  /** In the order in which they were made. */
  private readonly blueprints: FamilyBlueprint[] = [];
  private readonly shared = new Set<Blueprint>();
  private readonly ordered = new Set<string>();
  /** For each family, the fights of the batches that are being run. */
  private fights = new Map<Family, number>();

  constructor(private readonly sampler: Sampler) {}

  expect(batches: readonly Batch[]): void {
    this.fights = new Map();
    for (const { group, from, to } of batches) {
      for (const cell of group) {
        const family = this.sampler.familyOf(cell);
        this.fights.set(family, (this.fights.get(family) ?? 0) + to - from);
      }
    }
  }

  /** Those of the batches that cannot run yet. */
  get unbuilt(): Family[] {
    return [...this.fights.keys()].filter(({ tier }) => !tier);
  }

  /**
   * Those whose optimized build would pay, if `share` of the batches is left for each thread to run. One that has been
   * slow for longer than optimizing takes is among them, since many short calls add up to a long one.
   */
  worthOptimizing(share: number): Family[] {
    const pays = ([family, fights]: [Family, number]): boolean => {
      const { total, perFight, blocks } = family.timing;
      if (family.tier !== 'quick' || this.isOrdered(family, 'optimized')) return false;
      const ahead = blocks < BLOCKS_TO_TIME ? 0 : perFight * fights * share;
      return Math.max(ahead, total / 2) > costOf(family);
    };
    return [...this.fights].filter(pays).map(([family]) => family);
  }

  isOrdered(family: Family, tier: BuildOrder['tier']): boolean {
    return this.ordered.has(`${this.sampler.families.indexOf(family)} ${tier}`);
  }

  /** Notes that some thread is about to compile it. */
  order(family: Family, tier: BuildOrder['tier']): BuildOrder {
    const place = this.sampler.families.indexOf(family);
    this.ordered.add(`${place} ${tier}`);
    return { family: place, tier };
  }

  receive({ family }: BuildOrder, blueprint: Blueprint): void {
    adopt(this.sampler, { family, blueprint });
  }

  /** Lists any build that this thread has come by since it was last asked. */
  published(): readonly FamilyBlueprint[] {
    for (const [place, family] of this.sampler.families.entries()) {
      if (!this.fights.has(family) || !family.tier || this.shared.has(family.build.blueprint)) continue;
      this.shared.add(family.build.blueprint);
      this.blueprints.push({ family: place, blueprint: family.build.blueprint });
    }
    return this.blueprints;
  }
}
