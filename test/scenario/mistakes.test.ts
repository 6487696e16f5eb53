import { expect, test } from 'vitest';
import { BASE, mistakes } from './load.js';

const swap = (from: string, to: string) => BASE.replace(from, to);
const check = (text: string) => `${BASE}checks: [{ ${text} }]`;

test('all the mistakes of a file come at once, in order, each with its place', () => {
  const text = `titel: Oops
rules: ./brawl.rules
options: { gritt: 2 }
fights: lots
combatants:
  fighter: { hp: 2-8, damge: 1d8, stance: angry }
  goblin: { damage: 1d6 fire }
sides:
  party: { fighter: 1.5 }
  foes: { goblin: 3, ogre: 1 }
`;
  expect(mistakes(text).map((line) => line.split(' ').slice(0, 7).join(' '))).toEqual([
    'test.yaml:1:1: "titel" is not a key that',
    'test.yaml:3:12: There is no option called "gritt"',
    'test.yaml:4:9: "lots" is not a number.',
    'test.yaml:6:18: "2-8" could be a range or',
    'test.yaml:6:23: There is no stat called "damge"',
    'test.yaml:6:43: stance cannot be "angry". Choose from:',
    'test.yaml:7:3: "goblin" has no hp, which brawl',
    'test.yaml:7:25: "fire" is left over after the',
    'test.yaml:9:21: A head-count must be a whole',
    'test.yaml:10:22: There is no combatant called "ogre".',
  ]);
});

