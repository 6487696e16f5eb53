import { type Span, textOf } from '../base/source.js';
import type { Cell } from '../fight/cell.js';
import { roomFor } from '../fight/holdings.js';
import { seatsFor } from '../fight/stage.js';
import { FATES, knownPort, MOST_WATCHED, namesPort, statePort } from '../fight/watch.js';
import { recordNameOf, type Type } from '../language/check/types.js';
import { slotOf } from '../language/codegen/places.js';
import { RecordStore } from '../language/codegen/records.js';
import { type Field, fieldsOfRecord, inWords } from '../language/definitions.js';
import type { Owner } from '../language/syntax.js';
import { STATUSES } from '../state/combatants.js';
import { Seats } from '../state/seats.js';
import type { Format, Note } from '../state/story.js';
import type { Engine } from './engine.js';
import type { Line, ShownField, WatchedLine, WatchedState } from './told-fight.js';

type ShowValue = (format: Format, value: number) => string;

/** Follows a narrated fight, and keeps for each line the rules behind it and the state after it. */
export class Watcher {
  private readonly watched = new Map<Line, WatchedLine>();
  /** A change is noted before it is made, so a line gets its state when the next note comes. */
  private waiting: { readonly line: Line; readonly at: Span | undefined }[] = [];
  private readonly seats: [number[], number[]] = [[], []];
  private isSeating = true;
  private state: WatchedState = { combatants: [], unshown: 0, sides: [], fields: [] };
  /** For each holder, the last that was made of it, with the numbers that it was made from. */
  private readonly made = new Map<string, { readonly numbers: string; readonly value: unknown }>();
  private readonly fields: readonly Field[];
  /** By kind, laid out as in the build. */
  private readonly stores: ReadonlyMap<string, RecordStore>;

  constructor(
    private readonly cell: Cell,
    private readonly engine: Engine,
    private readonly show: ShowValue,
  ) {
    this.fields = cell.ruleSet.definitions.fields.filter(({ isTold, partOf }) => isTold && !partOf?.isDeck);
    const [seats, room] = [new Seats(seatsFor([cell], true)), roomFor([cell], true)];
    this.stores = new Map(cell.ruleSet.definitions.records.map((kind) => [kind, new RecordStore(kind, seats, room)]));
  }

  /** Told of each note before any line is made of it. */
  note({ kind }: Note, [squad, start, end]: readonly number[]): void {
    if (kind === 'seated') this.isSeating = false;
    this.settle();
    if (kind === 'encounter') [this.isSeating, this.seats[1]] = [true, []];
    if (kind !== 'seat') return;
    const side = squad! < this.cell.sides[0].squads.length ? 0 : 1;
    for (let seat = start!; seat < end!; seat++) this.seats[side].push(seat);
  }

  line(line: Line, at: Span | undefined): void {
    this.waiting.push({ line, at });
  }

  /** A remark, or a line of a set-up that never ended, has the state of the line before. */
  report(lines: readonly Line[]): WatchedLine[] {
    this.settle();
    let state: WatchedState | undefined;
    return lines.map((line) => {
      const watched = this.watched.get(line) ?? { ...line, state: state ?? this.state };
      state = watched.state;
      return watched;
    });
  }

  private settle(): void {
    if (this.isSeating || this.waiting.length === 0) return;
    this.state = this.read();
    for (const { line, at } of this.waiting) this.watched.set(line, { ...line, ...(at && { at }), state: this.state });
    this.waiting = [];
  }

  private shared<T>(holder: string, from: readonly unknown[], make: () => T): T {
    const numbers = from.join();
    if (this.made.get(holder)?.numbers !== numbers) this.made.set(holder, { numbers, value: make() });
    return this.made.get(holder)!.value as T;
  }

  /** Null for a live stat whose formula could not be worked out. */
  private valuesOf(field: Field, holder: number): (number | null)[] {
    if (field.timing === 'live' && !this.engine.port(knownPort(field))[holder]) return [null];
    const table = this.engine.port(statePort(field));
    if (field.cards) return [table[slotOf(field, holder, field.cards.length - 1) as number]!];
    return (field.index ?? [0]).map((_, place) => table[slotOf(field, holder, place) as number]!);
  }

