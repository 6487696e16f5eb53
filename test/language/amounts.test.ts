import { expect, test } from 'vitest';
import { BASE, mistakes } from '../scenario/load.js';

const RULES = 'extends "./brawl.rules"\ntrack x = 0\n';
const mistakesIn = (lines: string) =>
  mistakes(BASE.replace('brawl', 'house'), {}, { 'house.rules': `${RULES}${lines}\n` }).join('\n');
const inRule = (formula: string) => mistakesIn(`on setup(self) { self.x = ${formula} }`);

test.each([
  ['1/2d6', 'For a part of the die, write 1d6/2. To divide by the dice, write 1/(2d6).'],
  ['self.hp * 1/2d6', 'write 1d6/2.'],
  ['self.hp + 1 / 2 d6', 'write 1d6/2.'],
  ['self.hp/2d6', 'write (self.hp/2)d6. To divide by the dice, write self.hp/(2d6).'],
  ['1 + self.hp / 3 d8', 'write (self.hp/3)d8.'],
  ['if d100 == 00 then 1 else 0', 'Write 100, or 0.'],
  ['1 + if true then 1 else 0', 'goes in brackets'],
  ['if 25% then 1 else 0', 'write 25 in 100'],
  ['min(50, 1,000)', 'For one number, write 1000.'],
  ['min(self.hp,1,000)', 'For one number, write 1000.'],
  ['min(self.hp, 1,500)', 'For one number, write 1500.'],
  ['max(self.hp * 0,5, 1)', 'For one number, write 0.5.'],
  ['1-6', 'For the range, write 1d6.'],
  ['1d4/1d4/1d6', 'For all of them as one blow, write 1d4+1d4+1d6.'],
  ['1d8/19-20', 'without its critical, write 1d8.'],
  ['+11/+6/+1', 'For the first, write 11.'],
  ['(self.hp)d6!kh3', 'write (self.hp)d6ekh3. For one large die, write (self.hp)d6!!kh3.'],
])('%s is refused in a rule', (formula, message) => {
  expect(inRule(formula)).toContain(message);
});

test.each(
  '2 - 8; 1-2*self.hp; self.hp*2-8; 16/14; 12/1d6; 100 / 2d6; 1d6 / 1d4; self.hp / 2d6; self.hp/1d6; self.hp/(2d6); (self.hp/2)d6; 1d6/2; max(1,100); min(self.hp,1,500); max(0,2d6, 3)'.split(
    '; ',
  ),
)('%s is arithmetic in a rule', (formula) => {
  expect(inRule(formula)).toBe('');
});

test.each([
  ['stat ac = 16/14', 'For the first, write 16.'],
  ['dice bite = 2-8', 'For the range, write 2d4.'],
  ['on setup(self) { table d100 {\n00..49: { }\nelse: { }\n} }', 'write: table d100 - 1'],
  ['on setup(self) { table d100 {\n91-00: { }\nelse: { }\n} }', 'Write 91..00.'],
  ['on setup(self) { table self.hp {\n1,000: { }\nelse: { }\n} }', 'For one number, write 1000.'],
])('%s is refused', (lines, message) => {
  expect(mistakesIn(lines)).toContain(message);
});
