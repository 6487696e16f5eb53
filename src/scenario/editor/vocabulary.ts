/** The names that a scenario has, as far as it can be read while it is typed. */
import { Mistakes, unlessRefused } from '../../base/diagnostics.js';
import type { Files, Source } from '../../base/source.js';
import { type FieldOwner, ownerFor } from '../../language/definitions.js';
import { lineAround } from '../../language/editor/analysis.js';
import type { Meaning } from '../../language/editor/answers.js';
import { formatValue, type RuleSet, type Setting } from '../../language/rule-set.js';
import { metricsOf } from '../../tally/metrics.js';
import { buildScenario } from '../build.js';
import type { SettingKind } from '../declared.js';
import { FileCache, findLayer, findRules } from '../file-cache.js';
import { fold } from '../names.js';
import { planOf, type ScenarioPlan } from '../plan.js';
import { FIGHT_KEYS, scenarioSchema } from '../schema.js';
import { checkShape } from '../shape.js';
import { entriesOf, itemsOf, type Mapping, type MappingEntry, mappingOf, type TreeNode, valueAt } from '../tree.js';
import { readYaml } from '../yaml.js';

/** If the file does not parse, it is read without the cursor's line, or else without any line of the top level that fails. */
function rootOf({ path, text }: Source, offset: number): Mapping {
  const read = (from: string): TreeNode | undefined =>
    unlessRefused(() => readYaml({ path, text: from }, new Mistakes()));
  const { start, end } = lineAround(text, offset);
  const rest = text.slice(0, start) + ' '.repeat(end - start) + text.slice(end);
  const sound = (): string =>
    rest.replace(/^\w.*(?:\n(?!\w).*)*/gm, (block) => (read(block) ? block : block.replace(/./g, ' ')));
  const tree = read(text) ?? read(rest) ?? read(sound());
  return tree?.kind === 'mapping' ? tree : mappingOf([], { source: { path, text }, start: 0, end: 0 });
}

const only = (root: Mapping, isKept: (key: string) => boolean): Mapping => ({
  ...root,
  entries: new Map([...root.entries].filter(([key]) => isKept(key))),
});

function settingAbout({ description, default: value, formula }: Setting): string {
  const usual = value === undefined ? formula : formatValue(value);
  return [description, usual === undefined ? 'It has no default.' : `Default: ${usual}`].filter(Boolean).join('\n');
}

const choicesOf = (settings: readonly Setting[] = []): Meaning[] =>
  settings
    .flatMap(({ type, choices }) => (type === 'flag' ? ['true', 'false'] : choices))
    .map((label) => ({ label, kind: 'constant' }));

export class Vocabulary {
  private readonly root: Mapping;
  private readonly cache: FileCache;
  private readonly patches: readonly TreeNode[];
  private planned: ScenarioPlan | undefined;

  constructor(
    private readonly source: Source,
    private readonly files: Files,
    offset = 0,
  ) {
    this.root = rootOf(source, offset);
    this.cache = new FileCache(files);
    this.patches = [this.root, ...entriesOf(valueAt(this.root, 'variants')).map(({ value }) => value)];
  }

  private get plan(): ScenarioPlan | undefined {
    const { source, cache } = this;
    const planFor = (root: Mapping) => unlessRefused(() => planOf({ source, root, cache }, {}, new Mistakes()));
    this.planned ??= planFor(this.root) ?? planFor(only(this.root, (key) => key !== 'bestiary'));
    return this.planned;
  }

  /** The rules files that it names, whether or not they are sound. */
  rulesFiles(): Source[] {
    const names = [...this.patches, valueAt(this.root, 'sweep')].flatMap((patch) => itemsOf(valueAt(patch, 'rules')));
    const layers = this.patches.flatMap((patch) => itemsOf(valueAt(patch, 'with')));
    const found = (nodes: TreeNode[], find: typeof findRules): Source[] =>
      nodes.flatMap((name) => (name.kind === 'leaf' && unlessRefused(() => find(name, this.files))) || []);
    return [...found(names, findRules), ...found(layers, findLayer)];
  }

  settings(kind: SettingKind): Meaning[] {
    const holders = (this.plan?.declared.ruleSets ?? []).flatMap((ruleSet) => [...ruleSet.holders[kind].values()]);
    return [
      ...this.meaningsOf((ruleSet) => [[kind === 'stats' ? 'combatant' : 'fight', ruleSet[kind]]]),
      ...holders.map(
        ({ name, record, isList, description }): Meaning => ({
          label: name,
          kind: 'property',
          detail: isList ? `a list of ${record}` : record,
          about: description,
        }),
      ),
    ];
  }

  /** The stats of the records that a stat or an option holds, or of all records. */
  recordStats(holder?: string): Meaning[] {
    return this.meaningsOf(({ holders }) =>
      [...holders.stats.values(), ...holders.options.values()]
        .filter(({ name }) => holder === undefined || fold(name) === fold(holder))
        .map(({ record, fields }) => [ownerFor(record), fields]),
    );
  }

