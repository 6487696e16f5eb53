import { formatValue, type RuleSet, type Setting } from '../language/rule-set.js';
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

function settingsTable(heading: string, all: RuleSet['stats'], terminal: Terminal): string[] {
  const settings = [...all.values()].filter(({ used }) => used);
  const column = (title: string, textOf: (setting: Setting) => string): TextColumn => ({
    heading: title,
    cells: settings.map(textOf),
    left: true,
  });
  const columns = [
    column(heading, ({ name }) => name),
    column('default', defaultOf),
    column('meaning', (setting) => `${setting.description} (${valuesOf(setting)})`.trim()),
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
  const { title, about, credit, initiative, refusals, assumptions, reported, events } = ruleSet;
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
    settingsTable('stat', ruleSet.stats, terminal),
    settingsTable('option', ruleSet.options, terminal),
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
