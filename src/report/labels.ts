/** Names that are true of several cases at once, though their sides or their campaigns differ. */
import type { Cell } from '../fight/cell.js';
import type { Metric } from '../tally/metrics.js';
import { type Case, type Key, ownSide } from './case.js';
import { counted } from './format.js';
import { metricLabel, spanOf } from './words.js';

const MOST_NAMES = 3;
const PLACES = ['first side', 'second side'];

const distinct = <Item>(items: readonly Item[]): Item[] => [...new Set(items)];
const namesOf = (cases: readonly Case[], side: number): string[] =>
  distinct(cases.map(({ sides }) => sides[side]!.name));

/** What the side at a place is called in a heading: `orcs`, `orcs / goblins`. */
export function sideName(cases: readonly Case[], side: number): string {
  const names = namesOf(cases, side);
  return names.length > MOST_NAMES ? PLACES[side]! : names.join(' / ');
}

/** The same for a sentence, which needs one subject. */
export function sideSubject(cases: readonly Case[], side: number): string {
  const names = namesOf(cases, side);
  return names.length > 1 ? PLACES[side]! : names[0]!;
}

/** What a side's fates are counted over: `across 10 encounters`. */
export function termsOf(one: Case, side: number): string {
  const { campaign } = one.cell;
  if (!campaign) return 'in one fight';
  return ownSide(one, side) === 0 ? `across ${counted(campaign.encounters.length, 'encounter')}` : 'in each encounter';
}

/** A sentence that says so for a chart of a campaign. Where the cases differ in it, `rowLabels` does. */
export function termsNote(cases: readonly Case[], side: number): string {
  const terms = distinct(cases.map((one) => termsOf(one, side)));
  return terms.length === 1 && cases[0]!.cell.campaign ? ` Counted ${terms[0]}.` : '';
}

/** Each case's label, with its side's name and its terms where those differ between them. */
export function rowLabels(cases: readonly Case[], side: number): string[] {
  const remarks = [cases.map(({ sides }) => sides[side]!.name), cases.map((one) => termsOf(one, side))].filter(
    (texts) => distinct(texts).length > 1,
  );
  return cases.map(({ label }, at) =>
    remarks.length > 0 ? `${label} (${remarks.map((texts) => texts[at]).join(', ')})` : label,
  );
}

/** The first of some cases to have a metric, which may then speak for it. */
export function ownerOf(cases: readonly Case[], key: Key): { metric: Metric; cell: Cell; one: Case } {
  const one = cases.find((one) => one.metrics.has(key(one)))!;
  return { one, cell: one.cell, metric: one.metrics.get(key(one))! };
}

/** The heading of a metric's column. */
export function headingOf(cases: readonly Case[], key: Key): string {
  const { one, cell, metric } = ownerOf(cases, key);
  const owners = cases.filter((one) => one.metrics.has(key(one)));
  const spans = distinct(owners.map((one) => spanOf(one.metrics.get(key(one))!, one.cell) ?? 'one fight'));
  const name =
    metric.side === undefined
      ? distinct(owners.map(({ cell }) => cell.sides[0].name)).join(' / ')
      : sideName(owners, one.sides.indexOf(cell.sides[metric.side]!));
  return metricLabel(metric, cell, name, owners.some(({ cell }) => cell.campaign) ? spans.join(' or ') : undefined);
}
