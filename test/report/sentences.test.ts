// Makes up the figures of a run, and reads the answer back: each sentence must be one that is known here, and be true.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadScenario, run, summaryText } from '../../dist/index.js';
import { folder } from '../cli/folder.js';
import { expectNear, expectShare, Reader, sentencesOf } from './reading.js';

const FIGHTS = 1000;
const VARIANTS = {
  plain: '{}',
  tough: '{ combatants: { fighter: { hp: 9 } } }',
  grim: '{ rules: hit-points }',
  swapped: '{ sides: { party: null, heroes: { fighter: 3 } } }',
  foes: '{ sides: { orcs: null, goblins: { goblin: 2 } } }',
  keen: '{ combatants: { fighter: { attack: 4 } } }',
  longer: '{ campaign: { encounters: 3 } }',
};

const scenarioText = ({ variants, points, isCampaign }) => `rules: less-lethal
fights: 20
combatants: { fighter: { hp: 4 }, orc: { hp: 4 }, goblin: { hp: 2 } }
sides: { party: { fighter: 2 }, orcs: { orc: 2 } }
${isCampaign ? 'campaign: { encounters: 2 }' : ''}
${points > 1 ? `sweep: { combatants.fighter.ac: 1..${points} }` : ''}
variants: { ${variants.map((name) => `${name}: ${VARIANTS[name]}`).join(', ')} }`;

/** Puts shares of its own in place of a real run's, with differences to match. */
function madeUp(results, points, isExact, shares) {
  let next = 0;
  const cells = results.cells.map((cell) => {
    const entries = Object.keys(cell.metrics).map((name) => {
      const drawn = shares[next++ % shares.length];
      const share = isExact ? drawn : Math.round(drawn * FIGHTS) / FIGHTS;
      const isNone =
        name === 'stalemate' || name.endsWith('abandoned') || (cell.variant === 'grim' && name.endsWith('maimed'));
      const value = { rounds: 1 + 9 * share, 'rounds.median': 3, 'rounds.p95': 7 }[name] ?? (isNone ? 0 : share);
      const reach = isExact ? 0 : 3 / FIGHTS;
      return [name, { value, low: Math.max(0, value - reach), high: value + reach }];
    });
    return {
      ...cell,
      method: isExact ? 'exact' : 'sampled',
      fights: isExact ? 0 : FIGHTS,
      metrics: Object.fromEntries(entries),
    };
  });
  for (const [at, cell] of cells.entries()) {
    const first = cells[at % points].metrics;
    const reach = isExact ? 0 : 0.01;
    cell.differences = Object.fromEntries(
      Object.keys(cell.differences).map((name) => {
        const value = cell.metrics[name].value - first[name].value;
        return [name, { value, low: value - reach, high: value + reach }];
      }),
    );
  }
  return { ...results, cells };
}

const FATES = [
  [/loses? (some|any)one/, 'any_dead'],
  [/nobody standing/, 'all_down'],
  [/to the last member/, 'all_dead'],
  [/maimed/, 'any_maimed'],
  [/\bwins?\b/, 'wins'],
];