  private shownFields(field: Field, values: readonly (number | null)[]): ShownField[] {
    const { type } = this.cell.ruleSet.typed.fields.get(field)!;
    return values.map((value, place) => ({
      name: inWords(field.index ? `${field.name} (${field.index[place]})` : field.name),
      role: field.role,
      value: value === null ? `= ${textOf(field.initial!.at)}` : this.text(type, value),
    }));
  }

  /** The value of a list, a deck or a pool is how many it holds. */
  private text(type: Type, value: number): string {
    if (type.kind === 'record') return value < 0 ? 'nothing' : this.nameOf(recordNameOf(type)!, value);
    const unit = { list: 'held', deck: 'left', pool: 'dice' }[type.kind as string];
    return unit ? `${value} ${unit}` : this.show(type.kind as Format, value);
  }

  private nameOf(kind: string, record: number): string {
    return this.cell.ruleSet.recordNames.get(kind)![this.engine.port(namesPort(kind))[record]!]!;
  }

  /** The stats and tracks of the records in a stat or an option, each named after its record. */
  private inRecords(field: Field, holder: number): ShownField[] {
    if (!field.holds || field.role === 'track') return [];
    const { name: kind, isList } = field.holds;
    const value = this.valuesOf(field, holder)[0]!;
    const at = (_: unknown, place: number): number => this.stores.get(kind)!.at(field, holder, place) as number;
    const records = isList ? Array.from({ length: value }, at) : value < 0 ? [] : [value];
    const parts = fieldsOfRecord(this.cell.ruleSet.definitions, kind).filter(({ timing }) => timing !== 'live');
    return records.flatMap((record, place) => {
      const names = records.map((one) => this.nameOf(kind, one));
      const isTwin = names.indexOf(names[place]!) < place;
      const lead = isTwin ? `${names[place]} (${place + 1})` : names[place];
      const shown = parts.flatMap((part) => this.shownFields(part, this.valuesOf(part, record)));
      return shown.map((one) => ({ ...one, name: `${lead}: ${one.name}` }));
    });
  }

  /** `more` are other numbers that `make` depends on. */
  private holder<T>(owner: Owner, holder: number, more: readonly unknown[], make: (fields: ShownField[]) => T): T {
    const fields = this.fields.filter((field) => field.owner === owner);
    const values = fields.map((field) => this.valuesOf(field, holder));
    const held = fields.map((field) => this.inRecords(field, holder));
    return this.shared(`${owner} ${holder}`, [values, more, held.flat().map(({ value }) => value)], () =>
      make(fields.flatMap((field, place) => [...this.shownFields(field, values[place]!), ...held[place]!])),
    );
  }

  private read(): WatchedState {
    const { cell, engine, seats } = this;
    const combatants = cell.sides.flatMap(({ name: side }, place) =>
      seats[place]!.slice(0, MOST_WATCHED).map((seat) => {
        const name = this.show('combatant', seat);
        const status = STATUSES[engine.port(statePort('status'))[seat]!] ?? 'waiting';
        const fates = FATES.filter((fate) => engine.port(statePort(fate))[seat]);
        return this.holder('combatant', seat, [name, status, fates], (fields) => ({
          name,
          side,
          status,
          fates,
          fields,
        }));
      }),
    );
    const sides = cell.sides.map(({ name }, side) => this.holder('side', side, [], (fields) => ({ name, fields })));
    const fields = this.holder('fight', 0, [], (own) => own);
    const last = this.state;
    const isSame = <T>(a: readonly T[], b: readonly T[]): boolean =>
      a.length === b.length && a.every((one, place) => one === b[place]);
    const unshown = seats[0].length + seats[1].length - combatants.length;
    if (
      isSame(combatants, last.combatants) &&
      isSame(sides, last.sides) &&
      fields === last.fields &&
      unshown === last.unshown
    )
      return last;
    return { combatants, unshown, sides, fields };
  }
}
