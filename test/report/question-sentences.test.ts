// What `tune`, `weigh`, matchups, timelines and the index say must hold against their JSON.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  chartBundles,
  indexEntry,
  indexPage,
  odds,
  oddsPage,
  run,
  summaryText,
  tune,
  tuneEach,
  tuningPage,
  tuningTableText,
  tuningText,
  weigh,
  weighingPage,
  weighingText,
} from '../../dist/index.js';
import { html } from '../../src/report/html.js';
import { reportOf } from '../../src/report/page.js';
import { melee } from '../cli/folder.js';
import { loaded, lotteryText, openingOf, risk, rowsOf, TERMINAL } from './lotteries.js';
import { expectNear, expectShare, Reader, sentencesOf } from './reading.js';

const ONE = { threads: 1 };
const TIE = 1e-9;
const [DEAD, LENGTH] = ['party.dead', 'measures.fatal length'];

const drawn = (fields, numRuns) => fc.sample(fc.record({ isExact: fc.boolean(), ...fields }), { seed: 18, numRuns });
const risks = (minLength, maxLength) => fc.array(risk, { minLength, maxLength, size: 'max' });
const aims = fc.constantFrom([DEAD, '50%'], [DEAD, '2%'], [DEAD, '97%'], [DEAD, '25%'], [LENGTH, '1.4'], [LENGTH, '3']);
const blocksOf = (text) => text.trimEnd().split('\n\n');
const number = (text) => Number(text.replaceAll(',', ''));

function expectFigure(text, { value }, metric) {
  if (value === null) return expect(text).toBe('no such fight');
  return metric === DEAD ? expectShare(text, value) : expectNear(text, value);
}

function expectSettings(text, settings) {
  const [, count, ...ends] = /^(\d+) settings from (\d+) to (\d+)$/.exec(text) ?? [];
  if (count) expect([count, ...ends].map(Number)).toEqual([settings.length, settings[0], settings.at(-1)]);
  else expect(text.split(/, | and /).map(Number)).toEqual(settings);
}

function expectAllOn(side, tried, target) {
  for (const { estimate } of tried.filter(({ estimate }) => estimate.value !== null)) {
    expect(Math.sign(estimate.value - target)).toBe(side === 'above' ? 1 : -1);
  }
}

test('tune', async () => {
  const reader = new Reader();
  const curves = fc.oneof(risks(2, 9), fc.constant([20, 21, 22]));
  for (const shape of drawn({ curve: curves, aim: aims }, 70)) {
    const { curve, isExact } = shape;
    const [metric, goal] = shape.aim;
    if (new Set(curve).size === 1) continue;
    const scenario = loaded(lotteryText(shape, `risk: { by x: [${curve.join(', ')}] }`, 'variables: { x: 1 }'));
    const question = { vary: `variables.x=1..${curve.length}`, target: `${metric}=${goal}` };
    const tuning = await tune(scenario, question, ONE);
    const { tried, target, crossings } = tuning;
    const at = (setting) => tried.find((trial) => trial.setting === Number(setting)).estimate;
    const known = tried.filter(({ estimate }) => estimate.value !== null);
    const miss = ({ value }) => Math.abs(value - target);
    const nearest = (setting, text) => {
      expect(miss(at(setting))).toBeCloseTo(Math.min(...known.map(({ estimate }) => miss(estimate))), 9);
      expectFigure(text, at(setting), metric);
    };
    const place = (text, { before, meeting, after }) => {
      const ends = [...text.matchAll(/(\d+) \((?:giving )?(.*?)\)/g)];
      expect(ends.map(([, setting]) => Number(setting))).toEqual([before, after].filter((end) => end !== null));
      for (const [, setting, figure] of ends) expectFigure(figure, at(setting), metric);
      const [, noise, met] = /^met(, to within noise,)? at (.*?)(?:, (?:between|next to) .*)?$/.exec(text) ?? [];
      if (!met) return expect((at(before).value - target) * (at(after).value - target)).toBeLessThan(0);
      expectSettings(met, meeting);
      for (const setting of meeting)
        expect(miss(at(setting))).toBeLessThan(noise ? 2 * (at(setting).high - at(setting).low) : TIE);
    };
    const [, verdict, table, effort] = blocksOf(tuningText(scenario, tuning, TERMINAL));
    if (isExact) expect(verdict).not.toMatch(/noise|under 3/);
    reader.read(sentencesOf(`${verdict} ${effort}`), {
      '(?:Nearest to \\S+:|The nearest is) x = (\\d+), where .*? is (.*)': nearest,
      '\\S+ is out of reach: .* stays (\\w+) it at every setting tried from 1 to \\d+': (side) => {
        expect(known).toEqual(tried);
        expectAllOn(side, tried, target);
      },
      '\\S+ is out of reach: .* stays (\\w+) it at every setting tried from 1 to \\d+ that gives it a value': (side) =>
        expectAllOn(side, tried, target),
      'Every setting tried gives the same figure': () =>
        expect(new Set(tried.map((one) => one.estimate.value)).size).toBe(1),
      'The target is reached in (\\d+) places': (count) => expect(crossings).toHaveLength(Number(count)),
      '(?:The target|It) is (.*)': (text) => {
        expect(text.split('; and ')).toHaveLength(crossings.length);
        for (const [index, one] of text.split('; and ').entries()) place(one, crossings[index]);
      },
      'As near: (.*)': (text) => {
        const tied = known.filter(
          (one) => one.setting !== tuning.setting && miss(one.estimate) < miss(tuning.estimate) + TIE,
        );
        expectSettings(
          text,
          tied.map(({ setting }) => setting),
        );
      },
      'Perhaps as near, given the noise: (.*)': (text) => expectSettings(text, tuning.rivals),
      '(?:Solved|Tried) all (\\d+) settings(?: in (.*) fights)?': (count, fights = '0') =>
        expect([count, fights].map(number)).toEqual([curve.length, tried.reduce((sum, one) => sum + one.fights, 0)]),
    });
    for (const [setting, figure] of rowsOf(table.split('\n').slice(-tried.length)))
      expectFigure(figure, at(setting), metric);
  }
  expect(reader.unseen()).toEqual([]);
});

