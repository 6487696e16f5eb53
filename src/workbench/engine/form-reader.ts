// One value of a scenario as a form shows it: as it was typed, and with where it comes from.
import { unlessRefused } from '../../base/diagnostics.js';
import { LIMITS } from '../../base/limits.js';
import { textOf } from '../../base/source.js';
import { areNumbers } from '../../language/definitions.js';
import type { Destination } from '../../language/editor/answers.js';
import { deckText, formatValue, type RecordSetting, type Setting } from '../../language/rule-set.js';
import { inLonghand } from '../../scenario/entrances.js';
import { fold } from '../../scenario/names.js';
import { entryFor } from '../../scenario/parts.js';
import { lineageOf, recordsOf } from '../../scenario/records.js';
import { entriesOf, merge, type Stack, stackAt, type TreeNode } from '../../scenario/tree.js';
import { destinationOf } from './files.js';

/** One control's value. */
export interface FormValue {
  /** Its path, under the variant if there is one. */
  readonly keys: readonly string[];
  readonly setting: Setting;
  readonly text: string;
  /** `own` is written in the part that is being edited. The rest show through from beneath it. */
  readonly origin: 'own' | 'inherited' | 'like' | 'default';
  /** Set if no control can show it, so that it must be changed there, as text. */
  readonly onlyAt?: Destination | undefined;
  /** What it is made of, if it is a numbered stat or a deck, or holds records. */
  readonly parts?: readonly FormValue[];
  readonly holding?: FormHolding;
  /** The record that it is a stat of. */
  readonly of?: { readonly holder: FormHolder; readonly name: string };
}

/** What an edit must know of a stat or an option that holds records. */
export interface FormHolder {
  readonly keys: readonly string[];
  readonly isList: boolean;
  readonly names: readonly string[];
  /** Whether its owner comes from a bestiary, so that whatever the scenario says is a patch. */
  readonly isPatched: boolean;
}

export interface FormRecord {
  readonly name: string;
  /** How many times it is listed. */
  readonly copies: number;
  readonly stats: readonly FormValue[];
}

export interface FormHolding extends FormHolder {
  /** The kind of record. */
  readonly record: string;
  readonly records: readonly FormRecord[];
  /** The records of the catalog that could be added. */
  readonly offers: readonly string[];
}

export interface FormSquad {
  readonly name: string;
  readonly count: FormValue;
  /** When it arrives, and whether it is counted. */
  readonly entrance: readonly FormValue[];
}

/** A row of the stat blocks or of the options: one setting, or several that are written under one name. */
export interface FormRow extends Setting {
  readonly parts?: readonly Setting[];
  readonly holder?: RecordSetting;
}

const MOST_OFFERS = 1_000;
const PLAIN_TYPES: readonly string[] = ['number', 'flag', 'choice', 'dice'];

export function settingFor(name: string, description: string, more: Partial<Setting> = {}): Setting {
  const bounds = { lowest: 0, highest: Infinity, whole: true };
  const usual = { type: 'number', choices: [], default: undefined, formula: undefined, used: true } as const;
  return { name, description, ...bounds, ...usual, ...more };
}

const COUNT = settingFor('count', 'How many');
const ENTRANCE = [
  settingFor('arrives', 'A round, dice, or “called”', { formula: 'at once' }),
  settingFor('counted', 'In its side’s figures', { type: 'flag', default: true }),
];

const stackUnder = (stack: Stack, keys: readonly string[]): Stack => keys.map(fold).reduce(stackAt, stack);

/** A mapping's entries once merged, or none if something else stands there. */
export const mergedIn = (stack: Stack): { name: string; stack: Stack }[] =>
  stack.every(({ kind }) => kind === 'mapping') ? [...merge(stack).values()] : [];

export const typed = (node: TreeNode): string => (node.kind === 'leaf' ? node.text : textOf(node.at).trim());

function defaultText({ default: value, formula }: Setting): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return value === undefined ? (formula ?? '') : formatValue(value);
}

/** Whether `inner` is `node`, lies within it, or is a piece of one of its values. */
function holds(node: TreeNode, inner: TreeNode): boolean {
  if (node.kind === 'list') return node === inner || node.items.some((item) => holds(item, inner));
  if (node.kind === 'mapping') return node === inner || entriesOf(node).some(({ value }) => holds(value, inner));
  return node.at.source === inner.at.source && node.at.start <= inner.at.start && inner.at.end <= node.at.end;
}

/** The last word of an owner's patches on a setting. One value under the name of its whole is another setting's. */
function nodeIn(stack: Stack, key: string, setting: Setting): TreeNode | 'default' | undefined {
  const entry = setting.partOf && unlessRefused(() => entryFor(stack, key, setting, () => false));
  return typeof entry === 'object' ? entry.value : (entry ?? stackAt(stack, key).at(-1));
}

/** Reads values through the patches that bear on one part of a scenario, of which `own` is the last. */
export class FormReader {
  private readonly stack: Stack;
  private readonly offers = new Map<string, string[]>();

  constructor(
    beneath: Stack,
    readonly own: TreeNode,
  ) {
    this.stack = [...beneath, own];
  }

  at(...keys: string[]): Stack {
    return stackUnder(this.stack, keys);
  }

  /** `line` is the patches of its owner, then those of the one that the owner is like, and so on. */
  value(
    keys: readonly string[],
    setting: Setting,
    line: readonly Stack[] = [this.at(...keys.slice(0, -1))],
  ): FormValue {
    return this.shown(keys, setting, fold(keys.at(-1)!), line, keys.slice(0, -1));
  }

