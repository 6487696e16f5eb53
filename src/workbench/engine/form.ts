// What the forms show: a scenario's values as they were typed, and where each comes from.
import { refuse } from '../../base/diagnostics.js';
import { type Files, type Source, textOf } from '../../base/source.js';
import type { Destination } from '../../language/editor/answers.js';
import { INITIATIVES, type RuleSet, type Setting } from '../../language/rule-set.js';
import type { SettingKind } from '../../scenario/declared.js';
import { fileName } from '../../scenario/files.js';
import { planScenario } from '../../scenario/load.js';
import { fold, Names } from '../../scenario/names.js';
import type { ScenarioPlan } from '../../scenario/plan.js';
import { entriesOf, itemsOf, type TreeNode, valueAt } from '../../scenario/tree.js';
import { destinationOf } from './files.js';
import {
  FormReader,
  type FormRecord,
  type FormRow,
  type FormSquad,
  type FormValue,
  mergedIn,
  settingFor,
  typed,
} from './form-reader.js';

/** A key that holds a list of names, with the variant under which it is to be written. */
export interface FormList {
  readonly key: string;
  readonly variant: string | undefined;
  readonly names: readonly string[];
}

export interface FormCombatant {
  readonly name: string;
  readonly like: string | undefined;
  /** Whether it is written in the scenario's own file alone, where a form can rename or delete it. */
  readonly isLocal: boolean;
  /** One for each of the form's `stats`. */
  readonly stats: readonly FormValue[];
}

export interface FormSide {
  readonly name: string;
  /** Whether the sweep replaces the whole of it. */
  readonly isSwept: boolean;
  readonly squads: readonly FormSquad[];
}

export interface ScenarioForm {
  /** The variant being edited. Without one, it is what all variants share. */
  readonly variant: string | undefined;
  readonly variants: readonly string[];
  readonly rules: FormValue;
  readonly ruleSet: Pick<RuleSet, 'title' | 'about' | 'reported'> & {
    readonly at: Destination;
    /** Each rule that a house rule could replace, with its parameters. */
    readonly rules: ReadonlyMap<string, readonly string[]>;
    /** The parts of the library that it does not have yet. */
    readonly otherParts: readonly string[];
    /** The names of its stats and options, and of the stats that its own file declares. */
    readonly stats: readonly string[];
    readonly ownStats: readonly string[];
  };
  readonly stats: readonly Setting[];
  readonly combatants: readonly FormCombatant[];
  /** Every combatant that could join a side, those of bestiaries included. */
  readonly everyone: readonly string[];
  readonly sides: readonly FormSide[];
  readonly hasBestiary: boolean;
  readonly options: readonly FormValue[];
  readonly catalog: readonly { readonly record: string; readonly records: readonly FormRecord[] }[];
  readonly variables: readonly FormValue[];
  readonly measures: readonly FormValue[];
  readonly layers: FormList;
  readonly timeline: FormList;
  readonly show: FormList;
  /** Other keys that a variant may change, and then those that hold for the whole run. */
  readonly fight: readonly FormValue[];
  readonly run: readonly FormValue[];
  readonly sweep: readonly { readonly path: string; readonly text: string }[];
  readonly checks: readonly string[];
  /** The keys of this part that have no form. */
  readonly others: readonly { readonly key: string; readonly at: Destination }[];
}

const MOST_COLUMNS = 40;
const MOST_OWN_STATS = 4;
const WITH_FORMS = [
  'rules',
  'combatants',
  'sides',
  'options',
  'variants',
  'sweep',
  'checks',
  'variables',
  'measures',
  'with',
  'timeline',
  'show',
];

const fightSettings = ({ initiative }: RuleSet): Setting[] => [
  settingFor('initiative', 'Who acts when', { type: 'choice', choices: INITIATIVES, default: initiative }),
  settingFor('max_rounds', 'A longer fight is a stalemate', { lowest: 1, default: 100 }),
  settingFor('campaign.encounters', 'Carries the first side through this many fights', { lowest: 1 }),
  settingFor('campaign.rest_days', 'Days of rest between those fights'),
];

const RUN_SETTINGS = [
  settingFor('title', "The report's heading"),
  settingFor('fights', 'For each variant. More fights give more precise figures', { formula: 'a million' }),
  settingFor('seed', 'The same seed gives the same dice', { default: 'woundlab' }),
];

