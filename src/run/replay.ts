import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Cell } from '../fight/cell.js';
import { FightFault } from '../sampler/fault.js';
import { Sampler } from '../sampler/sampler.js';
import { tellFight } from '../sampler/tell.js';
import type { ToldFight, WatchedLine } from '../sampler/told-fight.js';
import { atPoint } from '../scenario/changes.js';
import { MetricFinder, readFigure } from '../scenario/metric-names.js';
import { Names } from '../scenario/names.js';
import type { Scenario } from '../scenario/scenario.js';
import { typedLeaf } from '../scenario/tree.js';
import type { Tally } from '../tally/tally.js';

export interface ReplayOptions {
  /** The default is the first. */
  readonly variant?: string | undefined;
  /** `PATH=VALUE` for swept paths. The default for each is its first value. */
  readonly at?: readonly string[] | undefined;
  /** The fight's number, from 0. With `find`, where the search starts. */
  readonly fight?: number | undefined;
  /** A metric or event that must occur in the fight, or a comparison such as `rounds >= 10`. */
  readonly find?: string | undefined;
  /** The faces of the dice, in the order in which they are rolled. */
  readonly dice?: readonly number[] | undefined;
  /** Also gives `watched`. */
  readonly watch?: boolean | undefined;
}

export interface Replay extends ToldFight {
  /** The scenario under `variant` and `at`, of which `cell` is one. */
  readonly scenario: Scenario;
  readonly tally: Tally;
  /** With `watch`: each of the lines, with the rules behind it and everyone's state after it. */
  readonly watched?: readonly WatchedLine[];
  /** Why the fight broke off, if it did. The lines go up to that point. */
  readonly fault?: FightFault | undefined;
}

const COMPARISONS: Readonly<Record<string, (figure: number, bound: number) => boolean>> = {
  '>=': (figure, bound) => figure >= bound,
  '<=': (figure, bound) => figure <= bound,
  '>': (figure, bound) => figure > bound,
  '<': (figure, bound) => figure < bound,
  '=': (figure, bound) => figure === bound,
};

/** How far a search goes, unless the scenario runs more fights than this. */
const FIGHTS_SEARCHED = 1_000_000;

/** What is not found in so many fights is rare enough for the optimized build to pay. */
const QUICK_SEARCH = 10_000;

type FightFilter = (figure: (metric: string) => number | null) => boolean;

function testOf(wanted: string, cell: Cell): FightFilter {
  const [, name = wanted, sign, amount] = /^(.*?)([<>]=?|=)=?\s*([-+.\d][.\d\s%]*)$/s.exec(wanted) ?? [];
  const event = new Names(cell.ruleSet.events).find(name);
  const metric = new MetricFinder([cell]).need(typedLeaf('--find', event ? `events.${event}` : name.trim()));
  if (!metric.modeled) refuse(`No fight has ${metric.name}: "${cell.ruleSet.title}" cannot maim.`);
  const bound = amount === undefined ? 0 : readFigure(typedLeaf('--find', amount.trim()), metric);
  // Every quantile of one fight is its own length.
  const own = metric.unit === 'quantile' ? 'rounds' : metric.name;
  return (figureOf) => {
    const figure = figureOf(own);
    return figure !== null && (sign ? COMPARISONS[sign]!(figure, bound) : figure !== 0);
  };
}

/** A fight that breaks the rules ends the search too, and is the one told. */
function findFight({ cells, seed, effort }: Scenario, wanted: string, from: number): number {
  const test = testOf(wanted, cells[0]!);
  const to = Math.min(LIMITS.fights, from + Math.max(FIGHTS_SEARCHED, effort.kind === 'fights' ? effort.fights : 0));
  try {
    const cause = `No fight from ${from} to ${to - 1} of "${cells[0]!.variant}" has ${wanted}.`;
    const mend = `Try another --variant, or search on with --fight ${to}.`;
    const sampler = new Sampler(cells.slice(0, 1), seed);
    const middle = Math.min(to, from + QUICK_SEARCH);
    const early = sampler.find(0, from, middle, test);
    if (early !== undefined) return early;
    sampler.familyOf(0).switchTo('optimized');
    return sampler.find(0, middle, to, test) ?? refuse(cause, undefined, mend);
  } catch (error) {
    if (error instanceof FightFault) return error.fight;
    throw error;
  }
}

/** Narrates one fight: by its number, the first in which something happens, or from scripted dice. */
export function replay(whole: Scenario, { variant, at, fight = 0, find, dice, watch }: ReplayOptions = {}): Replay {
  if (!Number.isInteger(fight) || fight < 0 || fight >= LIMITS.fights) {
    refuse(`There is no fight ${fight}.`, undefined, `Fights are numbered from 0 to ${LIMITS.fights - 1}.`);
  }
  if (find !== undefined && dice) refuse('A fight is either found or scripted, not both.');
  const scenario = atPoint(whole, at, variant === undefined ? {} : { variants: [variant] });
  const cell = scenario.cells[0]!;
  const number = find === undefined ? fight : findFight(scenario, find, fight);
  const told = tellFight(cell, scenario.seed, { fight: number, watch, ...(dice && { dice }) });
  return { ...told, scenario, variant: cell.variant, cell: 0, fight: number };
}