test.each([
  ['', 'is empty'],
  ['just words', 'not a scenario'],
  [`${BASE}---\ntitle: b`, 'second document'],
  [swap('  goblin: { hp', '\tgoblin: { hp'), 'Indent with spaces'],
  [`${BASE}title: Act 1: the cave`, 'put it in quotes'],
  [`${BASE}title: *ghost`, 'marked &ghost'],
  [`${BASE}x-loop: &a [*a]`, 'marked &a'],
  [`${BASE}Sides: {}`, '"Sides" is given twice, the first time as "sides"'],
  [swap('rules: ./brawl.rules', ''), 'has no rules'],
  [swap('./brawl.rules', 'hit-pionts'), 'Did you mean "hit-points"?'],
  [swap('./brawl.rules', './gone.rules'), 'no file gone.rules'],
  [swap('armor: 2', 'armor:2'), 'needs a space after its colon'],
  [swap('armor: 2', 'armor: '), 'armor has no value'],
  [swap('armor: 2', 'armor: [1, 2]'), 'armor must be one value'],
  [swap('armor: 2', 'armor: 1d4-2'), 'max(0, 1d4-2)'],
  [swap('armor: 2', 'armor: 5%'), 'is a percentage'],
  [swap('armor: 2', 'shield: maybe'), 'must be yes or no'],
  [swap('armor: 2', 'grit: 2'), 'put it under options'],
  [swap('{ hp: 4 }', '{ like: boss }').replace(', boss: 1', ''), 'cycle: goblin → boss → goblin'],
  [swap('like: goblin', 'like: gobiln'), 'Did you mean "goblin"?'],
  [swap('{ fighter: 1 }', '[fighter]'), 'party must be names with their values'],
  [swap('{ fighter: 1 }', '{}'), 'Nobody is on this side'],
  [swap('goblin: 3', 'goblin: 1d4-2'), 'below 0'],
  [swap('goblin: 3', 'goblin: d6!'), 'min(20, 1d6!)'],
  [swap('goblin: 3', 'goblin: 1d6/2'), 'part of a combatant'],
  [swap('goblin: 3', 'goblin: 5000'), '5,001 members'],
  [`${BASE}  third: { boss: 1 }`, 'exactly two sides, not 3'],
  [swap('party', 'Rounds'), 'cannot be called "Rounds"'],
  [swap('foes', 'party.fighter'), 'two different metrics'],
  [`${BASE}initiative: individual`, 'refuses individual initiative: Everyone swings at once.'],
  [`${BASE}max_rounds: 1e9`, 'from 1 to 10,000'],
  [`${BASE}fights: 10.000`, 'decimals or thousands'],
  [`${BASE}fights: 10\nprecision: 1%`, 'cannot both'],
  [`${BASE}precision: 0.1`, 'such as 0.1%'],
  [`${BASE}tolerance: { shares: 1% }`, 'Did you mean "share"?'],
  [`${BASE}variants: { a: { seed: 1 } }`, 'same for all variants'],
  [`${BASE}variants: { a: { combatants: { goblin: null }, sides: { foes: { boss: null } } } }`, 'has been deleted'],
  [`${BASE}variants: { a: { combatants: { figther: { hp: 1 } } } }`, 'Did you mean "fighter"?'],
  [`${BASE}campaign: { rest_days: 1 }`, 'needs its encounters'],
  [`${BASE}campaign: { encounters: [] }`, 'from 1 to 1,000 encounters'],
  [`${BASE}sweep: { goblin.hp: 1..3 }`, 'combatants.goblin.hp?'],
  [`${BASE}sweep: { seed: 1..3 }`, 'cannot be swept'],
  [`${BASE}sweep: { options.grit: 1-3 }`, 'Write 1..3'],
  [`${BASE}sweep: { options.grit: 3..1 }`, 'runs downward'],
  [`${BASE}sweep: { options.grit: 0.5..2 }`, 'Give the step'],
  [`${BASE}sweep: { options.grit: 1..2 by 0 }`, 'more than 0'],
  [`${BASE}sweep: { options.grit: d4..d8 }`, 'List dice'],
  [`${BASE}sweep: { options.grit: [1, 1.0] }`, 'twice'],
  [`${BASE}sweep: { options.grit: [] }`, 'no values'],
  [check('metric: party.ded, below: 1%'), 'Did you mean "party.dead"?'],
  [check('metric: party.dead'), 'no bound'],
  [check('metric: party.dead, below: 10'), 'such as 10%'],
  [check('metric: party.dead, below: 1'), 'such as 1%'],
  [check('metric: rounds, below: 10%'), 'not a percentage'],
  [check('metric: rounds, between: [5, 2]'), 'Nothing lies between'],
  [check('metric: rounds, below: 5, variant: other'), 'no variant called "other"'],
  [check('metric: rounds, below: 5, against: base'), 'applies to nothing'],
  [check('metric: rounds, below: 5, at: { options.grit: 1 }'), 'is not swept'],
  [`${BASE}x-deep: ${'['.repeat(70)}${']'.repeat(70)}`, 'nests more than 64'],
  [
    `${BASE}x-0: &a0 [1, 1]\n${Array.from({ length: 30 }, (_, i) => `x-${i + 1}: &a${i + 1} [*a${i}, *a${i}]`).join('\n')}`,
    'each alias in full',
  ],
])('one mistake, one message (%#)', (text, message) => {
  expect(mistakes(text)).toEqual([expect.stringContaining(message)]);
});

test.each([
  ['options.grit', '--set:1:1: --set takes a path'],
  ['options.grit=', 'value is missing'],
  ['combatants.gobiln.hp=3', '--set:1:12: There is no combatant called "gobiln". Did you mean "goblin"?'],
  ['combatants.goblin.hp=3x', '--set:1:24: A number or a roll is missing'],
  ['combatants.goblin=3', 'goblin must be names with their values'],
  ['sides.fose.goblin=3', 'Did you mean "foes"?'],
  ['max_rounds.x=3', 'no keys inside'],
])('--set %s', (set, message) => {
  expect(mistakes(BASE, { set: [set] })).toEqual([expect.stringContaining(message)]);
});

test('reading stops at fifty mistakes', () => {
  const stats = Array.from({ length: 200 }, (_, index) => `unknown${index}: 1`).join(', ');
  expect(mistakes(swap('armor: 2', stats))).toHaveLength(50);
});

test('a rules file past its length is refused unread', () => {
  const found = mistakes(BASE, {}, { 'brawl.rules': '('.repeat(500_001) });
  expect(found).toEqual(['brawl.rules is too long: the limit is 500,000 characters.']);
});
