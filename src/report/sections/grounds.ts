import { meanOf } from '../../dice/distribution.js';
import { DiceError } from '../../dice/error.js';
import type { Dice } from '../../dice/notation.js';
import { type Cell, countsOfSide, foesIn } from '../../fight/cell.js';
import { formatValue, type Initiative, type Setting, type Value } from '../../language/rule-set.js';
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
  ['random', 'any enemy who is fighting, anew for each attack'],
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

/** Rules have many stats that a scenario leaves alone. Those are folded away, unless they are rolled. */
function statBlocks(cell: Cell): Content {
  const { sides, ruleSet } = cell;
  const present = sides.flatMap(({ name, squads }, side) =>
    squads
      .filter((_, at) => countsOfSide(cell, side).some((counts) => counts[at] !== 0))
      .map((squad) => ({ ...squad, side: name })),
  );
  const tableOf = (stats: readonly Setting[], caption?: string): Content =>
    table(
      [
        { heading: 'Stat', cells: stats.map(({ name, description }) => annotated(name, description)) },
        ...present.map(({ combatant, side, stats: values }) => ({
          heading: annotated(combatant, side),
          cells: stats.map((stat) => valueCell(values.get(stat.name), stat)),
        })),
      ],
      { caption },
    );
  const isTelling = ({ name, default: usual }: Setting): boolean =>
    present.some(({ stats }) => stats.get(name) !== usual || typeof usual === 'object');
  const stats = [...ruleSet.stats.values()].filter(({ used }) => used);
  const [telling, usual] = [stats.filter(isTelling), stats.filter((stat) => !isTelling(stat))];
  return [
    telling.length > 0 && tableOf(telling, 'Stat blocks'),
    usual.length > 0 && folded(`${counted(usual.length, 'stat')} left at the default`, tableOf(usual)),
  ];
}

function optionsTable({ ruleSet, options }: Cell): Content {
  const settings = [...ruleSet.options.values()].filter(({ used }) => used);
  if (settings.length === 0) return undefined;
  return table(
    [
      { heading: 'Option', cells: settings.map(({ name, description }) => annotated(name, description)) },
      { heading: 'Value', cells: settings.map((option) => valueCell(options.get(option.name), option)) },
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
