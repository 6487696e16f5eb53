import { Mistakes, refuse } from '../base/diagnostics.js';
import { RecentlyUsed } from '../base/recently-used.js';
import { type Files, type Source, textOf } from '../base/source.js';
import { plainDefault, SCHEDULED } from './check/fields.js';
import type { TakenNames } from './check/reports.js';
import { type CheckedRules, checkRules } from './check/rule-set.js';
import { idleNamesakes, idleParts } from './check/strays.js';
import { templateOf } from './check/templates.js';
import { asWritten, type Definitions, type Field, type FieldOwner, isHidden, ownerFor } from './definitions.js';
import { gather, type RulesFile, type RulesLayer } from './gather.js';
import { keepNamesApart } from './hygiene.js';
import { link } from './link.js';
import { readRemarks } from './remarks.js';
import { fingerprintOf, type RecordSetting, type RuleSet, type Setting } from './rule-set.js';
import type { Declaration } from './syntax.js';

/** The stats or options that a scenario can set. */
const fieldsOf = ({ fields }: Definitions, owner: FieldOwner): Field[] =>
  fields.filter((field) => field.owner === owner && field.role !== 'track' && !isHidden(field.name));

function settingsOf({ checker, typed, usage }: CheckedRules, owner: FieldOwner): Map<string, Setting> {
  const settings = fieldsOf(checker.definitions, owner).filter(({ holds }) => !holds);
  return new Map(
    settings.map((field) => {
      const { name, initial, bounds, description, partOf } = field;
      const { type } = typed.fields.get(field)!;
      const value = plainDefault(checker, field);
      const setting: Setting = {
        name,
        type: type.kind as Setting['type'],
        choices: type.kind === 'choice' ? type.names.map(asWritten) : [],
        lowest: bounds?.lowest ?? -Infinity,
        highest: bounds?.highest ?? Infinity,
        whole: field.whole && (type.kind === 'number' || type.kind === 'dice'),
        default: typeof value === 'string' ? asWritten(value) : value,
        formula: initial && value === undefined ? textOf(initial.at) : undefined,
        description,
        isNew: field.mark === 'new',
        used: usage.read.has(field) || (owner === 'combatant' && SCHEDULED.includes(name)),
        ...(partOf && { partOf }),
      };
      return [name, setting];
    }),
  );
}

function holdersOf(checked: CheckedRules, owner: FieldOwner): Map<string, RecordSetting> {
  const holders = fieldsOf(checked.checker.definitions, owner).filter(({ holds }) => holds);
  return new Map(
    holders.map((field) => {
      const { name, description } = field;
      const { name: record, isList } = field.holds!;
      const fields = settingsOf(checked, ownerFor(record));
      return [name, { name, description, used: checked.usage.read.has(field), record, isList, fields }];
    }),
  );
}

const nameOf = ({ path }: Source): string => path.replace(/^.*[/\\]|\.rules$/g, '');

function ruleSetOf(files: readonly RulesFile[], taken: TakenNames, source: Source): RuleSet {
  const mistakes = new Mistakes();
  const definitions = link(keepNamesApart(files, mistakes), mistakes);
  const remarks = readRemarks(files, mistakes);
  mistakes.throwIfAny();
  const checked = checkRules(definitions, source, taken, remarks.initiative === 'chosen');
  checked.checker.mistakes.throwIfAny();
  if (!definitions.hooks.some(({ name }) => name === 'turn')) {
    refuse('These rules do not say what happens on a turn.', { source, start: 0, end: 0 }, 'Add: on turn(self) { … }');
  }
  const name = nameOf(source);
  return {
    name,
    ...remarks,
    title: remarks.title ?? name,
    canMaim: checked.usage.maims,
    stats: settingsOf(checked, 'combatant'),
    options: settingsOf(checked, 'fight'),
    holders: { stats: holdersOf(checked, 'combatant'), options: holdersOf(checked, 'fight') },
    recordNames: new Map(),
    recordEvents: checked.usage.recordCounts.map(templateOf),
    reported: definitions.reported.map((value) => value.name),
    events: checked.usage.events,
    notices: [
      ...remarks.notices,
      ...idleNamesakes(definitions, checked.usage),
      ...idleParts(files.at(-1)!, definitions, checked.usage),
    ],
    sources: files.map((file) => file.source),
    definitions,
    typed: checked.typed,
  };
}

/** Whether a part only offers stats, options and rules, and the rules under it take up none of them. */
function isUnread({ declarations }: RulesFile, { stats, options, definitions }: RuleSet): boolean {
  const isOffer = (item: Declaration): boolean =>
    item.kind === 'field'
      ? (stats.get(item.name) ?? options.get(item.name))?.used === false
      : item.kind === 'remark' || (item.kind === 'rule' && !definitions.rules.get(item.name)?.original);
  return declarations.some(({ kind }) => kind === 'field') && declarations.every(isOffer);
}

/** The rules as a file would give them that extends `own` and uses each layer, under the names of them all. */
function layered(own: Source, layers: readonly RulesLayer[], files: readonly RulesFile[], taken: TakenNames): RuleSet {
  const below = files.slice(0, files.findIndex(({ source }) => source.path === own.path) + 1);
  const buildsOn = [own, ...layers.map(({ source }) => source)].map(({ path }) => ({ path, isNew: false }));
  const source = { path: `${own.path} and its layers`, text: '' };
  const ruleSet = ruleSetOf(
    [...files, { source, isBundled: false, isCore: false, buildsOn, declarations: [] }],
    taken,
    own,
  );
  const { title = nameOf(own), about, credit } = readRemarks(below, new Mistakes());
  const idle = layers.flatMap(({ source }) => {
    const file = files.find((one) => one.source.path === source.path)!;
    const why = below.includes(file)
      ? `${nameOf(own)} has it already`
      : isUnread(file, ruleSet) && `no rule of ${nameOf(own)} reads it`;
    return why ? `with: ${nameOf(source)} changes nothing, since ${why}.` : [];
  });
  const suffix = layers.map((layer) => ` + ${nameOf(layer.source)}`).join('');
  return {
    ...ruleSet,
    name: nameOf(own) + suffix,
    title: title + suffix,
    about,
    credit,
    notices: [...ruleSet.notices, ...idle],
    sources: files.map((file) => file.source),
  };
}

const recent = new RecentlyUsed<RuleSet>(24);

/**
 * Reads and checks a rules file, with all that it extends and uses. Throws an `InputError` with every mistake.
 */
export function checkRuleSet(
  source: Source,
  files: Files,
  taken: TakenNames,
  layers: readonly RulesLayer[] = [],
): RuleSet {
  const gathered = gather(source, files, layers);
  const key = fingerprintOf(gathered.map((file) => file.source)) + layers.map((layer) => layer.source.path).join();
  return recent.get(key, () =>
    layers.length > 0 ? layered(source, layers, gathered, taken) : ruleSetOf(gathered, taken, gathered.at(-1)!.source),
  );
}