test('tune over rule sets gives the figure of each that models it', async () => {
  const scenario = loaded(melee(2, 3, 'fights: 1000'));
  const tuning = await tune(scenario, { vary: 'rules=less-lethal,hit-points', target: 'party.maimed=0.01%' }, ONE);
  expect(tuningText(scenario, tuning, TERMINAL)).toMatch(
    /between less-lethal \([\d.]+%\) and hit-points \(not modeled\)/,
  );
});

test('tune --each', async () => {
  const reader = new Reader();
  const curses = fc.array(fc.constantFrom(0, 0, 3, 8, -20), { minLength: 1, maxLength: 3, size: 'max' });
  const curves = risks(2, 5).map((curve) => [...curve, curve[0] === 4 ? 5 : 4]);
  for (const shape of drawn({ curve: curves, curses, aim: aims }, 50)) {
    const [metric, goal] = shape.aim;
    const hero = `risk: { by x: [${shape.curve.join(', ')}] }, curse: { by y: [0, ${shape.curses.join(', ')}] }`;
    const more = `variables: { x: 1, y: 1 }\nsweep: { variables.y: 1..${shape.curses.length + 1} }`;
    const scenario = loaded(lotteryText(shape, hero, more)).with({ set: ['combatants.rat.threat=1'] });
    const question = { vary: `variables.x=1..${shape.curve.length}`, target: `${metric}=${goal}` };
    const tuning = await tuneEach(scenario, question, ONE);
    const { points, target } = tuning;
    const reached = points.filter(({ reachable }) => reachable);
    const valued = points.filter(({ setting }) => setting !== null);
    const spoken = (isNarrowed) => (isNarrowed ? reached : points).map(({ setting }) => setting);
    const end = (text, settings, truth) => {
      const [, setting, y, others = 0] = /^(\d+) \(y = (\d)(?:, and (\d) other points?)?\)$/.exec(text);
      expect([Number(setting), points[y - 1].setting]).toEqual([truth, truth]);
      expect(settings.filter((one) => one === truth)).toHaveLength(Number(others) + 1);
    };
    const [heading, verdict, table] = blocksOf(tuningTableText(scenario, tuning, TERMINAL));
    expect(heading).toContain('combatants.rat.threat=1');
    const THE = '(?:The|(Where the target is in reach), the) x that brings .* nearest to \\S+';
    reader.read(sentencesOf(verdict), {
      [`${THE} runs from (.*) to (.*)`]: (isNarrowed, least, most) => {
        const settings = spoken(isNarrowed);
        end(least, settings, Math.min(...settings));
        end(most, settings, Math.max(...settings));
      },
      [`${THE} is (\\d+)(?: at every point)?`]: (isNarrowed, setting) =>
        expect([...new Set(spoken(isNarrowed))]).toEqual([Number(setting)]),
      'No x that was tried brings .* at any point': () => expect(reached).toEqual([]),
      'At (\\d) of (\\d) points, no x tried from 1 to \\d reaches the target, and the table gives the nearest': (
        ...counts
      ) => expect(counts.map(Number)).toEqual([valued.length - reached.length, points.length]),
      'At (\\d) of (\\d) points, .* has no value at any setting tried': (...counts) =>
        expect(counts.map(Number)).toEqual([points.length - valued.length, points.length]),
    });
    for (const [y, setting, figure, ...rest] of rowsOf(table.split('\n').slice(-points.length))) {
      const point = points[y - 1];
      expect(setting).toBe(String(point.setting ?? 'none'));
      expectFigure(figure, point.estimate, metric);
      const side = /always (\w+)/.exec(rest.at(-1))?.[1];
      expect(side !== undefined).toBe(valued.includes(point) && !point.reachable);
      if (side) expectAllOn(side, point.tried, target);
    }
  }
  expect(reader.unseen()).toEqual([]);
});

