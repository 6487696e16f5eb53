/** All that differs between the cells of a family, as rows of numbers for a program's ports. */
import type { Dice } from '../dice/notation.js';
import { asWritten, type Field, fieldsOfRecord, isHidden, recordIn } from '../language/definitions.js';
import type { RecordValue, Value } from '../language/rule-set.js';
import { CALLED } from '../state/arrivals.js';
import { DiceBook } from '../state/dice-book.js';
import { type Cell, countsOfSide, type Entrance, entrancesOfSide, hasEntrances } from './cell.js';
import { holdersOf, listsOf } from './holdings.js';

type InputRows = readonly (readonly number[])[];

export interface Inputs {
  /** By port: a row for each cell, or one for all. */
  readonly rows: ReadonlyMap<string, InputRows>;
  readonly book: DiceBook;
}

/** A stat, an option or a count has two ports: its values, and for each the dice to roll in its place, or one of these. */
const AS_GIVEN = -1;
export const BY_FORMULA = -2;

export const portOf = ({ role, name }: Field): string => `${role} ${name}`;
/** A field that is given records has a port with how many each squad has, and these with where they start and what they are. */
export const startPortOf = (holder: Field): string => `${portOf(holder)} start`;
export const namePortOf = (holder: Field): string => `${portOf(holder)} names`;
export const fieldPortOf = (holder: Field, { name }: Field): string => `${portOf(holder)}: ${name}`;
export const dicePortOf = (port: string): string => `${port} dice`;

function flatDice(value: number): Dice {
  return { text: String(value), notation: { kind: 'number', value }, lowest: value, highest: value };
}

const areAlike = (rows: InputRows): boolean =>
  rows.every((row) => row.every((value, slot) => value === rows[0]![slot]));

