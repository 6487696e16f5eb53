import { LIMITS } from '../base/limits.js';
import type { Cell } from '../fight/cell.js';
import { OUTCOMES } from '../fight/recorder.js';
import type { Counts, Histogram, Moments, PairedMoments } from './counts.js';
import { Layout } from './layout.js';
import { metricsOf } from './metrics.js';
import { VALUE_SCALE } from './registry.js';
import { type Tally, TOTALS_PER_RATIO } from './tally.js';

function histogramOf(pairs: readonly number[]): Histogram {
  const histogram = new Map<number, number>();
  for (let place = 0; place < pairs.length; place += 2) histogram.set(pairs[place]! / VALUE_SCALE, pairs[place + 1]!);
  return histogram;
}

/** The part of a tally that figures come from. The exact solver's has one fight, and chances in place of counts. */
export type Sums = Pick<Tally, 'fights' | 'totals' | 'histograms'>;

/** What a cell's tally stands for. `pairedCell` is the first of the group that it was sampled in. */
export function countsOf(cell: Cell, pairedCell: Cell, tally: Sums): Counts {
  const encounters = cell.campaign?.encounters.length ?? 0;
  const layout = new Layout(cell, encounters);
  const metrics = metricsOf(cell);
  const shared = new Set((pairedCell === cell ? metrics : metricsOf(pairedCell)).map(({ name }) => name));
  const { measures = [], timeline = [] } = cell.questions ?? {};
  // A variant may have put another formula under a measure's name.
  const pairedUnits = new Map(pairedCell.questions?.measures.map(({ name, scale }) => [`measures.${name}`, scale]));
  const moments = new Map<string, Moments>();
  const paired = new Map<string, PairedMoments>();
  const unnamed: Moments[] = [];
  for (const [place, { name, unit }] of layout.ratiosOf(cell).entries()) {
    const total = (field: number): number => Number(tally.totals[place * TOTALS_PER_RATIO + field]);
    const own = { x: total(0) / unit, n: total(1), xx: total(2) / unit ** 2, xn: total(3) / unit, nn: total(4) };
    if (name === undefined) unnamed.push(own);
    else moments.set(name, own);
    if (name === undefined || !shared.has(name)) continue;
    const other = pairedUnits.get(name) ?? unit;
    paired.set(name, { xx: total(5) / (unit * other), xn: total(6) / unit, nx: total(7) / other, nn: total(8) });
  }
  const histogram = (place: number): Histogram => histogramOf(tally.histograms[place]!);
  const rounds = LIMITS.timelineRounds + 1;
  const values = metrics.filter(({ scope }) => scope === 'value');
  return {
    fights: tally.fights,
    moments,
    paired,
    rounds: OUTCOMES.map((_, outcome) => histogram(layout.roundsHistogram + outcome)),
    sides: [0, 1].map((side) => ({
      dead: histogram(layout.sideHistogram('dead') + side),
      maimed: histogram(layout.sideHistogram('maimed') + side),
      fallen: histogram(layout.sideHistogram('fallen') + side),
      members: unnamed[side]!.x,
    })),
    values: new Map(
      values.map((metric) => [metric.name, histogram(layout.firstValueHistogram + layout.placeOfValue(metric))]),
    ),
    measures: new Map(
      measures.flatMap(({ name, isShare }, place) =>
        isShare ? [] : [[`measures.${name}`, histogram(layout.measureHistogram(place))]],
      ),
    ),
    timeline: new Map(
      timeline.map((name, series) => [name, unnamed.slice(2 + 2 * encounters + series * rounds).slice(0, rounds)]),
    ),
    encounters: Array.from({ length: encounters }, (_, place) => ({
      survived: unnamed[2 + 2 * place]!,
      maimed: unnamed[3 + 2 * place]!,
    })),
  };
}
