import { metricsOf, timelineOf } from '../tally/metrics.js';
import { areIdentical } from './changes.js';
import { distributionsOf, lengthsOf } from './distributions.js';
import { basisOf, differenceOf, type Evidence, estimateOf, shareEstimate, timelineEstimate } from './estimates.js';
import { Z95 } from './intervals.js';
import type { CellResult, EncounterResult, Estimate } from './results.js';

function encountersOf({ cell, counts, cutOff }: Evidence): EncounterResult[] {
  return counts.encounters.map(({ survived, maimed }) => ({
    survived: shareEstimate(survived, cutOff),
    // What the rules cannot do is known without any doubt.
    maimed: shareEstimate(maimed, cell.ruleSet.canMaim ? cutOff : 0),
  }));
}

/** Nothing changes after the longest fight. */
function roundByRound(evidence: Evidence): Record<string, Estimate[]> {
  const { cell, counts } = evidence;
  const longest = Math.max(...lengthsOf(counts).keys());
  return Object.fromEntries(
    timelineOf(cell).map((metric) => [
      metric.name,
      counts.timeline
        .get(metric.name)!
        .slice(0, longest + 1)
        .map((moments) => timelineEstimate(evidence, metric, moments)),
    ]),
  );
}

/** Gives equal estimates one object. About half of a cell's repeat another, which counts in a large sweep. */
function pooler(): (estimate: Estimate) => Estimate {
  const seen = new Map<number | null, Estimate>();
  return (estimate) => {
    const earlier = seen.get(estimate.value);
    if (earlier?.low === estimate.low && earlier.high === estimate.high) return earlier;
    seen.set(estimate.value, estimate);
    return estimate;
  };
}

/** `paired` is the first variant at the same sweep point, which may be the cell itself. */
export function cellResultOf(evidence: Evidence, paired: Evidence): CellResult {
  const { cell, counts } = evidence;
  const identical = areIdentical(cell, paired.cell);
  const pooled = pooler();
  const metrics: [string, Estimate][] = [];
  const differences: [string, Estimate][] = [];
  for (const metric of metricsOf(cell)) {
    metrics.push([metric.name, pooled(estimateOf(evidence, metric))]);
    if (metric.unit === 'quantile' || paired.counts.moments.has(metric.name)) {
      differences.push([metric.name, pooled(differenceOf(evidence, paired, metric, Z95, identical))]);
    }
  }
  return {
    variant: cell.variant,
    sweep: cell.sweep,
    ...basisOf(evidence),
    metrics: Object.fromEntries(metrics),
    differences: Object.fromEntries(differences),
    distributions: distributionsOf(cell, counts),
    ...(cell.campaign && { encounters: encountersOf(evidence) }),
    ...(counts.timeline.size > 0 && { timeline: roundByRound(evidence) }),
  };
}