/** Risk and curse are worth the same. Dread counts only from 0 to 1, so switching it off may be the largest step. */
const weighedRules = (weight) => `rules "Weights"
stat risk = 0
stat curse = 0
stat dread: whole 0+ = 0
on turn(self) { if round > 2 or 1d2 == 1 { flee(self) } }
on aftermath(self) { if 1d20 <= self.risk + self.curse + ${weight} * min(self.dread, 1) { kill(self) } }
`;

const inWords = (path) => path.replace(/^combatants\.(\w+)\./, '$1 ');

test('weigh', async () => {
  const reader = new Reader();
  const fields = {
    level: fc.constantFrom(1, 1, 9, 19, 30),
    dread: fc.constantFrom(0, 1, 1),
    metric: fc.constantFrom(DEAD, DEAD, LENGTH),
  };
  for (const shape of drawn({ ...fields, weight: fc.constantFrom(0, 1, 4) }, 30)) {
    const { level, dread, metric, weight, isExact } = shape;
    const text = lotteryText(shape, `risk: ${level}, dread: ${dread}`).replace('hero: true, ', '');
    const scenario = loaded(text, weighedRules(weight));
    const weighing = await weigh(scenario, { metric }, ONE);
    const all = weighing.weights.flatMap(({ path, from, steps }) =>
      steps.map(({ to, difference }) => ({
        ...difference,
        setting: inWords(path),
        name: `${inWords(path)} from ${from} to ${to}`,
        size: Math.abs(difference.value),
        isSure: difference.value !== null && (difference.low > TIE || difference.high < -TIE),
        isSwitch: to === 0 && /^sides|dread$/.test(path),
      })),
    );
    let [top, field] = [];
    const largest = (among, sure, name, change) => {
      const step = among.find((one) => one.name === name);
      for (const other of among.filter(({ isSure }) => isSure || !sure))
        expect(other.size).toBeLessThan(step.size + TIE);
      expect(step.isSure).toBe(true);
      expectNear(change, step.value * (metric === DEAD ? 100 : 1));
      if (!top) [top, field] = [step, among];
    };
    const ties = () => field.filter((one) => one !== top && one.size > top.size - TIE);
    const rivals = (text) => {
      const named = text.split(/, | and /);
      const others = Number(/(\d+) others$/.exec(text)?.[1] ?? 0);
      if (others === 0) expect(named).toEqual(expect.arrayContaining(ties().map(({ name }) => name)));
      return named.length + Math.max(0, others - 1);
    };
    const [, verdict, ...rest] = blocksOf(weighingText(scenario, weighing, TERMINAL));
    const idle = rest.filter((block) => block.startsWith('No effect'));
    const LARGEST = 'largest (sure )?step is (.*): (\\S+).*';
    reader.read(sentencesOf([verdict, ...idle].join(' ')), {
      [`(?:The|Of them all, the) ${LARGEST}`]: (...said) => largest(all, ...said),
      [`Apart from switching something off, the ${LARGEST}`]: (...said) =>
        largest(
          all.filter(({ isSwitch }) => !isSwitch),
          ...said,
        ),
      'As large: (.*)': (text) => expect([isExact, rivals(text)]).toEqual([true, ties().length]),
      'Perhaps as large, given the noise: (.*)': (text) => expect(rivals(text)).toBeGreaterThanOrEqual(ties().length),
      'As it stands, .*? is (.*)': (text) => expectFigure(text, weighing.estimate, metric),
      'No (single step|step that could be weighed) (?:surely )?changes .*': (which) => {
        expect(all.filter(({ isSure }) => isSure)).toEqual([]);
        if (which === 'single step')
          expect([...weighing.skipped, ...all.filter(({ value }) => value === null)]).toEqual([]);
      },
      'No effect(?: beyond noise)?: (.*)': (names) => {
        const steps = all.filter(({ setting }) => names.split(', ').includes(setting));
        expect(steps.filter(({ isSure, value }) => isSure || value === null)).toEqual([]);
      },
    });
    if (top && ties().length > 0) expect(verdict).toMatch(/[Aa]s large/);
  }
  expect(reader.unseen()).toEqual([]);
});

