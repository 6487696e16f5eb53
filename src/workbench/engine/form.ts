// What the forms show: a scenario's values as they were typed, and where each comes from.
import { Mistakes, refuse } from '../../base/diagnostics.js';
import { LIMITS } from '../../base/limits.js';
import { type Files, textOf } from '../../base/source.js';
import type { Destination } from '../../language/editor/answers.js';
import { formatValue, INITIATIVES, type RuleSet, type Setting } from '../../language/rule-set.js';
import type { SettingKind } from '../../scenario/declared.js';
import { planScenario } from '../../scenario/load.js';
import { fold } from '../../scenario/names.js';
import { entryFor } from '../../scenario/parts.js';
import type { ScenarioPlan } from '../../scenario/plan.js';
import { entriesOf, itemsOf, merge, type Stack, stackAt, type TreeNode, valueAt } from '../../scenario/tree.js';
import { destinationOf } from './files.js';

/** One control's value. */
export interface FormValue {
  /** Where it is written, under the variant if there is one. */
  readonly keys: readonly string[];
  readonly setting: Setting;
  readonly text: string;
  /** `own` is written in the part that is being edited. The rest show through from beneath it. */
  readonly origin: 'own' | 'inherited' | 'like' | 'default';
  /** Set if no control can show it, so that it must be changed there, as text. */
  readonly onlyAt?: Destination | undefined;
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
  readonly counts: readonly FormValue[];
}

export interface ScenarioForm {
  /** The variant being edited. Without one, it is what all variants share. */
  readonly variant: string | undefined;
  readonly variants: readonly string[];
  readonly rules: FormValue;
  readonly ruleSet: Pick<RuleSet, 'title' | 'about'> & {
    readonly at: Destination;
    /** Each rule that a house rule could replace, with its parameters. */
    readonly rules: ReadonlyMap<string, readonly string[]>;
    /** The names of its stats and options, and of the stats that its own file declares. */
    readonly stats: readonly string[];
    readonly ownStats: readonly string[];
  };
  readonly stats: readonly Setting[];
  readonly combatants: readonly FormCombatant[];
  /** Every combatant that could join a side, those of bestiaries included. */
  readonly everyone: readonly string[];
  readonly sides: readonly FormSide[];
  readonly options: readonly FormValue[];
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
const PLAIN_TYPES: readonly string[] = ['number', 'flag', 'choice', 'dice'];
const WITH_FORMS = ['rules', 'combatants', 'sides', 'options', 'variants', 'sweep', 'checks'];

function settingFor(name: string, description: string, more: Partial<Setting> = {}): Setting {
  const bounds = { lowest: 0, highest: Infinity, whole: true };
  const usual = { type: 'number', choices: [], default: undefined, formula: undefined, used: true } as const;
  return { name, description, ...bounds, ...usual, ...more };
}

const fightSettings = ({ initiative }: RuleSet): Setting[] => [
  settingFor('initiative', 'Who acts when', { type: 'choice', choices: INITIATIVES, default: initiative }),
  settingFor('max_rounds', 'A longer fight is a stalemate', { lowest: 1, default: 100 }),
  settingFor('campaign.encounters', 'Carries the first side through so many fights', { lowest: 1 }),
  settingFor('campaign.rest_days', 'Days of rest between those fights'),
];

const RUN_SETTINGS = [
  settingFor('title', "The report's heading"),
  settingFor('fights', 'For each variant. More fights give more precise figures', { formula: 'a million' }),
  settingFor('seed', 'The same seed gives the same dice', { default: 'woundlab' }),
];

const stackUnder = (stack: Stack, keys: readonly string[]): Stack => keys.map(fold).reduce(stackAt, stack);

/** What is written for a setting, by its own name or as part of a numbered stat or a deck. */
function nodeAt(stack: Stack, keys: readonly string[], setting: Setting): TreeNode | 'default' | undefined {
  if (!setting.partOf) return stackUnder(stack, keys).at(-1);
  const read = () => entryFor(stackUnder(stack, keys.slice(0, -1)), fold(setting.name), setting, () => false);
  const entry =
    new Mistakes().attempt(read) ??
    stackUnder(stack, keys)
      .map((value) => ({ value }))
      .at(-1);
  return typeof entry === 'object' ? entry.value : entry;
}

/** A mapping's entries once merged, or none if something else stands there. */
const mergedIn = (stack: Stack): { name: string; stack: Stack }[] =>
  stack.every(({ kind }) => kind === 'mapping') ? [...merge(stack).values()] : [];

const typed = (node: TreeNode): string => (node.kind === 'leaf' ? node.text : textOf(node.at).trim());

function defaultText({ default: value, formula }: Setting): string {
  return typeof value === 'boolean'
    ? value
      ? 'yes'
      : 'no'
    : value === undefined
      ? (formula ?? '')
      : formatValue(value);
}

/** Reads values through the patches that bear on one part of a scenario, of which `own` is the last. */
class FormReader {
  private readonly stack: Stack;

