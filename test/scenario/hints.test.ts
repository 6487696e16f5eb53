/** Every spelling that a hint offers loads where the mistake stood, and means what the hint says. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../src/base/diagnostics.js';
import { distributionOf, meanOf } from '../../src/dice/distribution.js';
import { parseDice } from '../../src/dice/parse.js';
import { formatValue } from '../../src/language/rule-set.js';
import { load, statsOf } from './load.js';

const RULES = `stat hp = 1
stat ac = 1
stat luck = 1
stat charges: whole 0..3 = 0
dice damage = 1
track x = 0
on turn(self) { }
`;
const SCENARIO = 'rules: ./r.rules\nbestiary: b.csv\nsides: { us: { a: 1 }, them: { a: 1 } }\n';
const loadWith = ({ yaml = '', rules = '', csv = 'name,hp\na,1', set = [] }) =>
  load(
    SCENARIO + yaml,
    { set },
    { 'r.rules': rules ? `extends "./s.rules"\n${rules}` : RULES, 's.rules': RULES, 'b.csv': csv },
  );

/** Each reads text in its place, and gives the standard spelling of what it read. */
const PLACES: Record<string, (text: string, stat: string) => string> = {
  odds: (text) => parseDice(text).text,
  scenario: (text, stat) => statsOf(loadWith({ yaml: `combatants: { a: { ${stat}: ${text} } }` }), 'a')[stat],
  flag: (text, stat) => statsOf(loadWith({ set: [`combatants.a.${stat}=${text}`] }), 'a')[stat],
  bestiary: (text, stat) => statsOf(loadWith({ csv: `name,${stat}\na,"${text}"` }), 'a')[stat],
  'head-count': (text) => formatValue(loadWith({ set: [`sides.us.a=${text}`] }).cells[0].sides[0].squads[0].count),
  default: (text) => statsOf(loadWith({ rules: `dice damage = ${text}` }), 'a').damage,
  rule: (text) => loadWith({ rules: `on setup(self) { self.x = ${text} }` }) && parseDice(text, { place: 'rule' }).text,
};

function mendOf(read: () => unknown): string {
  try {
    read();
    return '';
  } catch (error) {
    if (error instanceof InputError) return error.diagnostics[0].mend ?? '';
    if (error.name === 'DiceError') return error.mend ?? '';
    throw error;
  }
}

