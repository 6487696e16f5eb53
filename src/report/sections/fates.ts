import { headCounts, mostOf } from '../../fight/cell.js';
import { binned, binsFor, quantileOf } from '../bins.js';
import { type Case, distributionsOf, happens, isSome, loneMember, ownSide, sideKey, valueIn } from '../case.js';
import { brief, type Chart, type Series, type Stacks } from '../charts/chart.js';
import { DISTINCT_SERIES, FATE_COLORS, LATE_DEATH_COLOR, SIDE_COLORS } from '../charts/palette.js';
import { chooser, figure, folded, grid, note } from '../elements.js';
import { NOBODY, NOT_MODELED, sharePercent } from '../format.js';
import { briefText } from '../headlines.js';
import { type Content, html } from '../html.js';
import { rowLabels, sideName, termsNote, termsOf } from '../labels.js';
import type { Section } from '../shell.js';
import type { Study } from '../study.js';
import { the, trialOf } from '../words.js';
import { byCase, caseTable, lineStyle, whereText } from './figures.js';

const SIDES = [0, 1];

/** Some members of one case, whose metrics are named `prefix.dead` and so on. */
interface MemberGroup {
  readonly label: string;
  readonly one: Case;
  readonly prefix: string;
}

function withTerms(label: string, one: Case, side: number): string {
  return one.cell.campaign ? `${label}, ${termsOf(one, side)}` : label;
}

/** One chart of both sides if there is one case, and otherwise a chart of all cases for each side. */
function bySide(
  study: Study,
  chart: (groups: readonly MemberGroup[], whom: string, where: string) => Chart,
  sides = SIDES,
): Content {
  const { cases, first } = study;
  if (cases.length === 1) {
    const groups = first.sides.map(({ name }, side) => ({
      label: withTerms(name, first, side),
      one: first,
      prefix: name,
    }));
    return figure(chart(groups, 'each side', whereText(study)));
  }
  const chartOf = (side: number): Chart => {
    const labels = rowLabels(cases, side);
    const groups = cases.map((one, at) => ({ label: labels[at]!, one, prefix: one.sides[side]!.name }));
    return chart(groups, the(sideName(cases, side)), `${termsNote(cases, side)} ${whereText(study)}`.trim());
  };
  return grid(sides.map((side) => figure(chartOf(side))));
}

function isEmpty({ one, prefix }: MemberGroup): boolean {
  return one.result.metrics[`${prefix}.dead`]!.value === null;
}

function fatesChart(groups: readonly MemberGroup[], whom: string, where: string): Stacks {
  const canMaim = groups.some(({ one }) => one.cell.ruleSet.canMaim);
  const fates = Object.entries(FATE_COLORS).filter(([fate]) => canMaim || fate !== 'maimed');
  const remark = (group: MemberGroup): string | undefined => {
    if (isEmpty(group)) return NOBODY;
    return canMaim && !group.one.cell.ruleSet.canMaim ? `maiming ${NOT_MODELED}` : undefined;
  };
  return {
    kind: 'stacks',
    title: `What becomes of ${whom}`,
    note: `Each member’s worst fate, once the aftermath is over.${canMaim ? '' : ` Maiming is ${NOT_MODELED}.`}`,
    where,
    axis: 'Share of members',
    parts: fates.map(([name, color]) => ({ name, color })),
    rows: groups.map((group) => ({
      label: group.label,
      text: remark(group),
      shares: fates.map(([fate]) => brief(valueIn(group.one, `${group.prefix}.${fate}`))),
    })),
  };
}

function combatantsChart(one: Case, where: string): Content {
  const groups = one.sides.flatMap(({ name, squads }, side) =>
    squads.map(({ combatant }) => ({
      label: withTerms(`${combatant} (${name})`, one, side),
      one,
      prefix: `${name}.${combatant}`,
    })),
  );
  return figure(
    fatesChart(
      groups.filter((group) => !isEmpty(group)),
      'each combatant',
      where,
    ),
  );
}

function timingChart(groups: readonly MemberGroup[], whom: string, where: string): Stacks {
  return {
    kind: 'stacks',
    title: `When death comes to ${whom}`,
    note: 'Deaths in the fight, against deaths in its aftermath.',
    where,
    axis: 'Share of members',
    parts: [
      { name: 'dead in the fight', color: FATE_COLORS.dead },
      { name: 'dead after it', color: LATE_DEATH_COLOR },
    ],
    rows: groups.map(({ label, one, prefix }) => {
      const [dead, early] = [valueIn(one, `${prefix}.dead`), valueIn(one, `${prefix}.dead_in_fight`)];
      return {
        label,
        text: dead > 0 ? `${sharePercent(dead, one.result)} in all` : briefText(one, `${prefix}.dead`),
        shares: [early, Math.max(0, dead - early)].map(brief),
      };
    }),
  };
}

