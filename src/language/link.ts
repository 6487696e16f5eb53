import { type Mistakes, positionOf, refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { nearest, suggest } from '../base/suggest.js';
import { STATUSES } from '../state/combatants.js';
import {
  areNumbers,
  type Definitions,
  type Field,
  type FieldOwner,
  type Hook,
  isOfCombatants,
  keyOf,
  MOMENTS,
  nameFor,
  nameForCard,
  ownerFor,
  type PartOf,
  type Rule,
  recordIn,
} from './definitions.js';
import { inOrderOfNeed } from './field-order.js';
import type { RulesFile } from './gather.js';
import { partsAmong } from './hiding.js';
import { keysOf, valuesFor } from './indexes.js';
import { PROPERTIES } from './properties.js';
import type {
  DeckDeclaration,
  Declaration,
  FieldDeclaration,
  Name,
  Owner,
  RecordDeclaration,
  Reported,
} from './syntax.js';

/** The names that each owner has without any declaration. */
export const BUILT_IN: Readonly<Record<Owner, readonly string[]>> = {
  combatant: [...PROPERTIES.combatant.keys()],
  side: [...PROPERTIES.side.keys()],
  fight: [...PROPERTIES.fight.keys(), 'nobody', 'everyone', 'true', 'false'],
};

/** A field as it is declared, or as an indexed declaration, a record or a deck implies it. */
interface ImpliedField extends Omit<FieldDeclaration, 'owner'> {
  readonly owner: FieldOwner;
  readonly partOf?: PartOf;
  readonly cards?: readonly string[];
}

/** Lets later declarations replace earlier ones. */
class Linker {
  readonly fields = new Map<string, Field>();
  readonly sets = new Map<string, readonly string[]>();
  readonly choices = new Set<string>(STATUSES);
  readonly rules = new Map<string, Rule>();
  readonly hooks: Hook[] = [];
  readonly reported = new Map<string, Reported>();
  readonly records = new Map<string, Name>();
  private readonly setNames = new Map<string, Name>();

  take(declaration: Declaration, file: RulesFile): void {
    if (declaration.kind === 'field') this.field(this.withHolds(this.withWhole(declaration, file)), file);
    if (declaration.kind === 'record') this.record(declaration, file);
    if (declaration.kind === 'deck') this.deck(declaration, file);
    if (declaration.kind === 'moment') this.hook(declaration);
    if (declaration.kind === 'report') for (const name of declaration.names) this.reported.set(name.name, name);
    if (declaration.kind === 'rule') {
      const original = this.rules.get(declaration.name);
      this.rules.set(declaration.name, { ...declaration, original: replaced(declaration, original) });
    }
  }

  set(declaration: Extract<Declaration, { kind: 'choices' }>): void {
    replaced(declaration, this.setNames.get(declaration.name));
    this.setNames.set(declaration.name, declaration);
    this.sets.set(declaration.name, this.expand(declaration.choices));
  }

  /** A record that is declared again keeps the fields that it had. */
  private record({ name, fields, at }: RecordDeclaration, file: RulesFile): void {
    if (this.setNames.get(name)?.at.source === at.source) {
      refuse(`"${name}" is also a set of choices.`, at, 'Give this record another name.');
    }
    for (const field of fields) {
      const declaration = this.withHolds(this.withWhole(field, file));
      if (field.owner !== 'combatant') {
        refuse('A record holds stats, dice and tracks of its own.', field.at, 'Move this line out of the record.');
      }
      if (declaration.holds && field.role === 'stat') {
        refuse('A stat of a record cannot hold other records.', field.at, 'Give the list to the combatant.');
      }
      if (field.name === 'like') refuse('"like" is how a scenario copies a record.', field.at, 'Choose another name.');
      this.field({ ...declaration, owner: ownerFor(name) }, file);
    }
  }

  private cardsOf({ name, set, cards, at }: DeckDeclaration): readonly string[] {
    if (set) return this.keysIn(set);
    if (!cards)
      refuse('This deck has no cards.', at, `Write: deck ${name} = 1..54, or deck ${name} = { miss: 2, hit: 3 }`);
    const labels = cards.entries.flatMap((entry) => entry.labels!);
    const odd = labels.find(({ kind }) => kind === 'else' || kind !== labels[0]!.kind);
    if (odd) refuse("A deck's cards are all numbers, or all choices.", odd.at);
    const kinds = [...new Set(labels.flatMap(keysOf))];
    if (kinds.length > LIMITS.numbered) refuse(`A deck has at most ${LIMITS.numbered} kinds of card.`, at);
    return areNumbers(kinds) ? kinds : this.expand(labels.filter((label) => label.kind === 'choice'));
  }

  private deck(declaration: DeckDeclaration, file: RulesFile): void {
    const { name, owner, lasting, description, at } = declaration;
    const keys = this.cardsOf(declaration);
    const counts = declaration.cards && valuesFor(keys, declaration.cards);
    const none = { index: null, holds: null, choices: null, bounds: null, timing: null, initial: null, expiry: null };
    const plain = {
      kind: 'field',
      ...none,
      holdsDice: false,
      whole: false,
      lasting: false,
      description,
      mark: declaration.mark,
      at,
    } as const;
    const setBy =
      owner === 'combatant' ? ({ role: 'stat', owner } as const) : ({ role: 'option', owner: 'fight' } as const);
    this.field({ ...plain, name, role: 'track', owner, lasting, cards: keys }, file);
    for (const [key, { partOf, owner: its, at: where }] of this.fields) {
      if (partOf?.isDeck && partOf.name === name && its === setBy.owner && where.source !== at.source)
        this.fields.delete(key);
    }
    for (const [place, key] of keys.entries()) {
      const count = { whole: true, bounds: { lowest: 0, highest: LIMITS.cards }, timing: 'starting' } as const;
      const initial = counts?.[place] ?? { kind: 'number', value: 1, at };
      const partOf = { name, key, keys, isDeck: true };
      this.field({ ...plain, ...setBy, ...count, name: nameForCard(name, key), initial, partOf }, file);
    }
  }

  private keysIn(index: NonNullable<FieldDeclaration['index']>): readonly string[] {
    if ('kind' in index) {
      const keys = keysOf(index);
      if (keys.length === 1) refuse('This is one number, and not a range.', index.at, `Write 1..${keys[0]}.`);
      return Number(keys[0]) < 0 ? refuse('Numbering starts at 0 or above.', index.at) : keys;
    }
    const { name, at } = index;
    return this.sets.get(name) ?? refuse(`No set of choices is called "${name}".`, at, suggest(name, this.sets.keys()));
  }

  /** A lone name after the colon may be a kind of record. A set of that name hides it, but not in the record's own file. */
  private withHolds<T extends ImpliedField>(declaration: T): T {
    const [first, second] = declaration.choices ?? [];
    const record = first && !second ? this.records.get(first.name) : undefined;
    const isRecord = record && (!this.sets.has(record.name) || record.at.source === declaration.at.source);
    return isRecord ? { ...declaration, choices: null, holds: { ...first!, isList: false } } : declaration;
  }

  private checkHolder({ name, role, holds, holdsDice, timing, initial, at }: ImpliedField): void {
    if (!this.records.has(holds!.name)) {
      const mend = suggest(holds!.name, this.records.keys()) ?? `Declare it: record ${holds!.name} { … }`;
      refuse(`No record is called "${holds!.name}".`, holds!.at, mend);
    }
    if (holdsDice || timing)
      refuse(`"${name}" holds records, and so no dice or formula.`, at, 'Start this line with "stat".');
    if (role === 'track' && holds!.isList) refuse('A track holds one record, and not a list.', at, 'Make it a stat.');
    if (role !== 'track' && initial && (initial.kind !== 'name' || initial.name !== 'nothing')) {
      refuse(`"${name}" is empty until a scenario gives it records.`, initial.at, 'Leave out the default.');
    }
  }

  /** The name of a set stands for all its choices. */
  private expand(names: readonly Name[]): string[] {
    const taken = names.find(({ name }) => BUILT_IN.fight.includes(name));
    if (taken) refuse(`"${taken.name}" is built in.`, taken.at, 'Give this choice another name.');
    const choices = new Set(names.flatMap(({ name }) => this.sets.get(name) ?? [name]));
    for (const choice of choices) this.choices.add(choice);
    return [...choices];
  }

  /** A lone `whole` after the colon means whole numbers, but in a designer's files a set of that name hides it. */
  private withWhole(declaration: FieldDeclaration, { isBundled }: RulesFile): FieldDeclaration {
    const [first, second] = declaration.choices ?? [];
    const isWhole = first?.name === 'whole' && !second && (isBundled || !this.sets.has('whole'));
    return isWhole ? { ...declaration, choices: null, whole: true } : declaration;
  }

  private field(declaration: ImpliedField, file: RulesFile): void {
    const { name, role, owner, index, at } = declaration;
    const plainOwner = recordIn(owner) ? undefined : (owner as Owner);
    if (plainOwner && BUILT_IN[plainOwner].includes(name) && !PROPERTIES[plainOwner].get(name)?.givesWay)
      refuse(`"${name}" is built in.`, at, `Give this ${role} another name.`);
    const keys = index && this.keysIn(index);
    if (declaration.holds) this.checkHolder(declaration);
    const written = declaration.holds && role !== 'track' ? null : declaration.initial;
    if (written?.kind === 'each' && !keys) {
      const mend = `For several, number them: ${name}[1..${Math.max(2, written.entries.length)}] = …`;
      refuse(`"${name}" has only one value.`, written.at, mend);
    }
    const values = written?.kind === 'each' ? valuesFor(keys!, written) : undefined;
    if (keys && role !== 'track') {
      for (const [place, key] of keys.entries()) {
        const part = { name: nameFor(name, key), index: null, initial: values?.[place] ?? written };
        this.field({ ...declaration, ...part, partOf: { name, key, keys, isDeck: false } }, file);
      }
      return;
    }
    this.refuseValueAfterColon(declaration);
    const earlier = replaced(declaration, this.fields.get(keyOf(declaration)));
    const field: Field = {
      ...declaration,
      index: keys,
      initial: values
        ? { kind: 'each', entries: values.map((value) => ({ labels: null, value })), at: written!.at }
        : written,
      partOf: declaration.partOf ?? earlier?.partOf ?? null,
      cards: declaration.cards ?? null,
      choices: declaration.choices ? this.expand(declaration.choices) : (earlier?.choices ?? null),
      bounds: declaration.bounds ?? earlier?.bounds ?? null,
      whole: declaration.whole || (!declaration.bounds && !declaration.choices && earlier?.whole === true),
      description: declaration.description ?? earlier?.description ?? '',
      isTold: !file.isCore || name === 'turn_order',
      replaces: earlier !== undefined,
    };
    if (earlier?.holdsDice && !field.holdsDice && role !== 'track') {
      refuse(`"${name}" holds dice in the rules that this builds on.`, at, `Start this line with "dice".`);
    }
    if (role === 'track' && !field.initial && !field.holds && !field.cards)
      refuse('A track needs a value to start from.', at, `Write: ${name} = 0`);
    if (field.timing && !field.initial) {
      refuse(`A ${field.timing} stat needs a formula.`, at, `Add one after "=", or leave out "${field.timing}".`);
    }
    this.fields.set(keyOf(field), field);
  }

  /** `stat hp: 10` would be a stat that can only be 10, and has no default. */
  private refuseValueAfterColon({ name, bounds, choices, at }: ImpliedField): void {
    const isOneChoice = choices?.length === 1 && !this.sets.has(choices[0]!.name);
    const meant = isOneChoice && nearest(choices[0]!.name, this.records.keys());
    if (meant) refuse(`No record is called "${choices[0]!.name}".`, choices[0]!.at, `Did you mean "${meant}"?`);
    if (isOneChoice || (bounds && bounds.lowest === bounds.highest)) {
      refuse(
        'A colon is for bounds or a list of choices.',
        at,
        `A default follows "=", and sets the type: ${name} = …`,
      );
    }
    if (bounds && bounds.lowest > bounds.highest) {
      refuse('These bounds run backward.', at, `Write ${bounds.highest}..${bounds.lowest}.`);
    }
  }

  private hook(declaration: Extract<Declaration, { kind: 'moment' }>): void {
    const { name, owner, parameters, at } = declaration;
    if (!MOMENTS.some((moment) => moment === name))
      refuse(`No moment is called "${name}".`, at, suggest(name, MOMENTS));
    if (owner !== 'combatant' && isOfCombatants(name)) {
      refuse(`Only combatants have the moment "${name}".`, at, `Write: on ${name}(self)`);
    }
    const wanted = { combatant: name === 'rest' ? ['self', 'days'] : ['self'], side: ['us'], fight: [] }[owner];
    if (parameters.length !== wanted.length) {
      refuse('This moment has the wrong number of arguments.', at, `Write: ${name}(${wanted.join(', ')})`);
    }
    const place = declaration.also
      ? -1
      : this.hooks.findIndex((hook) => !hook.also && keyOf(hook) === keyOf(declaration));
    const hook = {
      ...declaration,
      original: replaced(declaration, this.hooks[place], 'Start the second with "also on".'),
    };
    this.hooks[place < 0 ? this.hooks.length : place] = hook;
  }
}

/** Only another file's declaration can be replaced: twice in one file is a slip. */
function replaced<T extends Name>(
  { name, at }: Name,
  earlier: T | undefined,
  mend = 'Keep one of the two.',
): T | undefined {
  if (earlier?.at.source !== at.source) return earlier;
  return refuse(`"${name}" is already declared on line ${positionOf(earlier.at).line}.`, at, mend);
}

/** See `Definitions.declaredFor`. Each file comes after those that it builds on. */
function declaredFor(files: readonly RulesFile[]): Map<string, Set<string>> {
  const byPath = new Map<string, Set<string>>();
  const values = (names: readonly Name[]): string[] => names.map(({ name }) => `value ${name}`);
  const declaredBy = (item: Declaration): string[] => {
    if (item.kind === 'record') return ['record', ...item.fields.flatMap(declaredBy)];
    if (item.kind === 'field') return values([item, ...(item.choices ?? [])]);
    if (item.kind === 'choices') return values(item.choices);
    if (item.kind !== 'deck') return item.kind === 'rule' ? [`rule ${item.name}`] : [];
    const labels = item.cards?.entries.flatMap((entry) => entry.labels!) ?? [];
    return values([item, ...labels.filter((label) => label.kind === 'choice')]);
  };
  for (const { source, declarations, buildsOn } of files) {
    const inherited = buildsOn.flatMap(({ path }) => [...byPath.get(path)!]);
    byPath.set(source.path, new Set([...inherited, ...declarations.flatMap(declaredBy)]));
  }
  return byPath;
}

export function link(files: readonly RulesFile[], mistakes: Mistakes): Definitions {
  const linker = new Linker();
  const declarations = files.flatMap((file) => file.declarations);
  // Sets come first, so that a house rule's wider set reaches the tracks that were declared over the old one.
  for (const set of declarations) if (set.kind === 'choices') mistakes.attempt(() => linker.set(set));
  for (const record of declarations) {
    if (record.kind !== 'record') continue;
    mistakes.attempt(() =>
      linker.records.set(record.name, replaced(record, linker.records.get(record.name)) ?? record),
    );
  }
  for (const file of files) {
    for (const declaration of file.declarations) mistakes.attempt(() => linker.take(declaration, file));
  }
  const { fields, sets, choices, rules, hooks, reported } = linker;
  for (const { owner, name, role, at } of fields.values()) {
    if (owner === 'fight' && choices.has(name)) {
      mistakes.add({ cause: `"${name}" is also a choice, so rules could not tell it from this ${role}.`, at });
    }
  }
  return {
    fields: inOrderOfNeed(fields, choices, mistakes),
    sets,
    choices: [...choices],
    records: [...linker.records.keys()],
    declaredFor: declaredFor(files),
    rules,
    hooks,
    reported: [...reported.values()],
    parts: partsAmong(files),
    bundled: new Set(files.filter(({ isBundled }) => isBundled).map(({ source }) => source.path)),
  };
}
