import { meanOf } from '../../dice/distribution.js';
import { DiceError } from '../../dice/error.js';
import type { Dice } from '../../dice/notation.js';
import { type Cell, countsOfSide, foesIn, type Squad } from '../../fight/cell.js';
import { namesText, recordsAt } from '../../fight/holdings.js';
import { inWords } from '../../language/definitions.js';
import {
  deckText,
  formatValue,
  type Holdings,
  type Initiative,
  type RuleSet,
  type Setting,
  type Value,
} from '../../language/rule-set.js';
import { command, overrideWords } from '../../scenario/commands.js';
import { annotated, bullets, commandLine, facts, folded, table } from '../elements.js';
import { counted, NOT_MODELED, plain } from '../format.js';
import { type Content, html } from '../html.js';
import type { Section } from '../shell.js';
import type { Study } from '../study.js';
import { listed, rosterText, trialOf } from '../words.js';
import { byCase, everyFigure } from './figures.js';

const TURN_ORDERS: Readonly<Record<Initiative, string>> = {
  sides: 'One side acts, then the other. A coin decides which, once a fight.',
  sides_each_round: 'One side acts, then the other. A coin decides which, each round.',
  listed: 'The first side acts, then the second.',
  chosen: 'The rules choose who acts next, turn by turn.',
  individual: 'Each acts alone, in the order of d20 + initiative, rolled once a fight.',
  simultaneous: 'Everyone acts together, so those who fall still strike that round.',
  custom: 'The rules give each combatant its place in the order.',
};

const TARGETINGS = new Map([
  ['random', 'any enemy who is fighting, picked again for each attack'],
  ['focus', 'the first listed enemy who is fighting'],
  ['weakest', 'the weakest enemy'],
  ['spread', 'the enemy attacked least this round'],
]);

/** `4 to 9, mean 6.5`. */
function spreadText(dice: Dice): string {
  const range =
    dice.highest === Infinity ? `${plain(dice.lowest)} or more` : `${plain(dice.lowest)} to ${plain(dice.highest)}`;
  try {
    return `${range}, mean ${plain(meanOf(dice))}`;
  } catch (error) {
    // Dice that are quick to roll may still be too much to work out.
    if (error instanceof DiceError) return range;
    throw error;
  }
}

function valueCell(value: Value | undefined, { formula }: Setting): Content {
  if (value === undefined) return html`<code>${formula}</code>`;
  return typeof value === 'object' && value.lowest < value.highest
    ? annotated(value.text, spreadText(value))
    : formatValue(value);
}

/** A combatant, or the options. */
interface StatBlock {
  readonly stats: ReadonlyMap<string, Value>;
  readonly records?: Holdings | undefined;
}

interface StatRow {
  readonly label: Content;
  cell(holder: StatBlock): Content;
  /** Whether it is rolled or drawn, or is not the default. */
  isTelling(holder: StatBlock): boolean;
}

/** A row for each setting that some rule reads. A deck has one for all its cards. */
function rowsOf(all: RuleSet['stats'], holders: RuleSet['holders']['stats'] = new Map()): StatRow[] {
  const settings = [...all.values()].filter(({ used }) => used);
  const plainRows = settings.flatMap((setting): StatRow[] => {
    const { name, description, partOf } = setting;
    const deck = partOf?.isDeck ? partOf : undefined;
    if (deck && deck.key !== deck.keys[0]) return [];
    const countIn = ({ stats }: StatBlock, card: string): string =>
      formatValue(stats.get(card) ?? all.get(card)!.formula!);
    return [
      {
        label: annotated(deck?.name ?? name, description),
        cell: (holder) =>
          deck ? deckText(deck, (card) => countIn(holder, card)) : valueCell(holder.stats.get(name), setting),
        isTelling: ({ stats }) =>
          deck !== undefined || stats.get(name) !== setting.default || typeof setting.default === 'object',
      },
    ];
  });
  const heldRows = [...holders.values()]
    .filter(({ used }) => used)
    .map(
      ({ name, description }): StatRow => ({
        label: annotated(name, description),
        cell: ({ records }) => namesText(records?.get(name)),
        isTelling: ({ records }) => (records?.get(name)?.length ?? 0) > 0,
      }),
    );
  return [...plainRows, ...heldRows];
}

/** A table for each kind of record, with a row for each one that is held. */
function recordTables({ ruleSet, records }: Cell, squads: readonly Squad[]): Content {
  const heldBy = (owner: string, kind: 'stats' | 'options', holdings: Holdings | undefined) =>
    recordsAt('', ruleSet.holders[kind], holdings).flatMap((held) => (held.holder.used ? { ...held, owner } : []));
  const kinds = new Map(squads.map((squad) => [squad.combatant, squad.records]));
  const all = [
    ...Array.from(kinds, ([name, own]) => heldBy(name, 'stats', own)).flat(),
    ...heldBy('options', 'options', records),
  ];
  return ruleSet.definitions.records.map((kind) => {
    const held = all.filter(({ holder }) => holder.record === kind);
    if (held.length === 0) return undefined;
    const columns = rowsOf(held[0]!.holder.fields).map(({ label, cell }) => ({
      heading: label,
      cells: held.map(({ record }) => cell(record)),
    }));
    const names = { heading: 'Name', cells: held.map(({ record, owner }) => annotated(record.name, owner)) };
    return table([names, ...columns], { caption: `Records: ${inWords(kind)}` });
  });
}

