import type { RuleSet } from '../language/rule-set.js';
import { type Cell, hasEntrances } from './cell.js';

/** A cell's family, and its place among that family's cells. */
export interface Membership<Family> {
  readonly family: Family;
  readonly place: number;
}

/** Cells with the same kind can share a program, if they share a rule set. */
export const kindOf = (cell: Cell): string =>
  [
    cell.initiative,
    ...cell.sides.map(({ squads }) => squads.length),
    cell.campaign !== undefined,
    hasEntrances(cell),
    cell.questions?.key,
  ].join(' ');

/** Sorts cells into families that can share a program: one rule set, and one key. `found` makes an empty one. */
export function familiesOf<Family extends { readonly cells: Cell[] }>(
  cells: readonly Cell[],
  keyOf: (cell: Cell) => string,
  found: () => Family,
): Membership<Family>[] {
  const families = new Map<RuleSet, Map<string, Family>>();
  return cells.map((cell) => {
    const [byKey, key] = [families.get(cell.ruleSet) ?? new Map<string, Family>(), keyOf(cell)];
    const family = byKey.get(key) ?? found();
    families.set(cell.ruleSet, byKey.set(key, family));
    return { family, place: family.cells.push(cell) - 1 };
  });
}
