/**
 * If-conversion. A branch on a die cannot be predicted, and each misprediction costs a processor as much as some 250
 * simple operations. Where a profile shows that it pays, this runs a branch's steps whether it is taken or not, and
 * predicates their effects.
 */
import { and, not } from '../ops.js';
import type { Block, Expr, If, Step, Variable } from '../program.js';
import { FLAG } from '../range.js';
import { type Analyzed, analyzed, type RangeAnalysis } from '../range-analysis.js';
import { blocksOf, mapBlocks, mapBodies, visitExprs } from '../walk.js';
import { somebodiesAround } from './nobody.js';
import { Speculation } from './speculation.js';

/** Costs are in simple operations. */
const MISPREDICTION = 250;
const COSTS: Readonly<Record<string, number>> = {
  die: 14,
  store: 3,
  add: 5,
  bin: 8,
  load: 3,
  select: 2,
  variable: 0,
  within: 0,
};

/** Arms inside more than this many others are left alone, which bounds the search. */
const DEEPEST = 7;

/** How many times each function's body, and each arm of each `if`, ran. */
export type Profile = ReadonlyMap<Block, number>;

/** One way to write some steps. */
interface Rewrite {
  readonly steps: Block;
  readonly cost: number;
}

/** A place where steps run `runs` times, but count only when `active` is 1. */
interface Region {
  readonly speculation: Speculation;
  readonly runs: number;
  readonly active: Expr;
  readonly depth: number;
  /** The variables that are declared in it. */
  readonly own: ReadonlySet<Variable>;
}

function operations(step: Step): number {
  let count = COSTS[step.kind] ?? 0;
  visitExprs(step, ({ op }) => {
    count += COSTS[op] ?? 1;
  });
  return count;
}

const joined = (...candidates: readonly Rewrite[]): Rewrite => ({
  steps: candidates.flatMap(({ steps }) => steps),
  cost: candidates.reduce((total, { cost }) => total + cost, 0),
});

const cheaper = (candidate: Rewrite, other: Rewrite | undefined): Rewrite =>
  other && other.cost < candidate.cost ? other : candidate;

function flagFor(value: Expr, cost: number): Rewrite & { readonly flag: Variable } {
  const flag: Variable = { op: 'variable', name: 'active', changes: false, range: FLAG };
  return {
    flag,
    cost,
    steps: [
      { kind: 'declare', variable: flag },
      { kind: 'set', variable: flag, value },
    ],
  };
}

/** The variable that a block ends by setting, on its first path. */
function resultOf(block: Block): Variable | undefined {
  const last = block.at(-1);
  return last?.kind === 'if' ? resultOf(last.yes) : last?.kind === 'set' ? last.variable : undefined;
}

/** The region of an arm, and the steps that work out its flag. */
function enter(arm: Block, holds: Expr, outer: Region): [Region, Rewrite] {
  const { flag, ...candidate } = flagFor(
    outer.active === 1 ? holds : and(outer.active, holds),
    arm.length > 1 ? outer.runs : 0,
  );
  const own = new Set(arm.flatMap((step) => (step.kind === 'declare' ? [step.variable] : [])));
  return [{ ...outer, active: flag, depth: outer.depth + 1, own }, candidate];
}

class Converter {
  private readonly candidates = new Map<Block, Rewrite>();
  private somebodies: readonly Variable[] = [];

  constructor(
    private readonly ranges: RangeAnalysis,
    private readonly profile: Profile,
  ) {}

  /** The best way to run a block only when it is due. */
  plain(block: Block, runs = this.profile.get(block) ?? 0, somebodies = this.somebodies): Rewrite {
    const known = this.somebodies;
    this.somebodies = somebodies;
    const candidate = this.candidates.get(block) ?? joined(...block.map((step) => this.plainStep(step, runs)));
    this.somebodies = known;
    this.candidates.set(block, candidate);
    return candidate;
  }