function expectTrue(reader, sentences, { variants, points, isCampaign }, { cells }) {
  const cellAt = (variant, point) => cells[variants.indexOf(variant) * points + point];
  const sideOf = ({ variant }) => (variant === 'swapped' ? 'heroes' : 'party');
  const figure = (cell, key) => (cell.metrics[key] ?? cell.metrics[`${sideOf(cell)}.${key}`]).value;
  const balance = isCampaign ? 'campaign.survived' : 'wins';
  const leansOf = (variant) =>
    Array.from({ length: points }, (_, at) => Math.abs(figure(cellAt(variant, at), balance) - 0.5));
  const isEven = (variant) => Math.min(...leansOf(variant)) <= 0.1 + 1e-9;
  const leadKey = isCampaign ? 'campaign.survived' : 'any_dead';
  // What "it" is, and where the variants are being compared.
  let [it, point] = [undefined, 0];

  function expectClause(text, cell) {
    const run = /living through (\d+) encounters with the (\w+) is (.*)/.exec(text);
    if (run) {
      expect([Number(run[1]), run[2]]).toEqual([cell.encounters.length, sideOf(cell)]);
      it = cell;
      return expectShare(run[3], figure(cell, 'campaign.survived'));
    }
    if (/typical/.test(text)) {
      return expect(text).toMatch(
        `typical ${isCampaign ? 'encounter' : 'fight'} lasts 3 rounds, and 19 of 20 are over by round 7`,
      );
    }
    expect(text).toMatch(new RegExp(`^[Tt]he ${sideOf(cell)} `));
    const [, key] = FATES.find(([words]) => words.test(text));
    if (isCampaign) expect(text).toMatch(key === 'wins' ? 'of the encounters fought' : /campaign/);
    if (key === leadKey) it = cell;
    expectShare(text, figure(cell, key));
  }

  function expectNearest(variant, at, clause) {
    expect(leansOf(variant)[at - 1]).toBe(Math.min(...leansOf(variant)));
    if (clause) expectClause(clause, cellAt(variant, at - 1));
  }

  function expectSpan(text, variant, key) {
    const all = Array.from({ length: points }, (_, at) => figure(cellAt(variant, at), key));
    const [, low, lowAt, high, highAt] =
      /^runs from (.*) \(fighter ac = (\d+)\) to (.*) \(fighter ac = (\d+)\)$/.exec(text) ?? [];
    if (!low) return all.map((share) => expectShare(/^is (.*) throughout$/.exec(text)[1], share));
    expect([all[lowAt - 1], all[highAt - 1]]).toEqual([Math.min(...all), Math.max(...all)]);
    expectShare(low, all[lowAt - 1]);
    expectShare(high, all[highAt - 1]);
  }

  function expectExtremes(subject, rest) {
    const isLength = /run$/.test(subject);
    const fate = /maimed/.test(subject) ? 'maimed' : 'dead';
    const key = isLength ? 'rounds' : isCampaign ? fate : `any_${fate}`;
    if (!isLength) expect(subject).toMatch(variants.includes('swapped') ? 'first side' : 'party');
    const ranked = variants
      .filter((name) => isLength || fate === 'dead' || name !== 'grim')
      .map((name) => cellAt(name, point));
    const values = ranked.map((cell) => figure(cell, key));
    const expectFigure = (text, truth) =>
      isLength ? expectNear(/[\d.]+/.exec(text)[0], truth) : expectShare(text, truth);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const [, high, low] = /the highest figure is (.*), and the lowest (.*)$/.exec(rest) ?? [];
    if (low) return [expect(most - least).toBeLessThan(0.01), expectFigure(low, least), expectFigure(high, most)];
    if (rest.startsWith('equally')) return [expect(most).toBeCloseTo(least, 8), expectFigure(rest, most)];
    const ends =
      /^(?:most often|longest) with (.*?) \((.*?)\), and (?:least often|shortest) with (.*?) \((.*?)\)$/.exec(rest);
    for (const [names, text, truth] of [
      [ends[1], ends[2], most],
      [ends[3], ends[4], least],
    ]) {
      const holders = ranked.filter((_, at) => Math.abs(values[at] - truth) <= 1e-9).map(({ variant }) => variant);
      const named = Array.from(names.matchAll(/“(\w+)”/g), ([, name]) => name);
      expect(holders).toEqual(expect.arrayContaining(named));
      expect(named.length + Number(/(\d+) others/.exec(names)?.[1] ?? 0)).toBe(holders.length);
      expectFigure(text, truth);
    }
  }

  const changeIn = (name) => figure(cellAt(name, point), leadKey) - figure(it, leadKey);
  const expectComparable = (name) =>
    expect([it.variant, sideOf(cellAt(name, point)), cellAt(name, point).encounters?.length]).toEqual([
      'plain',
      'party',
      it.encounters?.length,
    ]);
  const AT = 'fighter ac = (\\d+)';
  const WITH = '(?:With “(\\w+)”, )?';
  const readers = {
    [`${WITH}(?:[Tt]he fight|it) is most even at ${AT}, where (.*)`]: (name = 'plain', at, clause) => {
      expect(isEven(name)).toBe(true);
      expectNearest(name, at, clause);
    },
    [`With “(\\w+)”, no setting is even: the nearest is ${AT}, where (.*)`]: (name, at, clause) => {
      expect(isEven(name)).toBe(false);
      expectNearest(name, at, clause);
    },
    'No setting makes an even fight(?: in any variant)?': () => expect(variants.filter(isEven)).toEqual([]),
    [`The nearest is ${AT}(?: with “(\\w+)”)?, where (.*)`]: (at, name = 'plain', clause) => {
      expect(leansOf(name)[at - 1]).toBe(Math.min(...variants.flatMap(leansOf)));
      expectNearest(name, at, clause);
    },
    [`${WITH}[Ss]urvival is nearest to a half at ${AT}(?:, where (.*)| \\((.*)\\))`]: (
      name = 'plain',
      at,
      clause,
      share,
    ) => {
      expectNearest(name, at, clause);
      if (share) expectShare(share, figure(cellAt(name, at - 1), balance));
    },
    'Of the (\\d+) variants compared, (\\d+) can be made even': (all, even) =>
      expect([all, even].map(Number)).toEqual([variants.length, variants.filter(isEven).length]),
    'A fight is called even if .* wins 40% to 60%': () => {},
    [`The variants are compared at ${AT}`]: (at) => {
      point = at - 1;
    },
    [`At ${AT}(?: with “(\\w+)”)?, (.*)`]: (at, name = 'plain', clause) => {
      point = at - 1;
      expectClause(clause, cellAt(name, point));
    },
    'Over (\\d+) settings(?: with “(\\w+)”)?, the chance that the (\\w+) wins?( an encounter)? (.*), and the chance of (?:a death in the \\3|living through the campaign) (.*)':
      (count, name = 'plain', side, each, wins, harm) => {
        expect([Number(count), side, each !== undefined]).toEqual([points, sideOf({ variant: name }), isCampaign]);
        expectSpan(wins, name, 'wins');
        expectSpan(harm, name, leadKey);
      },
    '“(\\w+)” makes it (.*), (up|down) ([\\d.]+) points': (name, share, way, size) => {
      expectComparable(name);
      expectShare(share, figure(cellAt(name, point), leadKey));
      expectNear(size, changeIn(name) * (way === 'up' ? 100 : -100));
    },
    '“(\\w+)” leaves it as it is.*': (name) => [expectComparable(name), expect(changeIn(name)).toBeCloseTo(0, 8)],
    'What “(\\w+)” does to it could be just noise.*': (name) => {
      expectComparable(name);
      expect([it.method, Math.abs(changeIn(name)) <= 0.0101]).toEqual(['sampled', true]);
    },
    'That leaves out 1 variant whose rules do not model maiming': () => expect(variants).toContain('grim'),
    '(?:It is too close to say with which variant )?(.*?) ((?:most often|longest|equally)\\b.*)': expectExtremes,
    [`${WITH}([Tt]he .*)`]: (name = 'plain', clauses) =>
      clauses.split('; ').map((clause) => expectClause(clause, cellAt(name, point))),
  };
  reader.read(sentences, readers);
}