/** The cells must be of one family. */
export function inputsOf(cells: readonly Cell[]): Inputs {
  const { definitions, typed, recordNames } = cells[0]!.ruleSet;
  const book = new DiceBook(typed.dice);
  const rows = new Map<string, InputRows>();
  const put = (port: string, all: InputRows): unknown => rows.set(port, areAlike(all) ? all.slice(0, 1) : all);

  /** Each cell's row is made of the `parts` in turn. */
  function putValues(
    port: string,
    holdsDice: boolean,
    parts: readonly ((cell: Cell) => (Value | undefined)[])[],
  ): void {
    const [values, dice] = [cells.map((): number[] => []), cells.map((): number[] => [])];
    for (const [place, part] of parts.entries()) {
      const encode = (value: Value | undefined): [value: number, dice: number] => {
        if (value === undefined) return [0, BY_FORMULA];
        if (typeof value === 'string') return [definitions.choices.indexOf(value), AS_GIVEN];
        if (typeof value !== 'object' && !holdsDice) return [Number(value), AS_GIVEN];
        const entry = book.enter(typeof value === 'object' ? value : flatDice(Number(value)), `${port} ${place}`);
        return holdsDice ? [entry, AS_GIVEN] : [0, entry];
      };
      for (const [index, cell] of cells.entries()) {
        for (const [value, way] of part(cell).map(encode)) {
          values[index]!.push(value);
          dice[index]!.push(way);
        }
      }
    }
    put(port, values);
    put(dicePortOf(port), dice);
  }

  /** A scenario gives a choice as it was written, though its name may be hidden. */
  function given(field: Field, values: ReadonlyMap<string, Value>): Value | undefined {
    const [{ type }, value] = [typed.fields.get(field)!, values.get(field.name)];
    return (type.kind === 'choice' && type.names.find((name) => asWritten(name) === value)) || value;
  }

  const isSet = ({ role, name }: Field): boolean => role !== 'track' && !isHidden(name);
  const settings = definitions.fields.filter((field) => isSet(field) && !field.holds && !recordIn(field.owner));
  for (const field of settings.toSorted((a, b) => Number(b.holdsDice) - Number(a.holdsDice))) {
    const ofSide = (side: number) => (cell: Cell) => cell.sides[side]!.squads.map(({ stats }) => given(field, stats));
    const parts = field.role === 'stat' ? [0, 1].map(ofSide) : [(cell: Cell) => [given(field, cell.options)]];
    putValues(portOf(field), field.holdsDice, parts);
  }

  /** Each side's records are as many in every cell, by repeating one, which leaves the ranges of their values as they are. */
  function putRecords(holder: Field): void {
    const kind = holder.holds!.name;
    const sides = holder.role === 'stat' ? [0, 1] : [0];
    const parts = sides.map((side) => {
      const all = new Map(cells.map((cell) => [cell, listsOf(cell, holder, side).flat()]));
      const longest = [...all.values()].reduce((a, b) => (b.length > a.length ? b : a));
      return (cell: Cell): RecordValue[] => longest.map((_, place) => all.get(cell)![place] ?? longest[0]!);
    });
    const startsOf = (cell: Cell, side: number): number[] => {
      let next = side * parts[0]!(cell).length;
      return listsOf(cell, holder, side).map(({ length }) => {
        next += length;
        return next - length;
      });
    };
    const names = new Map(recordNames.get(kind)?.map((name, place) => [name, place]));
    put(
      portOf(holder),
      cells.map((cell) => sides.flatMap((side) => listsOf(cell, holder, side).map(({ length }) => length))),
    );
    put(
      startPortOf(holder),
      cells.map((cell) => sides.flatMap((side) => startsOf(cell, side))),
    );
    put(
      namePortOf(holder),
      cells.map((cell) => parts.flatMap((part) => part(cell).map(({ name }) => names.get(name)!))),
    );
    for (const field of fieldsOfRecord(definitions, kind).filter(isSet)) {
      const values = parts.map((part) => (cell: Cell) => part(cell).map(({ stats }) => given(field, stats)));
      putValues(fieldPortOf(holder, field), field.holdsDice, values);
    }
  }

  for (const holder of holdersOf(cells[0]!)) putRecords(holder);
  const encounters = Math.max(1, mostEncounters(cells));
  const padded = <Item>(lists: readonly (readonly Item[])[]): Item[] =>
    Array.from({ length: encounters }, (_, encounter) => lists[encounter] ?? lists[0]!).flat();
  putValues('counts 0', false, [(cell) => countsOfSide(cell, 0).flat()]);
  putValues('counts 1', false, [(cell) => padded(countsOfSide(cell, 1))]);
  const putEach = (port: string, rowOf: (cell: Cell) => number[]): unknown => put(port, cells.map(rowOf));
  for (const side of hasEntrances(cells[0]!) ? [0, 1] : []) {
    const entrances = (cell: Cell) => (side === 1 ? padded(entrancesOfSide(cell, 1)) : entrancesOfSide(cell, 0).flat());
    const roundOf = ({ arrives }: Pick<Entrance, 'arrives'> = { arrives: 0 }) =>
      arrives === 'called' ? CALLED : arrives;
    putValues(`arrives ${side}`, false, [(cell) => entrances(cell).map(roundOf)]);
    putEach(`counted ${side}`, (cell) => entrances(cell).map((entrance) => Number(entrance?.counted ?? true)));
  }
  putEach('max rounds', ({ maxRounds }) => [maxRounds]);
  if (cells[0]!.campaign) {
    putEach('squad order', ({ campaign }) => padded(campaign!.orders));
    putEach('encounters', ({ campaign }) => [campaign!.encounters.length]);
    putEach('rest days', ({ campaign }) => [campaign!.restDays]);
  }
  for (const [port, row] of book.rows()) put(port, [row]);
  return { rows, book };
}

export const mostEncounters = (cells: readonly Cell[]): number =>
  cells.reduce((most, { campaign }) => Math.max(most, campaign?.encounters.length ?? 0), 0);
