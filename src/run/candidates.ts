import type { Evidence } from '../analysis/estimates.js';
import { evidenceOf, solvedEvidence } from '../analysis/results-of.js';
import type { Cell } from '../fight/cell.js';
import { FightFault } from '../sampler/fault.js';
import { withReplayCommand } from '../scenario/commands.js';
import type { Scenario } from '../scenario/scenario.js';
import { addTallies, type Tally } from '../tally/tally.js';
import type { Runner } from './runner.js';
import type { Job } from './task.js';

/** One setting of one search, with the fights that it has had. */
export interface Candidate {
  readonly search: number;
  readonly index: number;
  cell?: Cell;
  /** Its place in the job. */
  place?: number;
  tally?: Tally;
  evidence?: Evidence;
}

export interface CandidateSource {
  readonly seed: string;
  /** A candidate's first fights, and the most that it gets. With a most of 0 it is solved. */
  readonly first: number;
  readonly most: number;
  cellsOf(candidates: readonly Candidate[]): Cell[];
  /** A scenario of just its cell, for the command that replays a fault. */
  scenarioOf(candidate: Candidate): Scenario;
}

const GROWTH = 4;

interface Request {
  readonly chosen: readonly Candidate[];
  resolve(): void;
  reject(error: unknown): void;
}

/** The settings that some searches have tried. Their fights are run together, so that they share builds and workers. */
export class Candidates {
  private readonly known = new Map<string, Candidate>();
  private readonly inJob: Candidate[] = [];
  private job: Job;
  private waiting: Request[] = [];
  private searching = 0;

  constructor(
    private readonly source: CandidateSource,
    private readonly runner: Runner,
  ) {
    this.job = { cells: [], seed: source.seed };
  }

  at(search: number, index: number): Candidate {
    const key = `${search} ${index}`;
    if (!this.known.has(key)) this.known.set(key, { search, index });
    return this.known.get(key)!;
  }

  /** Runs searches side by side. Each may wait for nothing but `advance`. */
  together<T>(searches: readonly (() => Promise<T>)[]): Promise<T[]> {
    this.searching = searches.length;
    return Promise.all(
      searches.map(async (search) => {
        const found = await search();
        this.searching--;
        this.serveIfAllWait();
        return found;
      }),
    );
  }

  /** Gives each its first fights, or its next. */
  advance(chosen: readonly Candidate[]): Promise<void> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ chosen, resolve, reject });
      this.serveIfAllWait();
    });
  }

  private serveIfAllWait(): void {
    const { waiting } = this;
    if (waiting.length === 0 || waiting.length < this.searching) return;
    // New cells make a new job, which is optimized afresh. So they wait until the old job has nothing left to do.
    const ready = waiting.filter(({ chosen }) => chosen.every(({ cell }) => cell));
    const served = new Set(ready.length > 0 ? ready : waiting);
    this.waiting = waiting.filter((request) => !served.has(request));
    this.serve([...served].flatMap(({ chosen }) => chosen)).then(
      () => {
        for (const { resolve } of served) resolve();
      },
      (error: unknown) => {
        for (const { reject } of waiting) reject(error);
      },
    );
  }

  private async serve(chosen: readonly Candidate[]): Promise<void> {
    const fresh = chosen.filter(({ cell }) => !cell);
    if (fresh.length > 0) {
      for (const [at, cell] of this.source.cellsOf(fresh).entries())
        Object.assign(fresh[at]!, { cell, place: this.inJob.push(fresh[at]!) - 1 });
      this.job = { ...this.job, cells: this.inJob.map(({ cell }) => cell!) };
    }
    await (this.source.most === 0 ? this.solve(chosen) : this.sample(chosen));
  }

  private async solve(chosen: readonly Candidate[]): Promise<void> {
    const solutions = await this.runner.solve(chosen.map(({ cell }) => cell!));
    for (const [at, candidate] of chosen.entries())
      candidate.evidence = solvedEvidence(candidate.cell!, solutions[at]!);
  }

  private async sample(chosen: readonly Candidate[]): Promise<void> {
    const { source } = this;
    const batches = chosen.map(({ place, tally }) => {
      const from = tally?.fights ?? 0;
      return { group: [place!], from, to: Math.min(source.most, from * GROWTH || source.first) };
    });
    const sampled = await this.runner.sample(this.job, batches).catch((error: unknown) => {
      throw error instanceof FightFault
        ? withReplayCommand(error, source.scenarioOf(this.inJob[error.cell]!), 0)
        : error;
    });
    for (const [at, candidate] of chosen.entries()) {
      const more = sampled[at]![0]!;
      candidate.tally = candidate.tally ? addTallies(candidate.tally, more) : more;
      candidate.evidence = evidenceOf(candidate.cell!, candidate.cell!, candidate.tally);
    }
  }
}