/** Each offer's meaning and spelling. */
function offersOf(mend: string): [string, string][] {
  return mend.split(/(?<=\.) (?=[A-Z])/).flatMap((sentence) => {
    const [, meaning = '', spellings] =
      /^(?:(.*), w|W|Give the step, as )(?:rite|in) ([-+\d([].*|(?:d|min|max|floor)[\d(].*)\.$/.exec(sentence) ?? [];
    return spellings?.split(' or ').map((spelling): [string, string] => [meaning, spelling]) ?? [];
  });
}

const oddsOf = (text: string) => distributionOf(parseDice(text, { place: 'rule' }));
const mean = (text: string) => meanOf(parseDice(text, { place: 'rule' }));
const chance = (text: string, holds: (value: number) => boolean) =>
  oddsOf(text).outcomes.reduce((sum, { value, probability }) => sum + (holds(value) ? probability : 0), 0);

/** A slip, and the mean that each meaning has, worked out apart from the hint. A function is given the number that the hint names. */
type Slip = { text: string; means: Record<string, number | ((named: number) => number)> };

const from = (min: number, max: number) => fc.integer({ min, max });
const size = fc.constantFrom(4, 6, 8, 10, 12, 20);
const slip = <T extends unknown[]>(parts: { [K in keyof T]: fc.Arbitrary<T[K]> }, make: (...parts: T) => Slip) =>
  fc.tuple<T>(...parts).map((values) => make(...values));

function rerolled(count: number, faces: number, upTo: number, once: boolean): number {
  const above = (upTo + 1 + faces) / 2;
  return count * (once ? (upTo / faces) * ((faces + 1) / 2) + (1 - upTo / faces) * above : above);
}

const SLIPS = fc.oneof(
  slip([from(0, 9), from(1, 70), fc.constantFrom('-', '–', ' to ')], (low, span, dash) => ({
    text: `${low}${dash}${low + span}`,
    means: { 'the range': low + span / 2, subtract: -span, 'hit dice': meanOfHitDice(low, -low - span) },
  })),
  slip([from(1, 9), from(-1, 4)], (dice, bonus) => ({
    text: `${dice}${bonus < 0 ? '' : '+'}${bonus}`,
    means: { 'hit dice': meanOfHitDice(dice, bonus), 'the sum': dice + bonus, 'the first': dice, 'no damage': 0 },
  })),
  slip([size, size, fc.constantFrom('1-', '1d')], (a, b, style) => ({
    text: `${style}${a}/${style}${a}/${style}${b}`,
    means: { 'the first': (a + 1) / 2, 'one blow': a + 1 + (b + 1) / 2 },
  })),
  slip([from(3, 25), from(3, 25)], (a, b) => ({
    text: `${a}/${b}`,
    means: { 'the first': a, 'the second': b, 'one blow': a + b, divide: a / b },
  })),
  slip([size, from(0, 5), fc.constantFrom('19-20', '18–20', 'x3', '19-20/x2', '19')], (faces, bonus, critical) => ({
    text: `1d${faces}+${bonus}/${critical}`,
    means: { 'without its critical': (faces + 1) / 2 + bonus, divide: (faces + 1) / 2 + bonus / 19 },
  })),
  slip([size, from(2, 4), from(0, 2)], (faces, count, bonus) => ({
    text: `${count} x (1d${faces}+${bonus})`,
    means: { 'each of': (faces + 1) / 2 + bonus, multiply: count * ((faces + 1) / 2 + bonus) },
  })),
  slip([from(1, 3), from(2, 4), size], (top, bottom, faces) => ({
    text: `${top}/${bottom}d${faces}`,
    means: {
      'a part': (top / bottom) * ((faces + 1) / 2),
      divide: oddsOf(`${bottom}d${faces}`).outcomes.reduce((sum, one) => sum + (top / one.value) * one.probability, 0),
    },
  })),
  slip([from(1, 130), from(1, 130)], (a, b) => ({
    text: `${a},${b}`,
    means: { 'the first': a, 'one number': b > 99 ? a * 1000 + b : Number(`${a}.${b}`) },
  })),
  slip(
    [from(1, 3), size, from(0, 7), fc.constantFrom('>', '>=', '<', '<='), from(2, 18), fc.boolean()],
    (count, faces, bonus, sign, edge, hits) => {
      const roll = `${count}d${faces}${bonus ? `+${bonus}` : ''}`;
      const holds = (value: number) => (value === edge ? sign.includes('=') : value > edge === sign.includes('>'));
      const factor = hits ? 11 : 1;
      return {
        text: hits ? `(${roll}${sign}${edge})*(2d6+4)` : `${roll}${sign}${edge}`,
        means: {
          'if the total': chance(roll, holds) * factor,
          'count dice': count * chance(`d${faces}`, holds) * factor,
        },
      };
    },
  ),
  slip([from(2, 5), size, from(2, 3), fc.constantFrom('>', 'cs>', 'cs>=')], (count, faces, edge, sign) => {
    const [share, extra] = [(low: number) => (count * (faces - low + 1)) / faces, faces / (faces - 1)];
    return {
      text: `${count}d${faces}!${sign}${edge}`,
      means: {
        'the pool': share(edge + +!sign.includes('=')) * extra,
        'large die': share(edge + +!sign.includes('=')),
        'To explode on': (count * (faces + 1)) / 2 / (edge / faces),
        'if the total': chance(`${count}d${faces}!`, (value) => value > edge),
      },
    };
  }),
  slip(
    [from(1, 3), size, fc.constantFrom('r', 'ro', 'rr'), fc.constantFrom('', '<', '='), from(1, 5)],
    (count, faces, mark, sign, face) => ({
      text: `${count}d${faces}${mark}${sign}${face}`,
      means: {
        once: (upTo) => rerolled(count, faces, upTo, true),
        'every time': (upTo) => rerolled(count, faces, upTo, false),
      },
    }),
  ),
  slip([from(1, 6), size, fc.constantFrom('', '>', '='), from(1, 4)], (count, faces, sign, face) => ({
    text: `${count}d${faces}cs${sign}${face}`,
    means: { 'count dice': (low) => (count * (faces - low + 1)) / faces },
  })),
  slip([size], (faces) => ({
    text: `1+d${faces}x`,
    means: { explode: 1 + (((faces + 1) / 2) * faces) / (faces - 1), 'ten times': 1 + 5 * (faces + 1) },
  })),
  slip([fc.constantFrom('1d10-3', '(1d10-4)*0.5', '1d6!-2', '1d6!/2', '1d4-6')], (text) => ({
    text,
    means: { 'no damage': 0 },
  })),
);

function meanOfHitDice(dice: number, bonus: number): number {
  return oddsOf(`${dice}d8`).outcomes.reduce((sum, one) => sum + Math.max(1, one.value + bonus) * one.probability, 0);
}

test.each(Object.keys(PLACES))('in a %s', (place) => {
  let offered = 0;
  const property = fc.property(
    SLIPS,
    fc.constantFrom('hp', 'ac', 'luck', 'charges', 'damage'),
    ({ text, means }, stat) => {
      for (const [meaning, spelling] of offersOf(mendOf(() => PLACES[place](text, stat)))) {
        offered++;
        const read = PLACES[place](spelling, stat);
        // A hint with no meaning to name wraps the dice as they were typed.
        if (meaning === '') {
          expect(spelling).toContain(parseDice(text).text);
          continue;
        }
        const [, meant] = Object.entries(means).find(([words]) => meaning.includes(words)) ?? [];
        const expected = typeof meant === 'function' ? meant(Number(/\d+/.exec(meaning)![0])) : meant;
        expect(mean(read), `${text}: ${meaning}, ${spelling}`).toBeCloseTo(expected, 5);
      }
    },
  );
  fc.assert(property, { seed: 5, numRuns: 300 });
  expect(offered).toBeGreaterThan(100);
});

test.each([
  ['d20+5>15', ['d20cs>=11'], [0.5]],
  ['(1d20+7>=15)*(2d6+4)', ['(1d20cs>=8)*(2d6+4)'], [0.65 * 11]],
  ['3d6!>4', ['3d6ecs>=5', '3d6!!cs>=5', 'min(1, max(0, 3d6!-4))', '3d6!>=5'], [1.2, 1, 212 / 216, 15.75]],
  ['2d6rr<3', ['2d6rr<=2', '2d6rr<=3'], [9, 10]],
])('%s', (text, spellings, means) => {
  const offered = offersOf(mendOf(() => parseDice(text))).map(([, spelling]) => spelling);
  expect(offered).toEqual(spellings);
  expect(offered.map(mean)).toEqual(means.map((value) => expect.closeTo(value, 9)));
});

test('in a sweep', () => {
  const swept = (text: string) =>
    loadWith({ yaml: `sweep:\n  combatants.a.luck: ${text}` }).sweep[0].values as number[];
  const lists = fc.tuple(fc.uniqueArray(from(1, 400), { minLength: 2, maxLength: 3 }), fc.constantFrom(',', ', ', ' '));
  const listed = fc.property(lists, ([values, between]) => {
    const offers = offersOf(mendOf(() => swept(values.join(between))));
    expect(swept(offers[0][1])).toEqual(values);
    const one = Number(values.join(values.slice(1).every((value) => value > 99) ? '' : '.'));
    if (offers[1]) expect(swept(offers[1][1])).toEqual([one]);
  });
  fc.assert(listed, { seed: 6, numRuns: 100 });
  const ends = fc.uniqueArray(
    from(0, 40).map((quarters) => quarters / 4),
    { minLength: 2, maxLength: 2 },
  );
  const ranged = fc.property(ends, fc.constantFrom('-', ' – ', '..'), ([a, b], between) => {
    const text = `${a}${between}${b}`;
    const values = swept(offersOf(mendOf(() => swept(text)))[0]?.[1] ?? text);
    expect([values[0], values.at(-1)]).toEqual([Math.min(a, b), Math.max(a, b)]);
  });
  fc.assert(ranged, { seed: 7, numRuns: 100 });
  expect(['1,000', '0,5..1,5 by 0,5', '1,000..2,000 by 500', '[12,14]'].map(swept)).toEqual([
    [1000],
    [0.5, 1, 1.5],
    [1000, 1500, 2000],
    [12, 14],
  ]);
  expect(swept(offersOf(mendOf(() => swept('0..10 by 5,30')))[0][1])).toEqual([0, 5, 10, 30]);
});