  constructor(
    beneath: Stack,
    readonly own: TreeNode,
  ) {
    this.stack = [...beneath, own];
  }

  at(...keys: string[]): Stack {
    return stackUnder(this.stack, keys);
  }

  /** `fallbacks` are other places to look, in order. */
  value(keys: string[], setting: Setting, fallbacks: readonly string[][] = []): FormValue {
    const found = [keys, ...fallbacks].map((place) => nodeAt(this.stack, place, setting));
    const given = found.find(Boolean);
    const node = given === 'default' ? undefined : given;
    const isOwn = stackUnder([this.own], keys).length > 0;
    const origin = !node ? 'default' : isOwn ? 'own' : found[0] ? 'inherited' : 'like';
    const isBlank = node?.kind === 'mapping' && node.entries.size === 0;
    const isPlain = PLAIN_TYPES.includes(setting.type) && (!node || isBlank || node.kind === 'leaf');
    const onlyAt = isPlain ? undefined : destinationOf((node ?? this.at(...keys.slice(0, -1)).at(-1) ?? this.own).at);
    return { keys, setting, text: node ? typed(node) : defaultText(setting), origin, onlyAt };
  }

  /** Those that it is `like`, nearest first. */
  ancestors(name: string): string[] {
    const line = [name];
    for (let [like] = this.at('combatants', name, 'like'); like?.kind === 'leaf' && line.length <= LIMITS.nesting; ) {
      line.push(like.text);
      [like] = this.at('combatants', like.text, 'like');
    }
    return line.slice(1);
  }
}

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
function settingsIn(ruleSets: readonly RuleSet[], kind: SettingKind): Setting[] {
  const holders = ({ holders: { [kind]: own } }: RuleSet): Setting[] =>
    Array.from(own.values(), ({ name, description, used }) =>
      settingFor(name, description, { type: 'records', default: 'nothing', used }),
    );
  const all = ruleSets
    .flatMap((ruleSet) => [...ruleSet[kind].values(), ...holders(ruleSet)])
    .filter(({ used }) => used);
  return all.filter(({ name }, place) => all.findIndex((other) => other.name === name) === place);
}

/** Those of a house rule, which are few and are its whole point. */
function ownStatsOf({ definitions, sources }: RuleSet): string[] {
  const own = definitions.fields.filter(
    ({ role, owner, at }) => role === 'stat' && owner === 'combatant' && at.source.path === sources.at(-1)!.path,
  );
  return own.length <= MOST_OWN_STATS ? own.map(({ name }) => name) : [];
}

/** Throws an `InputError` only if the scenario or its rules cannot be read at all. A wrong value is shown as typed. */
export function formOf(main: string, files: Files, wanted: string | undefined): ScenarioForm {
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
  const stats = settingsIn(ruleSets, 'stats');
  const fight = fightSettings(ruleSet).map((setting) => reader.value(setting.name.split('.'), setting));
  const run = RUN_SETTINGS.map((setting) => whole.value([setting.name], setting));
  const shown = [...WITH_FORMS, ...[...fight, ...run].map(({ keys }) => keys[0])];

  return {
    variant: variant?.name,
    variants: variants.map(({ name }) => name),
    rules: reader.value(['rules'], settingFor('rules', 'Rule set', { type: 'choice', choices: files.bundledNames() })),
    ruleSet: {
      title: ruleSet.title,
      about: ruleSet.about,
      at: destinationOf({ source: ruleSet.sources.at(-1)!, start: 0, end: 0 }),
      rules: new Map(
        Array.from(ruleSet.definitions.rules, ([name, { parameters }]) => [name, parameters.map(({ name }) => name)]),
      ),
      stats: [...ruleSet.stats.keys(), ...ruleSet.options.keys()],
      ownStats: ownStatsOf(ruleSet),
    },
    stats,
    combatants: columnsOf(plan, reader).map((name) => {
      const ancestors = reader.ancestors(name);
      const placeOf = (who: string, stat: Setting): string[] => ['combatants', who, stat.name];
      return {
        name,
        like: ancestors[0],
        isLocal: !plan.bestiary.combatants.has(fold(name)),
        stats: stats.map((stat) =>
          reader.value(
            placeOf(name, stat),
            stat,
            ancestors.map((ancestor) => placeOf(ancestor, stat)),
          ),
        ),
      };
    }),
    everyone: mergedIn(reader.at('combatants')).map(({ name }) => name),
    sides: mergedIn(reader.at('sides')).map(({ name: side, stack }) => ({
      name: side,
      counts: mergedIn(stack).map(({ name }) => reader.value(['sides', side, name], settingFor(name, 'How many'))),
    })),
    options: settingsIn(ruleSets, 'options').map((option) => reader.value(['options', option.name], option)),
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