test('the grid of a matchup, its ranking and its timeline', async () => {
  const names = (levels, kind) => levels.map((_, at) => `${kind}${at}`);
  for (const { heroes, threats } of drawn({ heroes: risks(1, 4), threats: risks(2, 4) }, 14)) {
    const party = heroes.length > 1 ? `sides.party: [${names(heroes, 'hero').join(', ')}], ` : '';
    const scenario = loaded(`rules: ./lottery.rules
fights: 200
show: [party.dead]
timeline: [luck]
combatants:
${heroes.map((level, at) => `  hero${at}: { hero: true, risk: ${level} }`).join('\n')}
${threats.map((level, at) => `  rat${at}: { threat: ${level} }`).join('\n')}
sides: { party: { hero0: 1 }, foes: { rat0: 1 } }
sweep: { ${party}sides.foes: [${names(threats, 'rat').join(', ')}] }`);
    const { results } = await run(scenario, ONE);
    const cellOf = (...sides) =>
      results.cells.find(({ sweep }) => Object.values(sweep).every((side) => sides.includes(side)));
    const blocks = blocksOf(summaryText(scenario, results, TERMINAL)).map((block) => block.split('\n'));
    if (party) {
      const [title, ...lines] = blocks[1];
      const [across, ...rows] = rowsOf(lines);
      expect(title).toContain(`by ${rows[0][0].startsWith('hero') ? 'party' : 'foes'} (down)`);
      expect(rows.length * across.length).toBe(results.cells.length);
      for (const [down, ...figures] of rows) {
        for (const [at, text] of figures.entries()) expectShare(text, cellOf(down, across[at]).metrics[DEAD].value);
      }
    } else {
      const rows = rowsOf(blocks[1].filter((line) => line.startsWith('rat')));
      const shares = rows.map(([foe]) => cellOf(foe).metrics[DEAD].value);
      expect(shares).toEqual(results.cells.map(({ metrics }) => metrics[DEAD].value).sort((a, b) => a - b));
      for (const [at, [, text]] of rows.entries()) expectShare(text, shares[at]);
    }
    const [title, ...lines] = blocks.find(([line]) => line.startsWith('Round by round'));
    const { timeline } = cellOf(...title.match(/(hero|rat)\d/g));
    const [rounds, ...rows] = rowsOf(lines.slice(0, -1));
    expect(rows).toHaveLength(Object.keys(timeline).length);
    for (const [label, ...figures] of rows) {
      const [, who, side] = /(\w+) \((\w+)\)/.exec(label);
      const course = timeline[`${side}.${who}.luck`];
      expect(rounds).toEqual(course.map((_, round) => String(round || 'start')));
      for (const [round, text] of figures.entries()) expectNear(text, course[round].value);
    }
  }
});

