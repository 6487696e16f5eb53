import { templateText } from '../language/events.js';
import { deckText, formatValue, type RuleSet, type Setting } from '../language/rule-set.js';
import { NOT_MODELED } from './format.js';
import { paragraph, type Terminal, type TextColumn, textTable } from './terminal.js';

function boundsOf({ lowest, highest }: Setting): string | undefined {
  if (Number.isFinite(lowest)) return Number.isFinite(highest) ? `${lowest} to ${highest}` : `${lowest} or more`;
  return Number.isFinite(highest) ? `${highest} or less` : undefined;
}

function valuesOf(setting: Setting): string {
  const { type, choices, whole } = setting;
  if (type === 'choice') return choices.join(', ');
  if (type === 'flag') return 'yes, no';
  return [whole && 'whole number', boundsOf(setting)].filter(Boolean).join(', ') || type;
}

function defaultOf({ default: value, formula }: Setting): string {
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return value === undefined ? (formula ?? 'required') : formatValue(value);
}

type SettingRow = readonly [name: string, usual: string, description: string, values: string];

/** So many stats of one index, such as `slots_1` to `slots_9`, share a row if they are alike. */
const MANY_PARTS = 5;

/** A deck has one row for all its cards. */
function rowsOf(all: RuleSet['stats']): SettingRow[] {
  const settings = [...all.values()].filter(({ used }) => used);
  return settings.flatMap((setting): SettingRow[] => {
    const { name, description, partOf } = setting;
    const row: SettingRow = [name, defaultOf(setting), description, valuesOf(setting)];
    if (!partOf) return [row];
    if (!partOf.isDeck) {
      const parts = settings.filter((other) => other.partOf?.name === partOf.name);
      const isAlike = (other: Setting): boolean =>
        defaultOf(other) === row[1] && other.description === description && valuesOf(other) === row[3];
      if (parts.length < MANY_PARTS || !parts.every(isAlike)) return [row];
      const keys = parts.map((part) => part.partOf!.key).join(', ');
      return setting === parts[0] ? [[`${partOf.name}_…`, row[1], description, `${row[3]}, for each of ${keys}`]] : [];
    }
    if (partOf.key !== partOf.keys[0]) return [];
    return [[partOf.name, deckText(partOf, (card) => defaultOf(all.get(card)!)), description, 'deck']];
  });
}

function holderRows(holders: RuleSet['holders']['stats']): SettingRow[] {
  return [...holders.values()]
    .filter(({ used }) => used)
    .map(({ name, description, record, isList }) => [
      name,
      isList ? 'empty' : 'nothing',
      description,
      isList ? `list of ${record}` : record,
    ]);
}

function settingsTable(heading: string, settings: readonly SettingRow[], terminal: Terminal): string[] {
  const column = (title: string, textOf: (row: SettingRow) => string): TextColumn => ({
    heading: title,
    cells: settings.map(textOf),
    left: true,
  });
  const columns = [
    column(heading, ([name]) => name),
    column('default', ([, usual]) => usual),
    column('meaning', ([, , description, values]) => `${description} (${values})`.trim()),
  ];
  return settings.length > 0 ? textTable(columns, terminal) : [];
}

/** What `woundlab rules` prints. */
export function ruleSetsText(ruleSets: readonly RuleSet[], terminal: Terminal): string {
  const columns = [
    { heading: 'name', cells: ruleSets.map(({ name }) => name), left: true },
    { heading: 'about', cells: ruleSets.map(({ about }) => about), left: true },
  ];
  const hint = "`woundlab rules NAME` shows one's stats, options and assumptions.";
  return [...textTable(columns, terminal), '', ...paragraph(hint, terminal, 'dim')].join('\n');
}

/** What `woundlab rules NAME` prints: all that a scenario's author needs to know of a rule set. */
export function ruleSetText(ruleSet: RuleSet, terminal: Terminal): string {
  const { title, about, credit, initiative, refusals, assumptions, reported, holders } = ruleSet;
  const events = [...new Set([...ruleSet.events, ...ruleSet.recordEvents.map(templateText)])];
  const records = new Map(
    [...holders.stats.values(), ...holders.options.values()].map(({ record, fields }) => [record, fields]),
  );
  const section = (heading: string, items: readonly string[]): string[] =>
    items.length > 0
      ? [...paragraph(heading, terminal, 'bold'), ...items.flatMap((item) => paragraph(item, terminal, undefined, 2))]
      : [];
  const blocks = [
    [
      ...paragraph(title, terminal, 'bold'),
      ...(about ? paragraph(about, terminal) : []),
      ...(credit ? paragraph(`Source: ${credit}`, terminal, 'dim') : []),
    ],
    settingsTable('stat', [...rowsOf(ruleSet.stats), ...holderRows(holders.stats)], terminal),
    settingsTable('option', [...rowsOf(ruleSet.options), ...holderRows(holders.options)], terminal),
    ...Array.from(records, ([record, fields]) => [
      ...paragraph(`Record: ${record}`, terminal, 'bold'),
      ...settingsTable('stat', rowsOf(fields), terminal),
    ]),
    section('Initiative', [`${initiative}, by default`, ...[...refusals].map(([mode, why]) => `not ${mode}: ${why}`)]),
    section('Fates', [
      `injured: ${ruleSet.injuredMeans ?? 'not defined'}`,
      `maimed: ${ruleSet.canMaim ? (ruleSet.maimedMeans ?? 'not defined') : NOT_MODELED}`,
    ]),
    section(
      'Assumptions',
      assumptions.map((assumption) => `- ${assumption}`),
    ),
    section('Reported values', reported.length > 0 ? [reported.join(', ')] : []),
    section('Counted events', events.length > 0 ? [events.join(', ')] : []),
  ];
  return blocks.flatMap((lines) => (lines.length > 0 ? [lines.join('\n')] : [])).join('\n\n');
}
