import type { Cell, Entrance, Squad, SweepPoint } from '../fight/cell.js';
import { formatValue } from '../language/rule-set.js';
import type { Metric } from '../tally/metrics.js';
import { counted, fixed } from './format.js';

const PRONOUN = /^(us|them|we|they|me|you|him|her|it|ours|theirs|mine|yours|everyone|nobody|someone|[a-z])$/i;
const TAKES_NO_ARTICLE = /^(the|an?|our|my|your|their|his|her|some|side|team) | \d+$/;

/** `the party`, but `Lt. Dan`. A name that would be read as a word of the sentence is quoted: `“us”`. */
export function the(name: string): string {
  if (PRONOUN.test(name)) return quoted(name);
  const initial = name.charAt(0);
  return initial !== initial.toUpperCase() && !TAKES_NO_ARTICLE.test(name) ? `the ${name}` : name;
}

/** `the party wins`, but `the goblins win`. */
export function does(name: string, one: string, many: string): string {
  return `${the(name)} ${/([^su'’]s|men|folk|people|undead)$/i.test(name) && !PRONOUN.test(name) ? many : one}`;
}

/** Opens a sentence with `the`, and leaves a name as its author spelled it. */
export function sentence(text: string): string {
  return `${text.replace(/^(the|all|members|nobody|fights|encounters) /, (word) => word[0]!.toUpperCase() + word.slice(1))}.`;
}

export function quoted(name: string): string {
  return `“${name}”`;
}

/** `a, b and c`. */
export function listed(items: readonly string[]): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

const FAMILIAR = [2, 3, 4, 5, 6, 7, 8, 9, 10, 20];

/** A fraction that a player would say: the simplest that is close to the share, or else the closest. */
export function fractionNear(share: number): readonly [count: number, of: number] {
  const rarer = Math.min(share, 1 - share);
  if (rarer < 0.1) {
    const step = rarer > 1 / 20 ? 1 : rarer > 1 / 50 ? 5 : 10;
    const once = Math.round(Number((1 / rarer).toPrecision(rarer > 1 / 100 ? 3 : 2)) / step) * step;
    return [share < 0.5 ? 1 : once - 1, once];
  }
  const miss = (of: number): number =>
    Math.max(Math.abs(Math.round(share * of) / of - share), Math.min(rarer / 20, 0.02));
  const of = FAMILIAR.reduce((best, of) => (miss(of) < miss(best) - 1e-9 ? of : best));
  return [Math.round(share * of), of];
}

/** A share strictly between 0 and 1, as it is said at the table: `7 fights of 8`, `1 fight in 40`. */
export function fractionText(share: number, noun = ''): string {
  const [count, of] = fractionNear(share);
  const things = (count: number): string => (noun ? counted(count, noun) : fixed(count));
  if (count === 1) return `${things(1)} in ${fixed(of)}`;
  if (of > 20 && !noun) return `${fixed(count)} in ${fixed(of)}`;
  return of > 20 ? `all but ${things(1)} in ${fixed(of)}` : `${things(count)} of ${of}`;
}

/** `sides.goblins.goblin = 3, options.morale = true`. */
export function pointText(point: SweepPoint): string {
  return Object.entries(point)
    .map(([path, value]) => `${path} = ${value}`)
    .join(', ');
}

/** In a campaign, whether a figure is for one encounter or for all of them. Only the first side goes through all. */
export function spanOf({ per, side }: Pick<Metric, 'per' | 'side'>, cell: Cell): string | undefined {
  if (!cell.campaign) return undefined;
  return per === 'encounter' || side === 1 ? 'per encounter' : 'whole campaign';
}

/** A metric in words: `party: anyone dead`, `party: wins, per encounter`. */
export function metricLabel(metric: Metric, cell: Cell, sideName?: string, span = spanOf(metric, cell)): string {
  const { words, side, squad } = metric;
  const said = span ? `${words}, ${span}` : words;
  if (metric.scope === 'campaign' && metric.direction)
    return `${sideName ?? cell.sides[0].name}: ${said.toLowerCase()}`;
  if (side === undefined) return said;
  const { name, squads } = cell.sides[side]!;
  const whose = sideName ?? name;
  return `${squad === undefined ? whose : `${squads[squad]!.combatant} (${whose})`}: ${said}`;
}

/** What a metric's figure counts, for an axis. */
export function metricUnit({ scope, unit, per, side }: Metric, cell: Cell): string {
  if (scope === 'fight' && unit !== 'share') return 'Rounds';
  const fight = cell.campaign ? 'encounter' : 'fight';
  if (scope === 'event') return `Times in each ${fight}`;
  const each = per === 'member' ? 'member' : per === 'encounter' ? fight : trialOf(cell, per === 'side' ? side : 0);
  return unit === 'share' ? `Share of ${each}s` : `Mean for each ${each}`;
}

/** What a cell's `fights` counts, or what a side's fates are counted over: only the first side has a campaign. */
export function trialOf(cell: Cell, side = 0): 'fight' | 'encounter' | 'campaign' {
  if (!cell.campaign) return 'fight';
  return side === 0 ? 'campaign' : 'encounter';
}

/** A path as it is said: `goblin count` for `sides.goblins.goblin`, and `orc hp` for `combatants.orc.hp`. */
export function settingName(path: string, { sides }: Cell): string {
  const counts = sides.flatMap(({ name, squads }) =>
    squads.map(({ combatant }) => [`sides.${name}.${combatant}`, combatant]),
  );
  for (const [countPath, combatant] of counts) {
    if (path === countPath) return `${combatant} count`;
    if (path === `${countPath}.arrives`) return `${combatant} arrival round`;
  }
  for (const { name } of sides) {
    if (path === `sides.${name}`) return name;
    if (path === `sides.${name}.count` || path === `sides.${name}.#`) return `number of ${name}`;
  }
  const stat = /^combatants\.(.+)\.([^.]+)$/s.exec(path);
  return stat ? `${stat[1]} ${stat[2]}` : path.replace(/^(options|campaign|variables)\./, '');
}

/** Several paths as they are said. Any that would then share a name keep their paths. */
export function settingNames(paths: readonly string[], cell: Cell): string[] {
  const names = paths.map((path) => settingName(path, cell));
  return names.map((name, at) => (names.indexOf(name) === names.lastIndexOf(name) ? name : paths[at]!));
}

function entranceText({ arrives, counted }: Entrance): string {
  const when = arrives === 'called' ? 'when called' : arrives !== 0 && `from round ${formatValue(arrives)}`;
  return [when, !counted && 'not counted'].filter(Boolean).join(', ');
}

/** `2d4 × goblin and 1 × boss`. */
export function rosterText(squads: readonly Squad[]): string {
  const present = squads.filter(({ count }) => count !== 0);
  return (
    listed(
      present.map(
        ({ combatant, count, entrance }) =>
          `${formatValue(count)} × ${combatant}${entrance ? ` (${entranceText(entrance)})` : ''}`,
      ),
    ) || 'nobody'
  );
}
