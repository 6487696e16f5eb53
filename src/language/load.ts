import { Mistakes, refuse } from '../base/diagnostics.js';
import { RecentlyUsed } from '../base/recently-used.js';
import { type Files, type Source, textOf } from '../base/source.js';
import { plainDefault, SCHEDULED } from './check/fields.js';
import type { TakenNames } from './check/reports.js';
import { type CheckedRules, checkRules } from './check/rule-set.js';
import type { Usage } from './check/scope.js';
import { idleNamesakes, idleParts } from './check/strays.js';
import { templateOf } from './check/templates.js';
import { asWritten, type Definitions, type Field, type FieldOwner, isHidden, ownerFor } from './definitions.js';
import { gather, type RulesFile, type RulesLayer } from './gather.js';
import { keepNamesApart } from './hygiene.js';
import { isIdleLayer, refuseDisplacing } from './layers.js';
import { link } from './link.js';
import { readRemarks } from './remarks.js';
import { fingerprintOf, type RecordSetting, type RuleSet, type Setting } from './rule-set.js';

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

function ruleSetOf(files: readonly RulesFile[], taken: TakenNames, source: Source): { ruleSet: RuleSet; usage: Usage } {
  const mistakes = new Mistakes();
  const linked = link(keepNamesApart(files, mistakes), mistakes);
  const remarks = readRemarks(files, mistakes);
  mistakes.throwIfAny();
  const checked = checkRules(linked, source, taken, remarks.initiative === 'chosen');
  checked.checker.mistakes.throwIfAny();
  const { definitions } = checked.checker;
  if (!definitions.hooks.some(({ name }) => name === 'turn')) {
    refuse('These rules do not say what happens on a turn.', { source, start: 0, end: 0 }, 'Add: on turn(self) { … }');
  }
  const name = nameOf(source);
  const ruleSet: RuleSet = {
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
  return { ruleSet, usage: checked.usage };
}

/** The rules as a file would give them that extends `own` and uses each layer, under the names of them all. */
function layered(own: Source, layers: readonly RulesLayer[], files: readonly RulesFile[], taken: TakenNames): RuleSet {
  const below = files.slice(0, files.findIndex(({ source }) => source.path === own.path) + 1);
  const buildsOn = [own, ...layers.map(({ source }) => source)].map(({ path }) => ({ path, isNew: false }));
  const source = { path: `${own.path} and its layers`, text: '' };
  const { ruleSet, usage } = ruleSetOf(
    [...files, { source, isBundled: false, isCore: false, buildsOn, declarations: [] }],
    taken,
    own,
  );
  let start = below.length;
  for (const { source, at } of layers) {
    // A layer's files come together, and end with its own.
    const end = Math.max(start, files.findIndex((one) => one.source.path === source.path) + 1);
    const added = files.slice(start, end);
    const names = { part: nameOf(source), own: nameOf(own), at };
    if (added.at(-1)?.isBundled) refuseDisplacing(added, below, ruleSet.definitions, usage, names);
    start = end;
  }
  const { title = nameOf(own), about, credit } = readRemarks(below, new Mistakes());
  const idle = layers.flatMap(({ source }) => {
    const file = files.find((one) => one.source.path === source.path)!;
    const why = below.includes(file)
      ? `${nameOf(own)} has it already`
      : isIdleLayer(file, ruleSet, usage) && `no rule of ${nameOf(own)} reads it`;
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
    layers.length > 0
      ? layered(source, layers, gathered, taken)
      : ruleSetOf(gathered, taken, gathered.at(-1)!.source).ruleSet,
  );
}