function timing(study: Study): Content {
  const late = (one: Case, side: number): number =>
    valueIn(one, sideKey(side, 'dead')) - valueIn(one, sideKey(side, 'dead_in_fight'));
  const diesLate = (side: number): boolean => study.cases.some((one) => isSome(late(one, side), one.result));
  const dies = (side: number): boolean => study.cases.some((one) => happens(one, sideKey(side, 'dead')));
  return SIDES.some(diesLate) && bySide(study, timingChart, SIDES.filter(dies));
}

function tolls(one: Case, where: string): Content {
  const charts = (['dead', 'maimed'] as const).flatMap((fate) =>
    one.sides.flatMap((side, at) => {
      if (loneMember(side) !== undefined || !happens(one, sideKey(at, fate))) return [];
      const trial = trialOf(one.cell, ownSide(one, at));
      const distribution = distributionsOf(one, at)[fate];
      const bins = binsFor([distribution], headCounts(one.cell)[ownSide(one, at)]);
      return figure({
        kind: 'columns',
        title: `How many of ${the(side.name)} ${fate === 'dead' ? 'die' : 'survive maimed'}`,
        note: `The losses in one ${trial}.`,
        where,
        x: { title: `Members ${fate}`, values: bins.labels },
        y: `Share of ${trial}s`,
        series: [{ name: '', color: FATE_COLORS[fate], shares: binned(distribution, bins) }],
      });
    }),
  );
  return grid(charts);
}

const MOST_STEPS = 60;

/** `lines` are sides of cases. */
function fallenChart(study: Study, whom: string, lines: readonly (Series & { one: Case; side: number })[]): Content {
  const fallen = lines.map(({ one, side }) => distributionsOf(one, side).fallen);
  if (fallen.every(({ length }) => length === 0)) return undefined;
  const each = lines.some(({ one }) => one.cell.campaign)
    ? ', in one encounter, of those who are alive as it begins'
    : '';
  const last = Math.max(2, ...fallen.map((rounds) => (rounds.length > 0 ? quantileOf(rounds, 0.995) : 0)));
  const step = Math.ceil(last / MOST_STEPS);
  const rounds = Array.from({ length: Math.ceil(last / step) + 1 }, (_, at) => at * step);
  return figure({
    kind: 'lines',
    title: `How soon members of ${whom} fall`,
    note: `The chance of being down or dead by each round’s end${each}.`,
    where: whereText(study),
    x: { title: 'Round', values: rounds },
    y: { title: 'Share of members', unit: 'share' },
    series: lines.map(({ name, color, dash }, at) => ({
      name,
      color,
      dash,
      points: rounds.map((round) => [
        brief(fallen[at]!.reduce((sum, [when, share]) => (when <= round ? sum + share : sum), 0)),
      ]),
    })),
  });
}

function falling(study: Study): Content {
  const { cases, first } = study;
  if (cases.length === 1) {
    return fallenChart(
      study,
      'each side',
      first.cell.sides.map(({ name }, side) => ({ one: first, side, name, color: SIDE_COLORS[side]! })),
    );
  }
  const compared = (some: readonly Case[]): Content =>
    grid(
      SIDES.map((side) =>
        fallenChart(
          study,
          the(sideName(some, side)),
          some.map((one) => ({ one, side, name: one.label, ...lineStyle(study, one) })),
        ),
      ),
    );
  if (cases.length <= DISTINCT_SERIES) return compared(cases);
  return chooser(
    `Beside ${first.label}`,
    cases.slice(1).map((one) => ({ name: one.label, content: compared([first, one]) })),
  );
}

export function fatesSection(study: Study): Section {
  const { cases } = study;
  const mixed = cases.filter(({ cell }) =>
    cell.sides.some(({ squads }) => squads.filter(({ count }) => mostOf(count) > 0).length > 1),
  );
  const costly = cases.filter((one) =>
    one.sides.some((side, at) => loneMember(side) === undefined && happens(one, sideKey(at, 'dead_or_maimed'))),
  );
  const hasFallen = cases.some(({ result }) => result.distributions.sides.some(({ fallen }) => fallen.length > 0));
  const measures = [...Object.keys(FATE_COLORS), 'dead_in_fight', 'down', 'fled', 'all_down'];
  const tables = SIDES.map((side) =>
    caseTable(
      study,
      measures.map((measure) => sideKey(side, measure)),
    ),
  );
  return {
    id: 'fates',
    title: 'Death and maiming',
    content: html`${cases.some(({ cell }) => cell.campaign) && note('In a campaign, the first side’s fates are those at its end. The second side is new in each encounter.')}
${bySide(study, fatesChart)}${folded('Fates as a table', tables)}
${mixed.length > 0 && html`<h3>By combatant</h3>${byCase(study, combatantsChart, mixed)}`}
${costly.length > 0 && html`<h3>How many at once</h3>${byCase(study, tolls, costly)}`}
${hasFallen ? html`<h3>When they fall</h3>${falling(study)}` : note('Nobody fell during a fight.')}${timing(study)}
`,
  };
}
