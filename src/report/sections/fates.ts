import { mostOf } from '../../fight/cell.js';
import { binned, binsFor, quantileOf } from '../bins.js';
import { brief, type Chart, type Stacks } from '../charts/chart.js';
import { DISTINCT_SERIES, FATE_COLORS, LATE_DEATH_COLOR, SIDE_COLORS, seriesColor } from '../charts/palette.js';
import { chooser, figure, folded, grid, note } from '../elements.js';
import { NOBODY, NOT_MODELED, percent } from '../format.js';
import { type Content, html } from '../html.js';
import type { Section } from '../shell.js';
import { type Case, distributionsOf, loneMember, read, type Study, sideKey, sideName, valueIn } from '../study.js';
import { the, trialOf } from '../words.js';
import { byCase, caseTable, whereText } from './figures.js';

const SIDES = [0, 1];

/** Some members of one case, whose metrics are named `prefix.dead` and so on. */
interface MemberGroup {
  readonly label: string;
  readonly one: Case;
  readonly prefix: string;
}

/** One chart of both sides if there is one case, and otherwise a chart of all cases for each side. */
function bySide(study: Study, chart: (groups: readonly MemberGroup[], whom: string, where: string) => Chart): Content {
  const { cases, first } = study;
  if (cases.length === 1) {
    const groups = first.cell.sides.map(({ name }) => ({ label: name, one: first, prefix: name }));
    return figure(chart(groups, 'each side', whereText(study)));
  }
  const groupsOf = (side: number): MemberGroup[] =>
    cases.map((one) => ({ label: one.label, one, prefix: one.sides[side]!.name }));
  return grid(SIDES.map((side) => figure(chart(groupsOf(side), the(sideName(cases, side)), whereText(study)))));
}

function isEmpty({ one, prefix }: MemberGroup): boolean {
  return read(one, `${prefix}.dead`)!.estimate.value === null;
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
  const groups = one.sides.flatMap(({ name, squads }) =>
    squads.map(({ combatant }) => ({ label: `${combatant} (${name})`, one, prefix: `${name}.${combatant}` })),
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
        text: dead > 0 ? `${percent(dead)} in all` : 'none seen',
        shares: [early, dead - early].map(brief),
      };
    }),
  };
}

function timing(study: Study): Content {
  const late = (one: Case, side: number): number =>
    valueIn(one, sideKey(side, 'dead')) - valueIn(one, sideKey(side, 'dead_in_fight'));
  const isSeen = study.cases.some((one) => SIDES.some((side) => late(one, side) > 1e-12));
  return isSeen ? bySide(study, timingChart) : note('Nobody died in the aftermath.');
}

function tolls(one: Case, where: string): Content {
  const charts = (['dead', 'maimed'] as const).flatMap((fate) =>
    one.sides.flatMap((side, at) => {
      if (loneMember(side) !== undefined || valueIn(one, sideKey(at, fate)) === 0) return [];
      const trial = trialOf(one.cell, one.cell.sides.indexOf(side));
      const distribution = distributionsOf(one, at)[fate];
      const bins = binsFor(
        [distribution],
        side.squads.reduce((sum, { count }) => sum + mostOf(count), 0),
      );
      return figure({
        kind: 'columns',
        title: `How many of ${the(side.name)} ${fate === 'dead' ? 'die' : 'are maimed'}`,
        note: `The toll of one ${trial}.`,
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
function fallenChart(
  study: Study,
  whom: string,
  lines: readonly { one: Case; side: number; name: string; color: string }[],
): Content {
  const fallen = lines.map(({ one, side }) => distributionsOf(one, side).fallen);
  const last = Math.max(2, ...fallen.map((rounds) => (rounds.length > 0 ? quantileOf(rounds, 0.995) : 0)));
  const step = Math.ceil(last / MOST_STEPS);
  const rounds = Array.from({ length: Math.ceil(last / step) + 1 }, (_, at) => at * step);
  return figure({
    kind: 'lines',
    title: `How soon members of ${whom} fall`,
    note: 'The chance of being down or dead by each round’s end.',
    where: whereText(study),
    x: { title: 'Round', values: rounds },
    y: { title: 'Share of members', unit: 'share' },
    series: lines.map(({ name, color }, at) => ({
      name,
      color,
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
          some.map((one, at) => ({ one, side, name: one.label, color: seriesColor(at) })),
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
    one.sides.some((side, at) => loneMember(side) === undefined && valueIn(one, sideKey(at, 'dead_or_maimed')) > 0),
  );
  const hasFallen = cases.some(({ result }) => result.distributions.sides.some(({ fallen }) => fallen.length > 0));
  const measures = [...Object.keys(FATE_COLORS), 'dead_in_fight', 'down', 'fled'];
  const tables = SIDES.map((side) =>
    caseTable(
      study,
      measures.map((measure) => sideKey(side, measure)),
    ),
  );
  return {
    id: 'fates',
    title: 'Death and maiming',
    content: html`${cases.some(({ cell }) => cell.campaign) && note('The first side’s fates are those at the end of the campaign. The second side is new in each fight.')}
${bySide(study, fatesChart)}${folded('Fates as a table', tables)}
${mixed.length > 0 && html`<h3>By combatant</h3>${byCase(study, combatantsChart, mixed)}`}
${costly.length > 0 && html`<h3>How many at once</h3>${byCase(study, tolls, costly)}`}
${hasFallen ? html`<h3>When they fall</h3>${falling(study)}${timing(study)}` : [note('Nobody fell during a fight.'), timing(study)]}
`,
  };
}
