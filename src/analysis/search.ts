import { marginOf, ROUNDING, zOf } from './intervals.js';
import type { Estimate, Interval } from './results.js';

/** The search looks many times at many settings, so it needs more than 95% to be sure of any. */
export const SURE_Z = zOf(0.9999);

/** What is known so far of the setting with this index. */
export interface Probe<Figure extends Estimate = Estimate> {
  readonly index: number;
  /** With an interval of `SURE_Z`. */
  readonly estimate: Figure;
  readonly fights: number;
  /** Whether it was solved, or has had the most fights that it may. */
  readonly isSpent: boolean;
  /** Ranks settings whose figures are equal: the true figure is likely to be higher where this is. */
  readonly tieBreaker?: number | undefined;
}

type KnownProbe = Probe<Interval>;

/** Gives each of these settings its first fights, or its next. */
export type Prober = (indexes: readonly number[]) => Promise<readonly Probe[]>;

/** Somewhere that the target is passed or touched. */
export interface RootBracket {
  /** The nearest settings on either side that surely miss it. At the end of the range there may be none. */
  readonly before: KnownProbe | undefined;
  readonly after: KnownProbe | undefined;
  /** Those between, which cannot be told from the target. */
  readonly meeting: readonly KnownProbe[];
}

export interface SearchResult {
  /** In the order of the settings. */
  readonly probes: readonly Probe[];
  readonly brackets: readonly RootBracket[];
  /** Undefined if every figure is a share of nobody. */
  readonly nearest: KnownProbe | undefined;
  /** Other settings that may be as near. */
  readonly rivals: readonly KnownProbe[];
}

export interface Thoroughness {
  /** A range of up to this many settings is tried whole, and a longer one is first cut into so many gaps. */
  readonly wholeRange: number;
  readonly surveyGaps: number;
  /** Whole blocks. */
  readonly firstFights: number;
  /** The settings that the answer quotes get at least this many fights, if they may. */
  readonly quotedFights: number;
  /** Whether it quotes those on either side of the target, as well as the nearest. */
  readonly quotesEnds: boolean;
}

export const THOROUGH: Thoroughness = {
  wholeRange: 65,
  surveyGaps: 32,
  firstFights: 1_000,
  quotedFights: 50_000,
  quotesEnds: true,
};
/** For one of many searches. */
export const BRISK: Thoroughness = {
  wholeRange: 8,
  surveyGaps: 4,
  firstFights: 250,
  quotedFights: 4_000,
  quotesEnds: false,
};

const SPLIT = 4;
const MOST_PROBES = 300;
/** A setting that misses by less than this many margins is near enough to one that meets the target. */
const CLOSE_MARGINS = 5;

/** The indexes that cut a stretch into even parts, without its ends. */
function cuts(from: number, to: number, parts: number): number[] {
  const all = Array.from({ length: parts }, (_, part) => from + Math.round(((to - from) * part) / parts));
  return [...new Set(all)].filter((index) => index > from && index < to);
}

function survey(count: number, { wholeRange, surveyGaps }: Thoroughness): number[] {
  if (count <= wholeRange) return Array.from({ length: count }, (_, index) => index);
  const even = cuts(0, count - 1, surveyGaps);
  // In a range such as 1..1000, most of what happens does so at the low end.
  const doubling = Array.from({ length: Math.floor(Math.log2(even[0]!)) }, (_, power) => 2 ** power);
  return [0, ...doubling, ...even, count - 1];
}

function isKnown(probe: Probe): probe is KnownProbe {
  return probe.estimate.value !== null;
}

/** More fights would tell nothing of a median that is already pinned to one number. */
function canSharpen({ estimate, isSpent }: KnownProbe): boolean {
  return !isSpent && estimate.low < estimate.high;
}

function membersOf({ before, meeting, after }: RootBracket): KnownProbe[] {
  return [before, ...meeting, after].filter((probe) => probe !== undefined);
}

/** What the probes so far say of a target. */
class SearchState implements SearchResult {
  readonly probes: readonly Probe[];
  readonly brackets: RootBracket[] = [];
  readonly nearest: KnownProbe | undefined;
  readonly rivals: readonly KnownProbe[];
  private readonly known: readonly KnownProbe[];
  private readonly target: number;
  private readonly slack: number;

  constructor(probes: Iterable<Probe>, target: number) {
    this.target = target;
    this.slack = Math.abs(target) * ROUNDING;
    this.probes = [...probes].sort((a, b) => a.index - b.index);
    this.known = this.probes.filter(isKnown);
    let before: KnownProbe | undefined;
    let meeting: KnownProbe[] = [];
    for (const after of [...this.known, undefined]) {
      if (after && this.side(after) === 0) meeting.push(after);
      else {
        const passes = before && after && this.side(before) !== this.side(after);
        if (passes || meeting.length > 0) this.brackets.push({ before, meeting, after });
        [before, meeting] = [after, []];
      }
    }
    const beside = new Set(this.brackets.flatMap(membersOf));
    const least = Math.min(...this.known.map((probe) => this.miss(probe)));
    // Solved figures that differ only by the rounding of their sums are tied.
    const excess = (probe: KnownProbe): number => {
      const more = this.miss(probe) - least;
      return more > ROUNDING * Math.abs(probe.estimate.value) ? more : 0;
    };
    const [nearest, ...rest] = this.known.toSorted(
      (a, b) =>
        excess(a) - excess(b) ||
        Number(beside.has(b)) - Number(beside.has(a)) ||
        this.tieBreak(a) - this.tieBreak(b) ||
        Number(this.isFlat(a)) - Number(this.isFlat(b)),
    );
    this.nearest = nearest;
    this.rivals = rest.filter(
      (probe) => excess(probe) === 0 || this.missBounds(probe)[0] <= this.missBounds(nearest!)[1] + this.slack,
    );
  }