/** Rules have many stats that a scenario leaves alone. Those are folded away, unless they are rolled. */
function statBlocks(cell: Cell): Content {
  const { sides, ruleSet } = cell;
  const present = sides.flatMap(({ name, squads }, side) =>
    squads
      .filter((_, at) => countsOfSide(cell, side).some((counts) => counts[at] !== 0))
      .map((squad) => ({ ...squad, side: name })),
  );
  const tableOf = (stats: readonly StatRow[], caption?: string): Content =>
    table(
      [
        { heading: 'Stat', cells: stats.map(({ label }) => label) },
        ...present.map((squad) => ({
          heading: annotated(squad.combatant, squad.side),
          cells: stats.map((stat) => stat.cell(squad)),
        })),
      ],
      { caption },
    );
  const isTelling = (stat: StatRow): boolean => present.some(stat.isTelling);
  const stats = rowsOf(ruleSet.stats, ruleSet.holders.stats);
  const [telling, usual] = [stats.filter(isTelling), stats.filter((stat) => !isTelling(stat))];
  return [
    telling.length > 0 && tableOf(telling, 'Stat blocks'),
    recordTables(cell, present),
    usual.length > 0 && folded(`${counted(usual.length, 'stat')} left at the default`, tableOf(usual)),
  ];
}

function optionsTable({ ruleSet, options, records }: Cell): Content {
  const settings = rowsOf(ruleSet.options, ruleSet.holders.options);
  if (settings.length === 0) return undefined;
  return table(
    [
      { heading: 'Option', cells: settings.map(({ label }) => label) },
      { heading: 'Value', cells: settings.map((option) => option.cell({ stats: options, records })) },
    ],
    { caption: 'Options' },
  );
}

function tactics({ sides }: Cell): Content {
  const users = new Map<string, Set<string>>();
  for (const { combatant, stats } of sides.flatMap(({ squads }) => squads)) {
    const aim = TARGETINGS.get(String(stats.get('targeting')));
    if (aim) users.set(aim, (users.get(aim) ?? new Set<string>()).add(combatant));
  }
  return Array.from(users, ([aim, names]) =>
    users.size === 1 ? `Everyone attacks ${aim}.` : `The target of ${listed([...names])} is ${aim}.`,
  ).join(' ');
}

/** In a campaign the second side is whatever its encounters list. */
function sidesText(cell: Cell): string {
  const [first, second] = cell.sides;
  const foes = cell.campaign?.encounters.map((_, at) => rosterText(foesIn(cell, at))) ?? [rosterText(second.squads)];
  const against = new Set(foes).size === 1 ? foes[0] : `in turn: ${foes.join('; ')}`;
  return `${first.name} (${rosterText(first.squads)}) against ${second.name} (${against})`;
}

/** All that one cell's fights rest on: its rules, their assumptions, its sides and their stats. */
function groundsOf(cell: Cell): Content {
  const { ruleSet, campaign } = cell;
  const rulings = facts([
    ['Rules', html`<b>${ruleSet.title}</b> (<code>${ruleSet.name}</code>). ${ruleSet.about}`],
    ['Source', ruleSet.credit],
    ['Injured means', ruleSet.injuredMeans ?? 'The rules do not say.'],
    ['Maimed means', ruleSet.canMaim ? (ruleSet.maimedMeans ?? 'The rules do not say.') : `Maiming is ${NOT_MODELED}.`],
    ['Assumptions', bullets(ruleSet.assumptions)],
    ['Sides', sidesText(cell)],
    [
      'Campaign',
      campaign &&
        `${counted(campaign.encounters.length, 'encounter')}, with ${counted(campaign.restDays, 'day')} of rest between.`,
    ],
    ['Initiative', html`${TURN_ORDERS[cell.initiative]} (<code>${cell.initiative}</code>)`],
    ['Tactics', tactics(cell)],
    ['Stalemate', `A fight still going after ${counted(cell.maxRounds, 'round')}.`],
  ]);
  return [rulings, statBlocks(cell), optionsTable(cell)];
}

function methodText({ results, first }: Study): string {
  if (results.cells.every(({ method }) => method === 'exact')) {
    return 'The figures are exact: they come from the chance of every roll, with no fight sampled.';
  }
  const trial = trialOf(first.cell);
  return `The figures come from sampled ${trial}s, and each has a 95% interval. Something that no ${trial} showed is “none seen”, or under 3 in N, which is as much as N ${trial}s can say. It “cannot happen” only if the rules and these stats rule it out. Maps, ranges and clever play are left out.`;
}

export function groundsSection(study: Study, path: string): Section {
  const { scenario, results } = study;
  const isSampled = results.cells.some(({ method }) => method === 'sampled');
  const sweep = scenario.sweep.map(
    ({ path, values }) =>
      html`<code>${path}</code>: ${values.length > 20 ? `${values.length} values from ${values[0]} to ${values.at(-1)}` : values.join(', ')}`,
  );
  return {
    id: 'grounds',
    title: 'What this rests on',
    content: html`${byCase(study, ({ cell }) => groundsOf(cell))}
<h3>The run</h3>${facts([
      ['Method', methodText(study)],
      ['Sweep', bullets(sweep)],
      ['Seed', isSampled && html`<code>${results.seed}</code>`],
      ['To reproduce it', commandLine(command('run', path, overrideWords(scenario.overrides)))],
    ])}

${folded('Every figure', everyFigure(study))}`,
  };
}