const shapes = fc.boolean().chain((isCampaign) =>
  fc.record({
    isCampaign: fc.constant(isCampaign),
    points: fc.constantFrom(1, 1, 3, 7),
    variants: fc
      .shuffledSubarray(Object.keys(VARIANTS).filter((name) => name !== 'plain' && (isCampaign || name !== 'longer')))
      .map((names) => ['plain', ...names]),
  }),
);

const share = fc.oneof(
  fc.constantFrom(0, 1, 0.5, 4e-15, 1 - 1e-9),
  fc.integer({ min: 1, max: 9999 }).map((n) => n / 10_000),
);

test('every superlative, "no", "all" and figure of an answer holds against the JSON', async () => {
  const reader = new Reader();
  for (const [seed, shape] of fc.sample(shapes, { seed: 20, numRuns: 40 }).entries()) {
    const { path } = folder({ 'a.yaml': scenarioText(shape) });
    const { scenario, results: real } = await run(loadScenario(path('a.yaml')), { threads: 1 });
    const holds = (isExact, shares) => {
      const results = madeUp(real, shape.points, isExact, shares);
      const answer = summaryText(scenario, results, { width: 10_000, color: false }).split('\n\n')[1];
      if (isExact) expect(answer).not.toMatch(/noise|seen|,000,000/);
      expectTrue(reader, sentencesOf(answer), shape, results);
    };
    fc.assert(fc.property(fc.boolean(), fc.array(share, { minLength: 1, maxLength: 41, size: 'max' }), holds), {
      seed,
      numRuns: 20,
      endOnFailure: true,
    });
  }
  expect(reader.unseen()).toEqual([]);
});
