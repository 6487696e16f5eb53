import { isWhole } from '../dice/arithmetic.js';
import { LIMITS } from '../limits.js';
import { BUILT_INS } from './checker/built-ins.js';
import { runHooks, runRule, stillInFight } from './checker/calls.js';
import { Checker, type Findings } from './checker/checker.js';
import { declareFields, defaultOf, fieldNamed, plainDefault } from './checker/fields.js';
import { noteStaleFormulas } from './checker/formulas.js';
import { GROUPS } from './checker/groups.js';
import { textOf } from './checker/places.js';
import { noteStrays } from './checker/strays.js';
import { describe, UNKNOWN } from './checker/types.js';
import { type Definitions, type Field, MOMENTS } from './definitions.js';
import { Mistakes, refuse } from './diagnostics.js';
import { gather } from './gather.js';
import { link } from './link.js';
import { readRemarks } from './remarks.js';
import type { RuleSet, Setting } from './rule-set.js';
import type { Files, Source } from './source.js';
import { suggest } from './suggest.js';
import type { Name } from './syntax.js';

/** The schedule reads these of the core library's fields itself. */
const SCHEDULED = ['initiative', 'turn_order'];

const MEMBER_METRICS = ['dead', 'unhurt', 'dead_or_maimed', 'dead_in_fight', 'fled', 'down'];

function checkField(c: Checker, field: Field): void {
  const { type } = c.storage.get(field)!;
  if (field.owner === 'combatant' && SCHEDULED.includes(field.name) && (type.kind !== 'number' || field.index)) {
    refuse(`"${field.name}" orders the turns, so it must be one number.`, field.at);
  }
  if (!field.initial) return;
  defaultOf(c, field, 0);
  const value = plainDefault(c, field);
  const isFraction = typeof value === 'object' ? !isWhole(value.notation) : !Number.isInteger(Number(value) || 0);
  if (field.whole && isFraction) {
    const mend = 'Make it whole or, to allow fractions, give bounds with no "whole" after the colon.';
    refuse(
      `This default ${typeof value === 'object' ? 'can roll' : 'is'} a fraction, but "${field.name}" is a whole number.`,
      field.initial.at,
      mend,
    );
  }
  const reach = typeof value === 'number' ? { lowest: value, highest: value } : value;
  if (!field.bounds || typeof reach !== 'object') return;
  if (reach.lowest < field.bounds.lowest || reach.highest > field.bounds.highest) {
    refuse(`This default ${reach === value ? 'can fall' : 'is'} outside its own bounds.`, field.initial.at);
  }
}

function checkReported(c: Checker, { name, at }: Name): void {
  const known = c.definitions.fields.filter(({ owner }) => owner === 'combatant').map((field) => field.name);
  const field = fieldNamed(c, 'combatant', name) ?? refuse(`A combatant has no "${name}".`, at, suggest(name, known));
  const { type } = c.storage.get(field)!;
  if (field.index || !['number', 'flag', 'unknown'].includes(type.kind)) {
    const what = field.index ? 'a value for each choice' : describe(type);
    refuse(`Only numbers and flags can be reported, and this is ${what}.`, at, 'Count an event in its place.');
  }
  if (MEMBER_METRICS.includes(name)) refuse(`Every rule set has a metric called "${name}".`, at, 'Use another name.');
  c.findings.read.add(field);
}

/** Checks all that a fight can reach, and then the rules that nothing calls. The findings are of the first only. */
function check(c: Checker, own: Source): Findings {
  const { mistakes, definitions } = c;
  c.room = LIMITS.programSize;
  declareFields(c);
  for (const { name, at } of definitions.rules.values()) {
    if (BUILT_INS.has(name) || GROUPS.has(name) || name === 'original') {
      mistakes.add({ cause: `"${name}" is built in.`, at, mend: 'Give this rule another name.' });
    }
  }
  for (const field of definitions.fields) mistakes.attempt(() => checkField(c, field));
  for (const name of definitions.reported) mistakes.attempt(() => checkReported(c, name));
  const afresh = (write: () => void): void => {
    c.b.reachable = true;
    if (c.room > 0) mistakes.attempt(write);
  };
  for (const moment of MOMENTS) {
    for (const hook of definitions.hooks) if (hook.name === moment) afresh(() => runHooks(c, moment, [hook], 0));
  }
  afresh(() => stillInFight(c, 0));
  const { events, dice, read, changed, called } = c.findings;
  const findings = {
    ...c.findings,
    events: [...events],
    dice: [...dice],
    read: new Set(read),
    changed: new Map(changed),
    called: new Set(called),
  };
  for (const rule of definitions.rules.values()) {
    if (!called.has(rule)) afresh(() => runRule(c, rule, Array(rule.parameters.length).fill(UNKNOWN)));
  }
  mistakes.throwIfAny();
  // Only now, since a mistake hides the uses that come after it.
  noteStrays(c, own, findings.called);
  noteStaleFormulas(c, own, findings.changed);
  mistakes.throwIfAny();
  return findings;
}

function settingsOf(c: Checker, role: Field['role'], { read }: Findings): Map<string, Setting> {
  const settings = c.definitions.fields.filter((field) => field.role === role);
  return new Map(
    settings.map((field) => {
      const { name, initial, bounds, description } = field;
      const { type } = c.storage.get(field)!;
      const value = plainDefault(c, field);
      const setting: Setting = {
        name,
        type: type.kind as Setting['type'],
        choices: type.kind === 'choice' ? type.names : [],
        lowest: bounds?.lowest ?? -Infinity,
        highest: bounds?.highest ?? Infinity,
        whole: field.whole && (type.kind === 'number' || type.kind === 'dice'),
        default: value,
        formula: initial && value === undefined ? textOf(initial.at) : undefined,
        description,
        used: read.has(field) || SCHEDULED.includes(name),
      };
      return [name, setting];
    }),
  );
}

/** Reads and checks a rules file, with all that it extends and uses. Throws an `InputError` with every mistake. */
export function loadRuleSet(source: Source, files: Files): RuleSet {
  const gathered = gather(source, files);
  const mistakes = new Mistakes();
  const definitions: Definitions = link(gathered, mistakes);
  const remarks = readRemarks(gathered, mistakes);
  mistakes.throwIfAny();
  const c = new Checker(definitions, { seats: [1, 1], simultaneous: false }, true);
  const findings = check(c, source);
  if (!definitions.hooks.some(({ name }) => name === 'turn')) {
    refuse('These rules do not say what happens on a turn.', { source, start: 0, end: 0 }, 'Add: on turn(self) { … }');
  }
  const name = source.path.replace(/^.*[/\\]|\.rules$/g, '');
  return {
    name,
    ...remarks,
    title: remarks.title ?? name,
    canMaim: findings.maims,
    stats: settingsOf(c, 'stat', findings),
    options: settingsOf(c, 'option', findings),
    reported: definitions.reported.map((value) => value.name),
    events: findings.events,
    sources: gathered.map((file) => file.source),
    definitions: { ...definitions, dice: findings.dice },
  };
}
