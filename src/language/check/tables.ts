import type { Diagnostic } from '../../base/diagnostics.js';
import type { Span } from '../../base/source.js';
import { suggest } from '../../base/suggest.js';
import { distributionOf } from '../../dice/distribution.js';
import { DiceError } from '../../dice/error.js';
import type { Dice } from '../../dice/notation.js';
import type { RowLabel, StatementOf } from '../syntax.js';
import { expression } from './expressions.js';
import { diceOf } from './notation.js';
import type { Scope } from './scope.js';
import { body } from './statements.js';
import type { StatementForm, Typed } from './typed.js';
import { describe, fitsAnywhere } from './types.js';

type TableNode = StatementOf<'table'>;
type Numbers = Extract<RowLabel, { kind: 'numbers' }>;
type Flaw = Diagnostic & { readonly at: Span };

const ADD_A_ROW = 'Add one, or end with a row "else:".';

/** Dice that reach further than this are taken to roll every number on the way. */
const WIDEST_SEARCHED = 1000;

/** Whether the dice never land in a stretch, as a d66 never does in 17..20. */
function skips(dice: Dice, lowest: number, highest: number): boolean {
  if (dice.highest - dice.lowest > WIDEST_SEARCHED) return false;
  try {
    return distributionOf(dice).outcomes.every(({ value }) => value < lowest || value >= highest + 1);
  } catch (error) {
    if (error instanceof DiceError) return false;
    throw error;
  }
}

function stretch(lowest: number, highest: number): string {
  if (lowest === highest) return String(lowest);
  return lowest === -Infinity ? `${highest} or less` : highest === Infinity ? `${lowest}+` : `${lowest}..${highest}`;
}

function* flawsInNumbers(node: TableNode, labels: readonly RowLabel[], hasElse: boolean): Generator<Flaw> {
  const rows: Numbers[] = [];
  for (const label of labels) {
    const { at } = label;
    if (label.kind !== 'numbers') {
      const cause = 'This table is over a number, so its rows must be numbers.';
      return yield { cause, at, mend: 'For all the rest, write "else:".' };
    }
    const { lowest, highest } = label;
    if (Math.floor(lowest) !== lowest || Math.floor(highest) !== highest) {
      yield { cause: 'A table rounds its number down, so its rows are whole numbers.', at };
    }
    if (lowest > highest) yield { cause: 'This range runs backward.', at, mend: `Write ${highest}..${lowest}.` };
    rows.push(label);
  }
  const roll = diceOf(node.value);
  const gap = (lowest: number, highest: number, at: Span): Flaw[] =>
    lowest > highest || hasElse || (roll && skips(roll, lowest, highest))
      ? []
      : [{ cause: `This table has no row for ${stretch(lowest, highest)}.`, at, mend: ADD_A_ROW }];
  rows.sort((a, b) => a.lowest - b.lowest || 0);
  for (const [place, { lowest, highest, at }] of rows.slice(1).entries()) {
    const before = rows[place]!.highest;
    if (lowest <= before) yield { cause: `Two rows cover ${stretch(lowest, Math.min(before, highest))}.`, at };
    yield* gap(before + 1, lowest - 1, at);
  }
  const [first, last] = [rows[0]?.lowest ?? Infinity, rows.at(-1)?.highest ?? -Infinity];
  if (roll && first > -Infinity) yield* gap(Math.floor(roll.lowest), first - 1, node.at);
  if (roll && last < Infinity) yield* gap(last + 1, Math.floor(roll.highest), node.at);
}

/** `names` are the choices that can come up, and `known` those that a row may name. */
function* flawsInChoices(
  node: TableNode,
  labels: readonly RowLabel[],
  hasElse: boolean,
  names: readonly string[],
  known: readonly string[],
): Generator<Flaw> {
  const seen = new Set<string>();
  for (const label of labels) {
    const { at } = label;
    if (label.kind !== 'choice')
      return yield { cause: 'This table is over a choice, so its rows must be choices.', at };
    const { name } = label;
    if (!known.includes(name))
      yield { cause: `"${name}" is not one of the choices here.`, at, mend: suggest(name, names) };
    if (seen.has(name)) yield { cause: `Two rows cover ${name}.`, at };
    seen.add(name);
  }
  const missing = names.filter((name) => !seen.has(name));
  if (missing.length > 0 && !hasElse) {
    yield { cause: `This table has no row for ${missing.join(', ')}.`, at: node.at, mend: ADD_A_ROW };
  }
}

function* flawsIn(scope: Scope, node: TableNode, { type }: Typed): Generator<Flaw> {
  const all = node.rows.flatMap((row) => row.labels);
  const labels = all.filter(({ kind }) => kind !== 'else');
  const hasElse = labels.length < all.length;
  const early = all.slice(0, -1).find(({ kind }) => kind === 'else');
  if (early) yield { cause: '"else" must be the last row.', at: early.at };
  if (all.length === 0) yield { cause: 'This table has no rows.', at: node.at };
  if (type.kind === 'choice') {
    // An argument may be narrower at this call than at others.
    const isField = node.value.kind === 'member' || node.value.kind === 'index';
    yield* flawsInChoices(node, labels, hasElse, type.names, isField ? type.names : scope.definitions.choices);
  } else if (type.kind === 'flag') {
    const cause = `A table is over a number or a choice, but this is ${describe(type)}.`;
    yield { cause, at: node.at, mend: 'Use "if" and "else".' };
  } else if (!fitsAnywhere(type)) yield* flawsInNumbers(node, labels, hasElse);
}

/** Whether a sound table has a row for every value. Over a number that is not plain dice, its ends must be open. */
function isExhaustive(node: TableNode, { type }: Typed): boolean {
  const labels = node.rows.flatMap((row) => row.labels);
  const reaches = (end: number): boolean =>
    labels.some(
      (label) => label.kind === 'else' || (label.kind === 'numbers' && [label.lowest, label.highest].includes(end)),
    );
  return type.kind !== 'number' || diceOf(node.value) !== undefined || (reaches(-Infinity) && reaches(Infinity));
}

export function table(scope: Scope, node: TableNode): StatementForm {
  const { unit } = scope;
  const given = expression(scope, node.value);
  const value = given.type.kind === 'choice' || given.type.kind === 'flag' ? given : scope.expect(given, 'number');
  // One flaw makes others, so only the first is told.
  const [flaw] = flawsIn(scope, node, value);
  if (flaw) scope.mistake(flaw.cause, flaw.at, flaw.mend);
  const { reachable } = unit;
  let goesOn = false;
  const rows = node.rows.map(({ labels, body: statements }) => {
    unit.reachable = reachable;
    const row = { labels, body: body(scope, statements) };
    goesOn ||= unit.reachable;
    return row;
  });
  unit.reachable = goesOn;
  return { kind: 'table', value, rows, exhaustive: isExhaustive(node, value) };
}