/** The file's own combatants, and those of a bestiary that fight in any variant. */
function columnsOf(plan: ScenarioPlan, reader: FormReader): string[] {
  const written = [plan.base.at(-1)!, ...plan.variants.map(({ value }) => value)];
  const squads = written.flatMap((patch) => [
    ...entriesOf(valueAt(patch, 'sides')).map(({ value }) => value),
    ...itemsOf(valueAt(valueAt(patch, 'campaign'), 'encounters')),
  ]);
  const lists = [...written.map((patch) => valueAt(patch, 'combatants')), ...squads];
  const wanted = new Set(lists.flatMap(entriesOf).map(({ name }) => fold(name)));
  const names = mergedIn(reader.at('combatants')).map(({ name }) => name);
  return names.filter((name) => wanted.has(fold(name))).slice(0, MOST_COLUMNS);
}

/** The settings of these rule sets that some rule reads. Those of the first come first. */
function rowsIn(ruleSets: readonly RuleSet[], kind: SettingKind): FormRow[] {
  const compound = (name: string, description: string): Setting =>
    settingFor(name, description, { type: 'records', default: 'nothing' });
  const rowsOf = (ruleSet: RuleSet): FormRow[] => {
    const settings = [...ruleSet[kind].values()].filter(({ used }) => used);
    const holders = [...ruleSet.holders[kind].values()].filter(({ used }) => used);
    const rowOf = (setting: Setting): FormRow => {
      const whole = setting.partOf?.name;
      // Where one value has the name of the whole, as `armor` may beside `armor_head`, each part keeps its own row.
      if (whole === undefined || ruleSets.some((other) => other[kind].has(whole))) return setting;
      return {
        ...compound(whole, setting.description),
        parts: settings.filter(({ partOf }) => partOf?.name === whole),
      };
    };
    return [
      ...settings.map(rowOf),
      ...holders.map((holder) => ({ ...compound(holder.name, holder.description), holder })),
    ];
  };
  const all = ruleSets.flatMap(rowsOf);
  return all.filter(({ name }, place) => all.findIndex((other) => other.name === name) === place);
}

/** Stats go in the order in which the scenario first writes them, which is the order that its designer thinks in. */
function asWritten(rows: readonly FormRow[], combatants: TreeNode | undefined): FormRow[] {
  const written = new Set(entriesOf(combatants).flatMap(({ value }) => entriesOf(value).map(({ name }) => fold(name))));
  const named = [...written].flatMap((key) => rows.filter(({ name }) => fold(name) === key));
  return [...new Set([...named, ...rows])];
}