  /** The settings that may yet turn out to miss the target. */
  toSharpen(): KnownProbe[] {
    return this.brackets.flatMap(({ meeting }) => meeting).filter((probe) => canSharpen(probe) && !this.isFlat(probe));
  }

  /** Those that may be the nearest, and those whose figures are too rough to quote. */
  toSettle({ quotedFights, quotesEnds }: Thoroughness): KnownProbe[] {
    if (!this.nearest) return [];
    // A plateau may be one only for want of fights, so it is skipped only if nothing could be nearer.
    const isOnTarget = this.miss(this.nearest) === 0;
    const rivals = this.rivals.filter((probe) => !(isOnTarget && this.isFlat(probe)));
    const ends = this.brackets.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
    const quoted = [this.nearest, ...(quotesEnds ? ends : [])].filter(({ fights }) => fights < quotedFights);
    const contenders = rivals.length > 0 ? [this.nearest, ...rivals] : [];
    return [...new Set([...quoted, ...contenders])].filter(canSharpen);
  }

  /** New settings, in the gaps that may hide a better one. */
  toTry(): number[] {
    if (this.probes.length >= MOST_PROBES) return [];
    return this.probes.slice(1).flatMap((next, at) => {
      const probe = this.probes[at]!;
      const isPromising =
        isKnown(probe) && isKnown(next)
          ? this.isAcross(probe, next) || this.turnsBack(probe) || this.turnsBack(next)
          : isKnown(probe) || isKnown(next);
      return isPromising ? cuts(probe.index, next.index, SPLIT) : [];
    });
  }

  /** Lower for a setting that is likely to be nearer than another with the same figure. */
  private tieBreak(probe: KnownProbe): number {
    return this.side(probe) * (probe.tieBreaker ?? 0);
  }

  private neighborsOf(probe: KnownProbe): KnownProbe[] {
    const at = this.known.indexOf(probe);
    return [this.known[at - 1], this.known[at + 1]].filter((each) => each !== undefined);
  }

  private side({ estimate }: KnownProbe): number {
    return Number(estimate.low > this.target + this.slack) - Number(estimate.high < this.target - this.slack);
  }

  private miss({ estimate }: KnownProbe): number {
    return Math.abs(estimate.value - this.target);
  }

  private missBounds({ estimate: { low, high } }: KnownProbe): [least: number, most: number] {
    return [Math.max(0, low - this.target, this.target - high), Math.max(high - this.target, this.target - low)];
  }

  /** Whether it gives just what its neighbors do, as where nobody ever dies. The edges of that plateau speak for it. */
  private isFlat(probe: KnownProbe): boolean {
    const { value } = probe.estimate;
    return this.neighborsOf(probe).every(
      ({ estimate }) => Math.abs(estimate.value - value) <= ROUNDING * Math.abs(value),
    );
  }

  private isAcross(a: KnownProbe, b: KnownProbe): boolean {
    if (this.side(a) === this.side(b)) return false;
    const [meets, other] = this.side(a) === 0 ? [a, b] : [b, a];
    const isShort = b.index - a.index <= SPLIT;
    return isShort || this.side(meets) !== 0 || this.miss(other) > CLOSE_MARGINS * marginOf(meets.estimate);
  }

  /** Whether the curve comes towards the target here and then leaves or ends, so that it may come nearer unseen. */
  private turnsBack(probe: KnownProbe): boolean {
    const neighbors = this.neighborsOf(probe);
    return (
      neighbors.every((each) => this.side(each) === this.side(probe) && this.miss(each) >= this.miss(probe)) &&
      neighbors.some((each) => this.missBounds(each)[0] > this.missBounds(probe)[1] + this.slack)
    );
  }
}

/**
 * Finds where a figure meets `target` among `count` ordered settings. It surveys them all, and then looks closer
 * wherever the figure passes the target or turns near it, so it does not need the figure to rise or fall steadily.
 */
export async function search(
  count: number,
  target: number,
  probe: Prober,
  thoroughness = THOROUGH,
): Promise<SearchResult> {
  const probes = new Map<number, Probe>();
  const indexesOf = (some: readonly Probe[]): number[] => some.map(({ index }) => index);
  for (let wanted = survey(count, thoroughness); ; ) {
    for (const each of await probe(wanted)) probes.set(each.index, each);
    const state = new SearchState(probes.values(), target);
    wanted = indexesOf(state.toSharpen());
    if (wanted.length === 0) wanted = state.toTry();
    if (wanted.length === 0) wanted = indexesOf(state.toSettle(thoroughness));
    if (wanted.length === 0) return state;
  }
}