  row(owner: readonly string[], row: FormRow, line: readonly Stack[], isPatched = false): FormValue {
    const { parts, holder, ...setting } = row;
    const whole = this.value([...owner, row.name], setting, line);
    if (holder) return unlessRefused(() => this.withRecords(whole, holder, line, isPatched)) ?? whole;
    const isReadable = (stack: Stack) => unlessRefused(() => [entryFor(stack, '', parts![0]!, () => false)]);
    if (!parts || !line.every(isReadable)) return whole;
    const values = parts.map((part) => this.value([...owner, part.name], part, line));
    const { partOf } = parts[0]!;
    const given = values.filter(({ origin }) => origin !== 'default');
    const text = partOf!.isDeck
      ? deckText(partOf!, (name) => values.find(({ setting }) => setting.name === name)?.text ?? '0')
      : areNumbers(partOf!.keys)
        ? values
            .slice(0, values.indexOf(given.at(-1)!) + 1 || undefined)
            .map(({ text }) => text)
            .join(', ')
        : given.map(({ setting, text }) => `${setting.partOf!.key} ${text}`).join(', ') || 'usual';
    const origin = (given.find(({ origin }) => origin === 'own') ?? given[0])?.origin ?? 'default';
    return { ...whole, onlyAt: undefined, text, origin, parts: values };
  }

  squads(side: string): FormSquad[] {
    return mergedIn(this.at('sides', side).map(inLonghand)).map(({ name, stack }) => {
      const keys = ['sides', side, name];
      return {
        name,
        count: this.shown(keys, COUNT, 'count', [stack], keys),
        entrance: ENTRANCE.map((setting) => this.value([...keys, setting.name], setting, [stack])),
      };
    });
  }

  /** The records of the catalog that suit a holder. */
  catalogRecords(holder: RecordSetting): FormRecord[] {
    const catalog = this.at('catalog');
    const fields = [...holder.fields.values()].filter(({ used }) => used);
    return this.catalogOf(holder).map((name) => {
      const line = unlessRefused(() => lineageOf({ name, at: this.own.at, stack: [] }, [], catalog).slice(1));
      const stacks = line?.map(({ stack }) => stack);
      return {
        name,
        copies: 1,
        stats: fields.map((field) => this.value(['catalog', name, field.name], field, stacks)),
      };
    });
  }

  /** The names of a combatant and of those that it is `like`, nearest first. */
  lineOf(name: string): string[] {
    const line = [name];
    for (let [like] = this.at('combatants', name, 'like'); like?.kind === 'leaf' && line.length <= LIMITS.nesting; ) {
      line.push(like.text);
      [like] = this.at('combatants', like.text, 'like');
    }
    return line;
  }

  /** It is `own` if it lies under `owner` in the part that is being edited. */
  private shown(
    keys: readonly string[],
    setting: Setting,
    key: string,
    line: readonly Stack[],
    owner: readonly string[],
  ): FormValue {
    const found = line.map((stack) => nodeIn(stack, key, setting));
    const given = found.find(Boolean);
    const node = given === 'default' ? undefined : given;
    const isOwn = node && found[0] && stackUnder([this.own], owner).some((own) => holds(own, node));
    const origin = !node ? 'default' : isOwn ? 'own' : found[0] ? 'inherited' : 'like';
    const isBlank = node?.kind === 'mapping' && node.entries.size === 0;
    const isPlain = PLAIN_TYPES.includes(setting.type) && (!node || isBlank || (node.kind === 'leaf' && !node.by));
    const onlyAt = isPlain ? undefined : destinationOf((node ?? line[0]!.at(-1) ?? this.own).at);
    return { keys, setting, text: node ? typed(node) : defaultText(setting), origin, onlyAt };
  }

  private withRecords(whole: FormValue, setting: RecordSetting, line: readonly Stack[], isPatched: boolean): FormValue {
    const catalog = this.at('catalog');
    const listed = recordsOf(setting, line, catalog);
    const distinct = [...new Map(listed.map((record) => [fold(record.name), record])).values()];
    const holder = { keys: whole.keys, isList: setting.isList, names: distinct.map(({ name }) => name), isPatched };
    const fields = [...setting.fields.values()].filter(({ used }) => used);
    const records = distinct.map((record): FormRecord => {
      const { name } = record;
      const stacks = lineageOf(record, listed, catalog).map(({ stack }) => stack);
      const statOf = (field: Setting): FormValue => ({
        ...this.shown(
          [...whole.keys, ...(setting.isList ? [name] : []), field.name],
          field,
          fold(field.name),
          stacks,
          whole.keys,
        ),
        of: { holder, name },
      });
      return { name, copies: listed.filter((one) => fold(one.name) === fold(name)).length, stats: fields.map(statOf) };
    });
    const offers = this.catalogOf(setting).filter((name) => !distinct.some((one) => fold(one.name) === fold(name)));
    return {
      ...whole,
      onlyAt: undefined,
      text: records.map(({ name, copies }) => (copies > 1 ? `${name} ×${copies}` : name)).join(', ') || 'nothing',
      holding: { ...holder, record: setting.record, records, offers },
    };
  }

  /** The catalog's records that have only stats of this kind. */
  private catalogOf(holder: RecordSetting): string[] {
    const known = new Set([
      'like',
      ...[...holder.fields.values()].flatMap(({ name, partOf }) => [fold(name), fold(partOf?.name ?? name)]),
    ]);
    const names =
      this.offers.get(holder.record) ??
      mergedIn(this.at('catalog'))
        .slice(0, MOST_OFFERS)
        .filter(({ stack }) => mergedIn(stack).every(({ name }) => known.has(fold(name))))
        .map(({ name }) => name);
    this.offers.set(holder.record, names);
    return names;
  }
}