test('the index', async () => {
  const reader = new Reader();
  const runs = fc.array(fc.tuple(fc.constantFrom(0, 0, 4, 20), fc.constantFrom('Raid', 'Siege'), fc.boolean()), {
    minLength: 2,
    maxLength: 3,
  });
  for (const shape of drawn({ runs }, 20)) {
    const made = [];
    for (const [at, [level, title, hasVariants]] of shape.runs.entries()) {
      const variants = hasVariants ? 'variants: { plain: {}, cursed: { combatants: { hero: { curse: 9 } } } }' : '';
      const scenario = loaded(lotteryText(shape, `risk: ${level}`, `title: ${title}\n${variants}`));
      const { results } = await run(scenario, ONE);
      const [file, dead] = [`${at}.html`, results.cells[0].metrics[DEAD].value];
      made.push({ title, file, dead, hasVariants, entry: indexEntry(scenario, results, file) });
    }
    const most = Math.max(...made.map(({ dead }) => dead));
    const deadliest = (title, details = '', share) => {
      const meant = made.filter(
        (one) => one.title === title && (!details.includes('.html') || details.includes(one.file)),
      );
      expect(meant.map(({ dead, hasVariants }) => [dead, hasVariants])).toEqual([[most, details.includes('plain')]]);
      expectShare(share, most);
    };
    const WHICH = '“(\\w+)”(?: \\((.*)\\))?, where (.*) of the first side die';
    reader.read(
      sentencesOf(
        openingOf(
          indexPage(
            made.map(({ entry }) => entry),
            chartBundles(),
          ),
        ),
      ),
      {
        'The chart shows no deaths on any first side': () => expect(most).toBe(0),
        [`None in the chart is deadlier than ${WHICH}`]: deadliest,
        [`The deadliest in the chart is ${WHICH}`]: (...said) => {
          expect(made.filter(({ dead }) => dead === most)).toHaveLength(1);
          deadliest(...said);
        },
      },
    );
  }
  expect(reader.unseen()).toEqual([]);
});

test('rolls of one mean are tied, however their sums were rounded', () => {
  for (let count = 2; count <= 9; count++) {
    const rolls = [`${count}d6`, `${count}d4 + ${count}`, `${count}d10 - ${2 * count}`].map((dice) => odds(dice));
    expect(openingOf(oddsPage(rolls, chartBundles()))).toBe(`Each has a mean of ${3.5 * count}.`);
  }
});

test('tune and weigh name the rules and the settings in words, and keep the paths that are to be typed', async () => {
  const text = melee(2, 3, 'fights: 1000\nsweep: { combatants.orc.hp: [5, 9] }');
  const scenario = loaded(text.replace('hit-points', './lottery.rules'), 'rules "House rules"\nextends "hit-points"\n');
  const tuning = await tune(scenario, { vary: 'sides.orcs.orc=1..4', target: 'party.wins=50%' }, ONE);
  const said = tuningText(scenario, tuning, TERMINAL);
  expect(said).toContain('Melee · Rules: House rules · orc hp = 5 ·');
  expect(said).toMatch(/orc count = \d, where/);
  expect(tuningPage(scenario, tuning)).toMatch(/Melee: tuning orc count.*--set sides\.orcs\.orc=\d/s);

  const weighing = await weigh(scenario, { metric: 'party.wins' }, ONE);
  expect(weighingText(scenario, weighing, TERMINAL)).not.toMatch(/sides\.|combatants\./);
  expect(weighingPage(scenario, weighing)).toMatch(/>orc hp<(?:(?!<\/tr>).)*>combatants\.orc\.hp</s);
});

test.each([
  ['+=', false],
  ['-=', true],
])('a timeline of a rare %s goes below 0 only if the value does', async (sign, isBelow) => {
  const rules = `track scars = 0\nreport scars\non turn(self) {\nif 1d200 == 1 { self.scars ${sign} 1 }\nif round > 2 { flee(self) }\n}`;
  const scenario = loaded(
    'rules: ./lottery.rules\nfights: 300\ntimeline: scars\ncombatants: { a: {}, b: {} }\nsides: { us: { a: 1 }, them: { b: 1 } }',
    rules,
  );
  const { results } = await run(scenario, ONE);
  const { content } = reportOf({ scenario, results, samples: [], path: 'a.yaml' }).sections.find(
    ({ id }) => id === 'timeline',
  );
  const { charts } = html`${content}`;
  const lows = charts.flatMap(({ series }) => series.flatMap(({ points }) => points.map(([, low = 0]) => low)));
  expect(lows.length).toBeGreaterThan(4);
  expect(Math.min(...lows) < 0).toBe(isBelow);
});
