/** An editor's questions about a scenario or one of its bestiaries. */
import type { Files, Source } from '../../base/source.js';
import { lineAround } from '../../language/editor/analysis.js';
import { type Completions, completionsOf, type Meaning, type Mention } from '../../language/editor/answers.js';
import { fold } from '../names.js';
import { cursorAt, ITEM, unquoted, type YamlCursor } from './cursor.js';
import { schemaExamples, schemaKeys } from './schema-keys.js';
import { Vocabulary } from './vocabulary.js';

export interface OpenScenario {
  readonly source: Source;
  /** The same file, unless that is a bestiary. */
  readonly scenario: Source;
  readonly files: Files;
}

const LIKE: Meaning = { label: 'like', kind: 'keyword', about: 'Starts from the stats of another combatant.' };

const EACH_MONSTER: Meaning = {
  label: 'each monster',
  kind: 'keyword',
  about: 'In a sweep, every row of the bestiary in turn.',
};

/** Whether a path has these steps, where `*` is any. */
function matches(path: readonly string[], pattern: string): boolean {
  const steps = pattern.split('.');
  return steps.length === path.length && steps.every((step, place) => step === '*' || step === path[place]);
}

/** A variant has the keys of the whole file. */
const inFight = (path: readonly string[]): readonly string[] =>
  path[0] === 'variants' && path.length > 1 ? path.slice(2) : path;

function keysAt(path: readonly string[], words: Vocabulary): Meaning[] {
  const is = (...patterns: string[]): boolean => patterns.some((pattern) => matches(inFight(path), pattern));
  if (is('options')) return words.settings('options');
  if (is('combatants.*')) return [...words.settings('stats'), LIKE];
  const inner = inFight(path);
  if (is('catalog.*')) return [...words.recordStats(), LIKE];
  if (is('combatants.*.*.*', 'options.*.*')) return [...words.recordStats(inner.at(-2)), LIKE];
  if (is('combatants.*.*', 'options.*'))
    return words.records(inner[0] === 'options' ? 'options' : 'stats', inner.at(-1)!);
  if (is('combatants', 'sides.*', 'campaign.encounters.-')) return words.combatants();
  if (is('sides')) return words.named('sides');
  if (is('variables') && path.length > 1) return words.named('variables');
  if (is('sweep', 'checks.-.at')) return words.paths();
  return schemaKeys(path);
}

/** A swept path takes the values of the place that it leads to, and a list those of its items. */
function valuePath(path: readonly string[]): readonly string[] {
  const plain = path.at(-1) === ITEM ? path.slice(0, -1) : path;
  return matches(plain, 'sweep.*') || matches(plain, 'checks.-.at.*') ? plain.at(-1)!.split('.') : inFight(plain);
}

function valuesAt(path: readonly string[], words: Vocabulary): Meaning[] {
  const is = (...patterns: string[]): boolean => patterns.some((pattern) => matches(path, pattern));
  if (is('rules')) return words.bundled();
  if (is('sides.*')) return [...words.combatants(), EACH_MONSTER];
  if (is('combatants.*.like')) return words.combatants();
  if (is('combatants.*.*')) return words.valuesOf('stats', path[2]!);
  if (is('catalog.*.*', 'combatants.*.*.*.*', 'options.*.*.*')) return words.recordValues(path.at(-1)!);
  if (is('options.*')) return words.valuesOf('options', path[1]!);
  if (is('checks.-.metric', 'show')) return words.metrics();
  if (is('checks.-.variant', 'checks.-.against')) return words.named('variants');
  return schemaExamples(path);
}

/** A cell of the first row is a stat's name. */
function headingAt(text: string, offset: number): YamlCursor | undefined {
  if (lineAround(text, offset).start > 0) return undefined;
  const from = text.slice(0, offset).search(/(?<=(?:^|[,;\t]) *)(?! )[^,;\t]*$/);
  return { path: ['*'], isKey: true, from, to: offset + text.slice(offset).search(/[,;\t\r\n]|$/) };
}

function read({ source, scenario, files }: OpenScenario, offset: number) {
  const isOwn = source.path === scenario.path;
  const cursor = (/\.[ct]sv$/i.test(source.path) ? headingAt : cursorAt)(source.text, offset);
  if (!cursor) return undefined;
  const keys = cursor.path.map(fold);
  const path = isOwn || keys[0] === 'combatants' ? keys : ['combatants', ...keys];
  const words = new Vocabulary(scenario, files, isOwn ? offset : 0);
  const asKey = cursor.isKey ? keysAt(path, words) : [];
  // After a dash there may be either.
  const isValue = !cursor.isKey || (path.at(-1) === ITEM && asKey.length === 0);
  const place = isValue ? valuePath(path) : undefined;
  return { ...cursor, words, place, meanings: place ? valuesAt(place, words) : asKey };
}

export function completeScenario(open: OpenScenario, offset: number): Completions | undefined {
  const found = read(open, offset);
  return found && completionsOf(found.from + (/["']/.test(open.source.text[found.from] ?? '') ? 1 : 0), found.meanings);
}

export function mentionInScenario(open: OpenScenario, offset: number): Mention | undefined {
  const found = read(open, offset);
  if (!found || found.from === found.to) return undefined;
  const { from, to, words, place, meanings } = found;
  const text = unquoted(open.source.text.slice(from, to));
  const isFile = place && ['rules', 'with', 'bestiary'].some((key) => matches(place, key));
  const meaning = isFile ? words.file(place[0]!, text) : meanings.find(({ label }) => fold(label) === fold(text));
  return meaning && { from, to, meaning };
}
