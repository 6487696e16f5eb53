/** What a column's heading and cells say of its meaning. */
import { nearest } from '../../base/suggest.js';
import { fold } from '../names.js';
import type { Leaf } from '../tree.js';
import { CORE_STATS, type KnownStats } from './known-stats.js';
import { bareCell, plainMarks } from './shorthand.js';

/** One thing that a column could be. `columns` says so with `STAT: SPELLING`. */
export interface ColumnChoice {
  readonly stat: string;
  readonly spelling: string;
  /** Follows "It could be". */
  readonly meaning: string;
}

/** A heading as lower-case words, however it joins them. */
export const wordsOf = (heading: string): string =>
  fold(
    heading
      .replace(/^(stats|statistics|attributes)\./i, '')
      .replace(/^([a-z])\.([a-z])\.?$/i, '$1$2')
      .replace(/(?<=[a-z])(?=[A-Z])|(?<=HP|AC)(?=[A-Z][a-z])/g, ' '),
  )
    .replace(/[^\p{L}\p{N}#]+/gu, ' ')
    .trim();

const ATTACKS = '(?:attacks?|atks?|atts?|at)';

/** Headings with one clear meaning. */
const PLAIN: readonly (readonly [RegExp, string])[] = [
  [/^(hit ?points?|hit protection|health|hps?|hit points hp|hp hit points)$/, 'hp'],
  [/^(ac|armor ?class( ac)?|ac armor class|aac|ascending (ac|armor class))$/, 'ac'],
  [/^(to ?hit|(to hit|attack|atk|hit) (bonus|mod|modifier)|ab)$/, 'attack'],
  [
    new RegExp(
      `^((no|num|number|nr)( of)? ${ATTACKS}|#( | of )${ATTACKS}|#att?|${ATTACKS} (per )?(round|turn)|attack count)$`,
    ),
    'attacks',
  ],
  [/^(dam|dmg|(damage|dmg) (dice|die|roll|(per )?(attack|hit)))$/, 'damage'],
  [/^(lvl|lv)$/, 'level'],
  [/^(init|init(iative)? (bonus|mod|modifier))$/, 'initiative'],
];

/** Headings of monster tables that are one letter from a short stat such as `hp` or `dr`, and yet are no slip. */
const USUAL = new Set('ac al ap cr dr gp hd hp id ml mp mv no sp xp con atk att thac0 hit_dice'.split(' '));
const NAMES = ['name', 'combatant', 'monster', 'creature', 'monster name', 'creature name', 'npc', 'enemy'];

export const isNote = (heading: string): boolean => heading.startsWith('#');

/** A column with no heading is called by its number. */
export const isUnheaded = (heading: string): boolean => /^#\d+$/.test(heading);

/** How well it heads a column of names, the best being 0. It is -1 if it does not. */
export const nameRank = (heading: string): number => NAMES.indexOf(wordsOf(heading));

export const isUsual = (heading: string): boolean =>
  USUAL.has(fold(heading)) || PLAIN.some(([pattern]) => pattern.test(wordsOf(heading)));

/** The stat that a heading names, or plainly means. */
export function plainStat(heading: string, stats: KnownStats): string | undefined {
  if (heading.length > 200) return undefined;
  const words = wordsOf(heading);
  const synonym = PLAIN.find(([pattern]) => pattern.test(words))?.[1];
  const others = [/[()]/.test(heading) ? undefined : fold(words), synonym].filter((stat) => stat && !stats.isNew(stat));
  return [fold(heading), ...others].find((stat) => stat && stats.takes(stat));
}

export const hasDice = ({ text }: Leaf): boolean => /(?<![a-z])d\d/i.test(text);

export const most = (cells: readonly Leaf[], test: (cell: Leaf) => boolean): boolean =>
  cells.filter(test).length * 2 > cells.length;

/** The heading as a formula names it. */
export const named = (heading: string): string =>
  /^(?!d\d*$)\p{L}[\p{L}\d_. ]*$/iu.test(heading) ? heading : `\`${heading}\``;

/** Words that may follow a stat's name in a heading, and leave it the same stat. */
const QUALIFIER =
  /^(?:(?:max|avg|average|base|total) )?(.+?)(?: (?:value|score|total|avg|average|dice|roll|bonus|mod|base|max))?$/;

/** What a column could be, the likeliest first, if its heading does not plainly say. `cells` are some that are filled. */
export function choicesFor(heading: string, cells: readonly Leaf[], stats: KnownStats): ColumnChoice[] {
  const words = wordsOf(heading.replace(/.*\.\d+\./, '').replace(/(?<=\S) ?\(.*\)$/, ''));
  const choice = (stat: string, meaning: string, spelling = heading): ColumnChoice => ({ stat, spelling, meaning });
  const all = (): ColumnChoice[] => {
    if (/^(hd|hit di[c]?e)$/.test(words)) return [choice('hp', 'hit dice', `=hit_dice(${named(heading)})`)];
    if (words === 'thac0' || words === 'thaco') return [choice('attack', 'THAC0', `=19 - ${named(heading)}`)];
    if (/^(dpr|damage per round)$/.test(words)) return [choice('damage', 'the damage of a round, as one blow')];
    const isOfAttacks = new RegExp(`\\b(${ATTACKS}|dam|dmg|damage|weapons?|melee)\\b`).test(words);
    if (isOfAttacks && most(cells, hasDice)) {
      const isWorded = !most(cells, (cell) => stats.fits(cell, 'damage'));
      return [choice('damage', 'the damage', isWorded ? `=attacks(${named(heading)})` : heading)];
    }
    if (new RegExp(`^(${ATTACKS}|attks?|attack s)$`).test(words)) {
      const both = [choice('attacks', 'the number of attacks'), choice('attack', 'the bonus to hit')];
      return cells.some(({ text }) => /^[-+−]/.test(text)) ? both.reverse() : both;
    }
    const bare = QUALIFIER.exec(words)?.[1] ?? words;
    const loose = {
      armor: 'ac',
      defense: 'ac',
      def: 'ac',
      hit: 'attack',
      bab: 'attack',
      hits: 'hp',
      multiattack: 'attacks',
    };
    const stat =
      plainStat(words, stats) ?? plainStat(bare, stats) ?? Object.entries(loose).find(([word]) => word === bare)?.[1];
    return stat && !stats.isNew(stat) && most(cells, (cell) => stats.fits(cell, stat)) ? [choice(stat, stat)] : [];
  };
  return isNote(heading) || cells.length === 0 ? [] : all().filter(({ stat }) => stats.takes(stat));
}

/** The stat, among those that lack a column, that the heading is a typo for. Its cells must suit that stat too. */
export function slipFor(
  heading: string,
  cells: readonly Leaf[],
  lacking: readonly string[],
  stats: KnownStats,
): string | undefined {
  const stat = isNote(heading) || isUsual(heading) ? undefined : nearest(fold(heading), lacking);
  return stat && most(cells, (cell) => stats.fits(cell, stat)) ? stat : undefined;
}

/** Whether armor classes are nearly all under 10, as descending ones are. */
export function areDescending(cells: readonly Leaf[]): boolean {
  const values = cells.map((cell) => Number.parseInt(plainMarks(bareCell(cell, 'ac').text), 10));
  const count = (test: (value: number) => boolean): number => values.filter(test).length;
  const under = count((value) => value < 10);
  return under > 0 && under >= 4 * count((value) => value > 10) && under >= count((value) => value === 10);
}

export function armorChoices(heading: string): ColumnChoice[] {
  return [
    { stat: 'ac', spelling: `=19 - ${named(heading)}`, meaning: 'descending, with 9 for no armor' },
    { stat: 'ac', spelling: `=20 - ${named(heading)}`, meaning: 'descending, with 10 for no armor' },
    { stat: 'ac', spelling: heading, meaning: 'ascending' },
  ];
}

/** Whether a column that has a stat's name holds something else, as a `Save` column of "Fighter: 2" does. */
export function holdsNotes(stat: string, cells: readonly Leaf[], stats: KnownStats): boolean {
  if (!stats.isSingle(stat) || CORE_STATS.includes(stat)) return false;
  return (stats.isNew(stat) || cells.length >= 3) && !cells.some((cell) => stats.fits(cell, stat));
}