  private plainStep(step: Step, runs: number): Rewrite {
    if (step.kind !== 'if') {
      const cost = blocksOf(step).reduce(
        (total, block) => total + this.plain(block, runs).cost,
        runs * operations(step),
      );
      return { steps: [mapBlocks(step, (block) => this.plain(block).steps)], cost };
    }
    const [taken, passed] = [this.profile.get(step.yes)!, this.profile.get(step.no)!];
    const somebodies = somebodiesAround(step, this.somebodies);
    const [yes, no] = [this.plain(step.yes, taken, somebodies.yes), this.plain(step.no, passed, somebodies.no)];
    const mispredicted = MISPREDICTION * Math.min(taken, passed);
    const cost = (taken + passed) * operations(step) + mispredicted + yes.cost + no.cost;
    const speculation = new Speculation(this.ranges, this.somebodies);
    const converted =
      mispredicted > 0
        ? this.convert(step, { speculation, runs: taken + passed, active: 1, depth: 0, own: new Set() })
        : undefined;
    this.somebodies = somebodies.after;
    return cheaper({ steps: [{ ...step, yes: yes.steps, no: no.steps }], cost }, converted);
  }

  /** Gives each arm a flag, and either runs it regardless or branches on that. */
  private convert(step: If<Step>, region: Region): Rewrite {
    const { runs } = region;
    const result = step.no.length > 0 ? resultOf(step.yes) : undefined;
    const yielded = result && this.yielding([step], result, region);
    const merged = yielded && this.single({ kind: 'set', variable: result, value: yielded.value }, region);
    if (merged) return joined(yielded, merged);

    const test = flagFor(step.test, runs * operations(step));
    const arm = (block: Block, holds: Expr): Rewrite[] => {
      if (block.length === 0) return [];
      const [inner, entry] = enter(block, holds, region);
      const due = this.profile.get(block)!;
      const { steps, cost } = this.plain(block);
      const guarded: Rewrite = {
        steps: [{ kind: 'if', test: inner.active, yes: steps, no: [] }],
        cost: runs + MISPREDICTION * Math.min(due, runs - due) + cost,
      };
      return [entry, cheaper(guarded, this.speculate(block, inner))];
    };
    return joined(test, ...arm(step.yes, test.flag), ...arm(step.no, not(test.flag)));
  }

  /** A block that ends by setting a variable on every path, as its other steps and the one value to set. */
  private yielding(block: Block, variable: Variable, region: Region): (Rewrite & { value: Expr }) | undefined {
    const last = block.at(-1);
    const head = last && this.speculate(block.slice(0, -1), region);
    if (!head || !region.speculation.isSafe(last)) return undefined;
    if (last.kind === 'set' && last.variable === variable) return { ...head, value: last.value };
    if (last.kind !== 'if') return undefined;
    const test = flagFor(last.test, region.runs * operations(last));
    const [ifYes, toYes] = enter(last.yes, test.flag, region);
    const [ifNo, toNo] = enter(last.no, not(test.flag), region);
    const yes = this.yielding(last.yes, variable, ifYes);
    const no = yes && this.yielding(last.no, variable, ifNo);
    if (!no) return undefined;
    return {
      ...joined(head, test, toYes, yes, toNo, no),
      value: region.speculation.select(test.flag, yes.value, no.value),
    };
  }

  /** The block, run whether it is due or not, if it can be. */
  private speculate(block: Block, region: Region): Rewrite | undefined {
    if (region.depth > DEEPEST) return undefined;
    const candidates: Rewrite[] = [];
    for (const step of block) {
      if (!region.speculation.isSafe(step)) return undefined;
      const candidate = step.kind === 'if' ? this.convert(step, region) : this.single(step, region);
      if (!candidate) return undefined;
      candidates.push(candidate);
    }
    return joined(...candidates);
  }

  private single(step: Step, { speculation, runs, active, own }: Region): Rewrite | undefined {
    const changed = active === 1 ? step : speculation.predicated(step, active, own);
    return changed && { steps: [changed], cost: runs * operations(changed) };
  }
}

export function convertIfs(program: Analyzed, profile: Profile): Analyzed {
  const converter = new Converter(program.ranges, profile);
  return analyzed(
    mapBodies(program, (body) => converter.plain(body).steps),
    program.ranges,
  );
}
