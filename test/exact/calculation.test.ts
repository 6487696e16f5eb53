import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError, loadScenario, odds } from '../../dist/index.js';
import { folder } from '../cli/folder.js';

const ATTACK = 'let hit = d20; if hit == 20 then 4d6+4 else if hit + 7 >= 15 then 2d6+4 else 0';

const chancesOf = ({ outcomes }) => outcomes.map(({ value, exactly }) => [value, exactly]);
const near = (pairs) => pairs.map(([value, chance]) => [value, expect.closeTo(chance, 11)]);

function messageOf(text, options) {
  try {
    odds(text, options);
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

test('an attack at +7 against 15, for 2d6+4 with the dice doubled on a 20, has a mean of 7.5', () => {
  const found = odds(ATTACK);
  expect(found.mean).toBe(7.5);
  const chances = chancesOf(found);
  expect([chances[0], chances[1], chances.at(-1)]).toEqual(
    near([
      [0, 7 / 20],
      [6, 12 / 20 / 36],
      [28, 1 / 20 / 6 ** 4],
    ]),
  );
});

test.each([
  ['2d6>=8', 15 / 36],
  ['d20+5>15', 1 / 2],
  ['abs(d6 - d6)', 70 / 36],
  ['round(d4 / 2)', 6 / 4],
  ['let a = d{1,1,2,3}; a * a', 15 / 4],
  ['let a = d6\na - a', 0],
  ['let a = d6!; let b = d6!; a - b', 0],
  ['let a = d6!; a', 4.2],
  ['let a = d3; a / 7000', 2 / 7000],
  ['let p = pool(2d6); p[1] == p[2]', 1 / 6],
  ['let tries = 1; while d6 < 6 { tries += 1 }; tries', 6],
  ['table d6 { 1..3: return 0; 4+: return d8 }', 2.25],
  ['roll(dice(2d6))', 7],
  // 1 and 2 are no results of these dice, so nothing is divided by 0.
  ['let a = 2d{0,3}; 2 / (a - 1)', -2 / 4 + 1 / 2 + 0.4 / 4],
  ['999d6 > 3496', 1 / 2],
  [
    '30d10kh5 == 50',
    1 - [1, 30, 435, 4060, 27405].reduce((sum, ways, tens) => sum + ways * 0.1 ** tens * 0.9 ** (30 - tens), 0),
  ],
])('%s has the mean that is worked out by hand', (text, mean) => {
  expect(odds(text).mean).toBeCloseTo(mean, 11);
});

test('a name, a yes or no, and what is cut off are in the answer', () => {
  expect(odds('a hit: d20 >= 11')).toMatchObject({ name: 'a hit', dice: 'd20 >= 11', isYesOrNo: true, mean: 0.5 });
  expect(odds('abs(2d6!)').cutOff).toBeGreaterThan(0);
  expect(Object.keys(odds('2d6'))).toEqual(['format', 'dice', 'mean', 'standardDeviation', 'cutOff', 'outcomes']);
});

test('made-up rolls agree with a list of every way that their dice can fall', () => {
  // A part is its text, and a function from the `let` values to its [value, chance] pairs.
  const after = (ways, next) => ways.flatMap(([value, p]) => next(value).map(([result, q]) => [result, p * q]));
  const merged = (ways) => [
    ...ways.reduce((all, [value, p]) => all.set(value + 0, (all.get(value + 0) ?? 0) + p), new Map()),
  ];
  const map = (ways, change) => ways.map(([value, p]) => [change(value), p]);
  const both = (a, b, join) => (lets) => merged(after(a(lets), (x) => map(b(lets), (y) => join(x, y))));
  const die =
    (...faces) =>
    () =>
      faces.map((face) => [face, 1 / faces.length]);
  const [d3, odd] = [die(1, 2, 3), die(-1, 2, 2, 5)];
  const add = (x, y) => x + y;
  const dice = [
    ['d3', d3],
    ['2d3', both(d3, d3, add)],
    ['2d3kh1', both(d3, d3, Math.max)],
    ['d{-1,2,2,5}', odd],
    ['2d{-1,2,2,5}', both(odd, odd, add)],
    ['3', die(3)],
  ];
  const names = ['a', 'b'].map((name) => [name, (lets) => [[lets[name], 1]]]);
  const joins = Object.entries({ '+': add, '-': (x, y) => x - y, '*': (x, y) => x * y });
  const tests = Object.entries({ '<': (x, y) => x < y, '>=': (x, y) => x >= y, '==': (x, y) => x === y });
  const calls = [
    ['abs(_)', Math.abs],
    ['round((_) / (2))', (x) => Math.sign(x) * Math.round(Math.abs(x) / 2)],
  ];
  const part = fc.memo((depth) => {
    const leaf = fc.constantFrom(...dice, ...names, ...names);
    if (depth <= 1) return leaf;
    const inner = part(depth - 1);
    return fc.oneof(
      leaf,
      fc
        .tuple(inner, fc.constantFrom(...joins), inner)
        .map(([x, [sign, join], y]) => [`((${x[0]}) ${sign} (${y[0]}))`, both(x[1], y[1], join)]),
      fc
        .tuple(fc.constantFrom(...calls), inner)
        .map(([[text, change], x]) => [text.replace('_', x[0]), (lets) => map(x[1](lets), change)]),
      fc
        .tuple(inner, fc.constantFrom(...tests), inner, inner, inner)
        .map(([x, [sign, holds], y, yes, no]) => [
          `(if ${x[0]} ${sign} ${y[0]} then ${yes[0]} else ${no[0]})`,
          (lets) => merged(after(both(x[1], y[1], holds)(lets), (isTrue) => (isTrue ? yes : no)[1](lets))),
        ]),
    );
  });
  const agrees = (a, b, result) => {
    const ways = merged(after(a[1](), (a) => after(b[1](), (b) => result[1]({ a, b }))));
    const found = odds(`let a = ${a[0]}; let b = ${b[0]}; ${result[0]}`);
    expect(chancesOf(found)).toEqual(near(ways.sort(([x], [y]) => x - y)));
  };
  fc.assert(fc.property(fc.constantFrom(...dice), fc.constantFrom(...dice), part(4), agrees), {
    seed: 7,
    numRuns: 200,
  });
});

test.each([
  ['6d10>=7', 'write 6d10 >= 7'],
  ['6d10ro1>=7', 'write 6d10ro1 >= 7'],
  ['d6!>4', 'write d6!>=5'],
  ['2-8', 'write 2d4'],
  ['1d6 fire', 'left over after the dice'],
  ['if d20 > 10 then 2d6', 'Expected "else"'],
  ['let a = d6', 'End with the value'],
  ['let hit = d20; hti', 'Did you mean "hit"?'],
  ['let a = d6; 6 / (a - 1)', 'divides by zero'],
  ['strike(a, b)', '--scenario'],
  ['let n = 0; while true { n += d2 }; n', 'a loop that never ends'],
  ['abs(1000d1000000)', 'too large'],
  ['let p = pool(30d10); p[1] + p[30]', 'too large'],
  [`abs(${'d6 + '.repeat(2000)}1)`, 'the limit is 10,000'],
])('mistake %# is explained', (text, words) => {
  expect(messageOf(text)).toContain(words);
});

describe('in a scenario', () => {
  const duel = (rules, ogre = '{ hp: 59, ac: 15 }', files = {}) => {
    const text = `rules: ${rules}
combatants:
  squire: { hp: 3d6 }
  fighter: { hp: 30, ac: 18, attack: 7, damage: 2d6+4 }
  Ogre chief: ${ogre}
sides:
  party: { squire: 2d6, fighter: 400 }
  foes: { fighter: 1, Ogre chief: { count: 2, arrives: 3 } }`;
    return { scenario: loadScenario(folder({ 'duel.yaml': text, ...files }).path('duel.yaml')) };
  };

  test('a strike with its criticals is the same as that attack written out', () => {
    const found = odds('strike(fighter, ogre_chief)', duel('death-saves'));
    expect(chancesOf(found)).toEqual(near(chancesOf(odds(ATTACK))));
    expect(found.meaning).toBe('The hp that ogre_chief loses.');
  });

  test('each name is its own combatant, with its rolled stats', () => {
    const options = duel('hit-points', '{ hp: d4, ac: 15 }');
    const meanOf = (text) => odds(text, options).mean;
    expect(meanOf('strike(fighter, ogre_chief)')).toBeCloseTo(0.65 * 2.5, 11);
    expect(meanOf('strike(foes_fighter, fighter); foes_fighter.injured')).toBe(0);
    expect(meanOf('strike(foes_fighter, fighter); fighter.injured')).toBe(0.5);
    expect(meanOf('squire.hp + fighter.hp')).toBe(40.5);
    expect(meanOf('make_attacks(fighter); ogre_chief.status == dead')).toBe(0.65);
    expect(messageOf('strike(fighter, troll)', options)).toContain('squire, fighter, foes_fighter, ogre_chief');
  });

  test('set-up has run, and declared blows are resolved', () => {
    const rules = `extends hit-points
also on setup(self) { self.attack += 1 }
rule strike(attacker, target) { declare(target, d4 * round) }
on resolve(self) { self.hp -= sum(blow in blows(self) by blow.amount + blow.attacker.attack) }`;
    const options = duel('./own.rules', undefined, { 'own.rules': rules });
    expect(odds('strike(fighter, ogre_chief)', options).mean).toBe(2.5 + 8);
    expect(odds('strike(ogre_chief, fighter)', options).mean).toBe(2.5 + 1);
    const both = 'strike(fighter, squire); strike(ogre_chief, squire); squire.hp';
    expect(odds('squire.hp', options).mean - odds(both, options).mean).toBeCloseTo(2.5 + 8 + 2.5 + 1, 11);
  });

  const pair = (rules, a, b, more = {}) => {
    const text = JSON.stringify({ rules, combatants: { a, b }, sides: { us: { a: 1 }, them: { b: 1 } }, ...more });
    return { scenario: loadScenario(folder({ 'pair.yaml': text }).path('pair.yaml')) };
  };

  test('a lone strike is no harder for the want of others to gang up with', () => {
    const armor = { hp: 99, defense: 12, bypass: 15, dr: 0 };
    // 12 to 19 hit for a d6, and a 20 doubles it.
    expect(odds('strike(a, b)', pair('wound-points', armor, armor)).mean).toBeCloseTo(((8 + 2) / 20) * 3.5, 11);
  });

  test('named attacks are never replaced by the default d6', () => {
    const bear = { hp: 9, named_attacks: { bite: { damage: '1d12' }, claw: { damage: 1 } } };
    const options = pair('hit-points', bear, { hp: 99 }, { with: ['named-attacks'] });
    expect(messageOf('strike(a, b)', options)).toContain('would ignore the named attacks of a');
    expect(odds('make_named_attack(a, a.named_attacks[1]); 99 - b.hp', options).mean).toBeCloseTo(0.55 * 6.5, 11);
    expect(odds('make_attacks(a); 99 - b.hp', options).mean).toBeCloseTo(0.55 * 7.5, 11);
    expect(odds('strike(b, a)', options).mean).toBeCloseTo(0.55 * 3.5, 11);
  });
});
