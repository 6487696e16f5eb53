import type { Family } from '../sampler/family.js';
import type { Sampler } from '../sampler/sampler.js';
import { adopt, type Batch, type BuildOrder, type FamilyBlueprint } from './task.js';

/** About how many milliseconds it takes until an optimized build runs at full speed: so many, and more for each step. */
const OPTIMIZING = { least: 50, perStep: 0.003, most: 400 };

/** The first blocks are slowed by V8's own compiling. */
const BLOCKS_TO_TIME = 2;

export const costOf = ({ build }: Family): number =>
  Math.min(OPTIMIZING.most, OPTIMIZING.least + OPTIMIZING.perStep * build.blueprint.size);

/** An optimized build is at most this many times as fast as a quick one. */
const BEST_OPTIMIZED_GAIN = 6;

/** Lanes are tried first. `work` is what the fights to come would take, as a multiple of the cost of a compile. */
function nextTier({ tier, lanesBlueprint, race }: Family, work: number): BuildOrder['tier'] | undefined {
  if (tier !== 'quick' || work <= 1) return undefined;
  if (!lanesBlueprint) return 'lanes';
  const mayBeatLanes = race.gain !== undefined && work * (1 - race.gain / BEST_OPTIMIZED_GAIN) > 1;
  return !lanesBlueprint.program || mayBeatLanes ? 'optimized' : undefined;
}

/** Decides which of a job's builds are worth compiling, and keeps them for the workers. Results never depend on it. */
export class Tiering {
  /** In the order in which they were made. */
  private readonly blueprints: FamilyBlueprint[] = [];
  private readonly shared = new Set<FamilyBlueprint['blueprint']>();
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

  /** The builds that would pay, if `share` of the batches is left for each thread to run. */
  worthCompiling(share: number): { family: Family; tier: BuildOrder['tier'] }[] {
    return [...this.fights].flatMap(([family, fights]) => {
      const { total, perFight, blocks } = family.timing;
      const ahead = blocks < BLOCKS_TO_TIME ? 0 : perFight * fights * share;
      // Many short calls add up to a long one.
      const tier = nextTier(family, Math.max(ahead, total / 2) / costOf(family));
      return tier && !this.isOrdered(family, tier) ? [{ family, tier }] : [];
    });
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

  receive({ family }: BuildOrder, blueprint: FamilyBlueprint['blueprint']): void {
    adopt(this.sampler, { family, blueprint });
  }

  /** Lists any build that this thread has come by since it was last asked. */
  published(): readonly FamilyBlueprint[] {
    for (const [place, family] of this.sampler.families.entries()) {
      if (!this.fights.has(family) || !family.tier) continue;
      for (const blueprint of [family.build.blueprint, family.lanesBlueprint]) {
        if (!blueprint || this.shared.has(blueprint)) continue;
        this.shared.add(blueprint);
        this.blueprints.push({ family: place, blueprint });
      }
    }
    return this.blueprints;
  }
}