/** The records that the scenario's own `catalog` has, by kind. One that names files is left to the text. */
function catalogOf(plan: ScenarioPlan, reader: FormReader, rows: readonly FormRow[]): ScenarioForm['catalog'] {
  const written = valueAt(plan.base.at(-1), 'catalog');
  if (!written || plan.catalog.sources.length > 0 || /^\s*[-[]/.test(textOf(written.at))) return [];
  const kinds = new Map(rows.flatMap(({ holder }) => (holder ? [[holder.record, holder] as const] : [])));
  const seen = new Set<string>();
  return Array.from(kinds, ([record, holder]) => ({
    record,
    records: reader
      .catalogRecords(holder)
      .filter(({ name }) => !seen.has(name) && seen.add(name))
      .slice(0, MOST_COLUMNS),
  })).filter(({ records }) => records.length > 0);
}

/** Those of a house rule, which are few and are its whole point. */
function ownStatsOf({ definitions, sources }: RuleSet): string[] {
  const own = definitions.fields.filter(
    ({ role, owner, at }) => role === 'stat' && owner === 'combatant' && at.source.path === sources.at(-1)!.path,
  );
  return own.length <= MOST_OWN_STATS ? own.map(({ name }) => name) : [];
}

/** Throws an `InputError` only if the scenario or its rules cannot be read at all. A wrong value is shown as typed. */
export function formOf(
  main: string,
  files: Files,
  wanted: string | undefined,
  library: readonly Source[],
): ScenarioForm {
  const plan = planScenario(main, files);
  const root = plan.base.at(-1)!;
  const variants = entriesOf(valueAt(root, 'variants'));
  const variant = variants.find(({ name }) => name === wanted);
  const whole = new FormReader(plan.base.slice(0, -1), root);
  const reader = variant ? new FormReader(plan.base, variant.value) : whole;

  const [named] = reader.at('rules');
  const ruleSet =
    (named?.kind === 'leaf'
      ? plan.ruleSetOf({ rules: named, layers: itemsOf(reader.at('with')[0]) })
      : plan.declared.ruleSets[0]) ?? refuse('The scenario has no rules.', root.at);
  const ruleSets = variant ? [ruleSet] : [ruleSet, ...plan.declared.ruleSets];
  const [stats, options] = [
    asWritten(rowsIn(ruleSets, 'stats'), valueAt(root, 'combatants')),
    rowsIn(ruleSets, 'options'),
  ];
  const catalog = catalogOf(plan, reader, [...stats, ...options]);
  const swept = plan.axes.flatMap(({ path }) => (path.side ? path.keys[1]! : []));
  const sides = [...new Names([...mergedIn(reader.at('sides')).map(({ name }) => name), ...swept])];
  const valuesUnder = (key: string, more?: Partial<Setting>): FormValue[] =>
    mergedIn(reader.at(key)).map(({ name }) => reader.value([key, name], settingFor(name, '', more)));
  const listAt = (key: string): FormList => ({
    key,
    variant: variant?.name,
    names: itemsOf(reader.at(key)[0]).flatMap((item) => (item.kind === 'leaf' ? item.text : [])),
  });
  const fight = fightSettings(ruleSet).map((setting) => reader.value(setting.name.split('.'), setting));
  const run = RUN_SETTINGS.map((setting) => whole.value([setting.name], setting));
  const shown = [
    ...WITH_FORMS,
    ...(catalog.length > 0 ? ['catalog'] : []),
    ...[...fight, ...run].map(({ keys }) => keys[0]),
  ];

  return {
    variant: variant?.name,
    variants: variants.map(({ name }) => name),
    rules: reader.value(['rules'], settingFor('rules', 'Rule set', { type: 'choice', choices: files.bundledNames() })),
    ruleSet: {
      title: ruleSet.title,
      about: ruleSet.about,
      reported: ruleSet.reported,
      at: destinationOf({ source: ruleSet.sources.at(-1)!, start: 0, end: 0 }),
      rules: new Map(
        Array.from(ruleSet.definitions.rules, ([name, { parameters }]) => [name, parameters.map(({ name }) => name)]),
      ),
      stats: [...ruleSet.stats.keys(), ...ruleSet.options.keys()],
      otherParts: library
        .filter(({ path }) => !ruleSet.sources.some((source) => source.path === path))
        .map(({ path }) => fileName(path).replace(/\.rules$/, '')),
      ownStats: ownStatsOf(ruleSet),
    },
    stats: stats.map(({ parts, holder, ...setting }) => setting),
    combatants: columnsOf(plan, reader).map((name) => {
      const [line, isLocal] = [reader.lineOf(name), !plan.bestiary.combatants.has(fold(name))];
      const stacks = line.map((who) => reader.at('combatants', who));
      const values = stats.map((stat) => reader.row(['combatants', name], stat, stacks, !isLocal));
      return { name, like: line[1], isLocal, stats: values };
    }),
    everyone: mergedIn(reader.at('combatants')).map(({ name }) => name),
    hasBestiary: plan.bestiary.combatants.size > 0,
    sides: sides.map((name) => ({
      name,
      isSwept: swept.some((side) => fold(side) === fold(name)),
      squads: reader.squads(name),
    })),
    options: options.map((option) => reader.row(['options'], option, [reader.at('options')])),
    catalog,
    variables: valuesUnder('variables', { lowest: -Infinity, whole: false }),
    measures: valuesUnder('measures'),
    layers: listAt('with'),
    timeline: listAt('timeline'),
    show: { ...listAt('show'), variant: undefined },
    fight,
    run,
    sweep: entriesOf(valueAt(root, 'sweep')).map(({ name, value }) => ({
      path: name,
      text: value.kind === 'list' ? `[${value.items.map(typed).join(', ')}]` : typed(value),
    })),
    checks: itemsOf(valueAt(root, 'checks')).map((check) =>
      entriesOf(check)
        .map(({ name, value }) => (name === 'metric' ? typed(value) : `${name} ${typed(value)}`))
        .join(', '),
    ),
    others: entriesOf(reader.own)
      .filter(({ name }) => !shown.includes(fold(name)))
      .map(({ name, at }) => ({ key: name, at: destinationOf(at) })),
  };
}
