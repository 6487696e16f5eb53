import { type Mistakes, refuse } from '../base/diagnostics.js';
import type { Files, Source } from '../base/source.js';
import { nearest } from '../base/suggest.js';
import { type CsvTable, readSheet } from './csv.js';
import type { Declared } from './declared.js';
import { fold, Names } from './names.js';
import { isNewStat, newStatsIn } from './new-columns.js';
import { combatantsSchema } from './schema.js';
import { checkShape } from './shape.js';
import { entriesOf, type Leaf, leafOf, type MappingEntry, mappingOf, type TreeNode, valueAt } from './tree.js';
import { givenTwice, readYaml } from './yaml.js';

/** Headings of monster tables that are one letter from a short stat such as `hp` or `dr`, and yet are no slip. */
const USUAL = new Set('ac al ap cr dr gp hd hp id ml mp mv no sp xp con'.split(' '));

/** Other words for the usual stats. */
const SYNONYMS = new Map([
  ['armor_class', 'ac'],
  ['atk', 'attack'],
  ['dam', 'damage'],
  ['dmg', 'damage'],
  ['hit_points', 'hp'],
  ['lvl', 'level'],
  ['to_hit', 'attack'],
]);

/** The stat that a heading was probably meant for, among those that have no heading of their own. */
function nearMiss(heading: string, missing: Names): string | undefined {
  const key = fold(heading);
  if (USUAL.has(key) || key.startsWith('#')) return undefined;
  const firstWord = key.split(/[^\p{L}\p{N}]/u)[0]!;
  return missing.find(SYNONYMS.get(key) ?? firstWord) ?? nearest(key, missing);
}

function readYamlSheet(source: Source, isStat: (name: string) => boolean, mistakes: Mistakes): CsvTable {
  const root = readYaml(source, mistakes);
  const listed = valueAt(root, 'combatants') ?? root;
  const headings = entriesOf(listed)
    .flatMap(({ value }) => entriesOf(value))
    .map(({ name, at }): Leaf => ({ kind: 'leaf', text: name, at }));
  const statsOf = (node: TreeNode): TreeNode =>
    node.kind === 'mapping'
      ? mappingOf(
          entriesOf(node).filter(({ name }) => isStat(name)),
          node.at,
        )
      : node;
  const combatants = entriesOf(listed).map((entry) => ({ ...entry, value: statsOf(entry.value) }));
  checkShape(listed.kind === 'mapping' ? mappingOf(combatants, listed.at) : listed, combatantsSchema, mistakes);
  return { headings, combatants };
}

function asBestiary(combatant: MappingEntry): MappingEntry {
  if (combatant.value.kind !== 'mapping') return combatant;
  const marked = (value: TreeNode): TreeNode => (value.kind === 'leaf' ? { ...value, inBestiary: true } : value);
  const stats = entriesOf(combatant.value).map((stat) => ({ ...stat, value: marked(stat.value) }));
  return { ...combatant, value: mappingOf(stats, combatant.value.at) };
}

/** Notes each unused heading that is nearly the name of a stat that has no column. */
function checkHeadings(unused: readonly Leaf[], missing: Names, mistakes: Mistakes): void {
  for (const heading of new Map(unused.map((one) => [one.text, one])).values()) {
    const meant = nearMiss(heading.text, missing);
    const mend = `Did you mean "${meant}"? If it is only a note, call it "#${heading.text}".`;
    if (meant) mistakes.add({ cause: `"${heading.text}" is nearly the name of a stat.`, at: heading.at, mend });
  }
}

export interface Bestiary {
  readonly combatants: ReadonlyMap<string, MappingEntry>;
  readonly sources: readonly Source[];
  readonly notices: readonly string[];
}

/** Reads the files that `bestiary:` names. A combatant's values are checked only if it fights. */
export function readBestiaries(
  paths: readonly TreeNode[],
  files: Files,
  declared: Declared,
  mistakes: Mistakes,
): Bestiary {
  const isDeclared = (name: string): boolean => fold(name) === 'like' || declared.takes('stats', name);
  const stats = new Names(declared.names('stats').filter((name) => !isNewStat(declared, name)));
  const meansStat = (heading: string): boolean =>
    isDeclared(heading) || SYNONYMS.has(fold(heading)) || USUAL.has(fold(heading));
  const bestiary = { combatants: new Map<string, MappingEntry>(), sources: [] as Source[], notices: [] as string[] };
  for (const { text, at } of paths.map(leafOf)) {
    const isSheet = /\.(csv|tsv|txt)$/i.test(text);
    if (!isSheet && !/\.(ya?ml|json)$/i.test(text)) {
      refuse('A bestiary is a .csv, .tsv, .txt, .yaml or .json file.', at, 'Save a spreadsheet as CSV UTF-8.');
    }
    const source = files.read(text, at);
    const read = (isStat: (name: string) => boolean, noted: Mistakes): CsvTable[] =>
      isSheet ? readSheet(source, isStat, meansStat, noted) : [readYamlSheet(source, isStat, noted)];
    const newStats = newStatsIn((noted) => read(isDeclared, noted), declared);
    const isStat = (name: string): boolean =>
      isNewStat(declared, name) ? newStats.find(name) !== undefined : isDeclared(name);
    const tables = read(isStat, mistakes);
    for (const combatant of tables.flatMap(({ combatants }) => combatants)) {
      const earlier = bestiary.combatants.get(fold(combatant.name));
      if (earlier) mistakes.add(givenTwice(earlier, combatant));
      else bestiary.combatants.set(fold(combatant.name), asBestiary(combatant));
    }
    const unused = tables.flatMap(({ headings }) => {
      // In YAML each combatant has keys of its own, so that another's spelling a stat rightly excuses nothing.
      const present = new Names(isSheet ? headings.map((heading) => heading.text) : []);
      const others = headings.filter((heading) => !isStat(heading.text));
      checkHeadings(others, new Names([...stats].filter((stat) => !present.find(stat))), mistakes);
      return others;
    });
    const list = [...new Names(unused.map((heading) => heading.text))].join(', ');
    if (list) bestiary.notices.push(`${source.path} has unused columns, which no rule reads: ${list}.`);
    const [first, ...more] = newStats;
    if (first) {
      const mend = `If one is only a note, start its heading with #, as in "#${first}".`;
      bestiary.notices.push(
        `${source.path} sets stats that are new to these rules: ${[first, ...more].join(', ')}. ${mend}`,
      );
    }
    bestiary.sources.push(source);
  }
  return bestiary;
}