  /** The catalog's records, if this stat or option holds any. */
  records(kind: SettingKind, holder: string): Meaning[] {
    return this.plan?.declared.findHolders(kind, holder) ? this.catalog() : [];
  }

  private catalog(): Meaning[] {
    return Array.from(this.plan?.paths.catalog ?? [], (label) => ({ label, kind: 'variable', detail: 'a record' }));
  }

  /** What a key of a record may be. */
  recordValues(key: string): Meaning[] {
    return key === 'like' ? this.catalog() : choicesOf(this.plan?.declared.ofRecords().find('stats', key));
  }

  private meaningsOf(settingsOf: (ruleSet: RuleSet) => [FieldOwner, RuleSet['stats']][]): Meaning[] {
    return (this.plan?.declared.ruleSets ?? []).flatMap((ruleSet) =>
      settingsOf(ruleSet).flatMap(([its, settings]) =>
        Array.from(settings.values(), (setting): Meaning => {
          const field = ruleSet.definitions.fields.find(({ name, owner }) => name === setting.name && owner === its);
          const detail =
            setting.type === 'choice'
              ? setting.choices.join(' | ')
              : setting.type === 'flag'
                ? 'true or false'
                : setting.type;
          return { label: setting.name, kind: 'property', detail, about: settingAbout(setting), at: field?.at };
        }),
      ),
    );
  }

  valuesOf(kind: SettingKind, name: string): Meaning[] {
    return [...choicesOf(this.plan?.declared.find(kind, name)), ...this.records(kind, name)];
  }

  private under(key: string): MappingEntry[] {
    return this.patches.flatMap((patch) => entriesOf(valueAt(patch, key)));
  }

  combatants(): Meaning[] {
    return [...(this.plan?.bestiary.combatants.values() ?? []), ...this.under('combatants')].map(
      ({ name, at, value }) => {
        const stats = entriesOf(value).flatMap((stat) =>
          stat.value.kind === 'leaf' ? `${stat.name}: ${stat.value.text}` : [],
        );
        return { label: name, kind: 'variable', detail: 'a combatant', about: stats.join(', '), at };
      },
    );
  }

  named(key: 'sides' | 'variants' | 'variables'): Meaning[] {
    return this.under(key).map(({ name, at }) => ({
      label: name,
      kind: 'variable',
      detail: `a ${key.slice(0, -1)}`,
      at,
    }));
  }

  /** Those that a sweep can take, for the combatants who fight. */
  paths(): Meaning[] {
    const squads = this.under('sides').flatMap((side) =>
      entriesOf(side.value).map(({ name, at }) => ({ side: side.name, name, at })),
    );
    const below = (lead: string, meanings: readonly Meaning[]) =>
      meanings.map((one) => ({ ...one, label: `${lead}.${one.label}` }));
    const stats = this.settings('stats');
    const plain = ['rules', 'with', 'initiative', 'max_rounds', 'campaign.encounters', 'campaign.rest_days'];
    return [
      ...squads.map(
        ({ side, name, at }): Meaning => ({ label: `sides.${side}.${name}`, kind: 'variable', detail: 'a count', at }),
      ),
      ...squads.map(
        ({ side, name, at }): Meaning => ({
          label: `sides.${side}.${name}.arrives`,
          kind: 'variable',
          detail: 'a round',
          at,
        }),
      ),
      ...squads.flatMap(({ name }) => below(`combatants.${name}`, stats)),
      ...below('variables', this.named('variables')),
      ...below('sides', this.named('sides')),
      ...below('options', this.settings('options')),
      ...plain.map((label): Meaning => ({ label, kind: 'keyword' })),
    ];
  }

  metrics(): Meaning[] {
    const root = only(this.root, (key) => key in FIGHT_KEYS || key === 'bestiary' || key === 'variants');
    const mistakes = new Mistakes();
    checkShape(root, scenarioSchema, mistakes);
    const cells =
      unlessRefused(() => buildScenario({ source: this.source, root, cache: this.cache }, {}, mistakes))?.cells ?? [];
    return cells.flatMap(metricsOf).map(({ name, words }) => ({ label: name, kind: 'property', detail: words }));
  }

  /** The file that a value of `rules`, `with` or `bestiary` names. */
  file(key: string, text: string): Meaning | undefined {
    const at = { source: this.source, start: 0, end: 0 };
    const name = { kind: 'leaf', text, at } as const;
    const isRules = fold(key) === 'rules';
    const find = isRules ? findRules : fold(key) === 'with' ? findLayer : undefined;
    const source = unlessRefused(() => (find ? find(name, this.files) : this.files.read(text, at)));
    const ruleSet = isRules ? unlessRefused(() => this.cache.ruleSet({ rules: name, layers: [] })) : undefined;
    return (
      source && { label: text, kind: 'constant', detail: ruleSet?.title, about: ruleSet?.about, at: { ...at, source } }
    );
  }

  bundled(): Meaning[] {
    return this.files.bundledNames().map((label) => ({ label, kind: 'constant' }));
  }
}
