import { Mistakes, refuse } from '../base/diagnostics.js';
import { RecentlyUsed } from '../base/recently-used.js';
import { type Files, type Source, textOf } from '../base/source.js';
import { plainDefault, SCHEDULED } from './check/fields.js';
import { type CheckedRules, checkRules } from './check/rule-set.js';
import { idleNamesakes } from './check/strays.js';
import { asWritten, type Field, isHidden } from './definitions.js';
import { gather, type RulesFile } from './gather.js';
import { keepNamesApart } from './hygiene.js';
import { link } from './link.js';
import { readRemarks } from './remarks.js';
import { fingerprintOf, type RuleSet, type Setting } from './rule-set.js';

function settingsOf({ checker, typed, usage }: CheckedRules, role: Field['role']): Map<string, Setting> {
  const settings = checker.definitions.fields.filter((field) => field.role === role && !isHidden(field.name));
  return new Map(
    settings.map((field) => {
      const { name, initial, bounds, description } = field;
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
        used: usage.read.has(field) || SCHEDULED.includes(name),
      };
      return [name, setting];
    }),
  );
}

function ruleSetOf(files: readonly RulesFile[], metrics: readonly string[]): RuleSet {
  const { source } = files.at(-1)!;
  const mistakes = new Mistakes();
  const definitions = link(keepNamesApart(files, mistakes), mistakes);
  const remarks = readRemarks(files, mistakes);
  mistakes.throwIfAny();
  const checked = checkRules(definitions, source, metrics, remarks.initiative === 'chosen');
  checked.checker.mistakes.throwIfAny();
  if (!definitions.hooks.some(({ name }) => name === 'turn')) {
    refuse('These rules do not say what happens on a turn.', { source, start: 0, end: 0 }, 'Add: on turn(self) { … }');
  }
  const name = source.path.replace(/^.*[/\\]|\.rules$/g, '');
  return {
    name,
    ...remarks,
    title: remarks.title ?? name,
    canMaim: checked.usage.maims,
    stats: settingsOf(checked, 'stat'),
    options: settingsOf(checked, 'option'),
    reported: definitions.reported.map((value) => value.name),
    events: checked.usage.events,
    notices: idleNamesakes(definitions, checked.usage),
    sources: files.map((file) => file.source),
    definitions,
    typed: checked.typed,
  };
}

const recent = new RecentlyUsed<RuleSet>(24);

/**
 * Reads and checks a rules file, with all that it extends and uses. Throws an `InputError` with every mistake.
 * `metrics` are the names that a reported value cannot have.
 */
export function checkRuleSet(source: Source, files: Files, metrics: readonly string[]): RuleSet {
  const gathered = gather(source, files);
  return recent.get(fingerprintOf(gathered.map((file) => file.source)), () => ruleSetOf(gathered, metrics));
}
