import { expect, test } from 'vitest';
import { tellFight } from '../../src/sampler/tell.js';
import { loadStudy } from '../support/load.js';

const scenario = 'rules: ./test.rules\ncombatants: { a: {} }\nsides: { us: { a: 1 }, them: { a: 1 } }\nmax_rounds: 1';

function told(body: string, dice?: number[]): string[] {
  const rules = `initiative listed\non turn(self) { }\non fight setup() {\n${body}\n}`;
  return tellFight(loadStudy({ rules, scenario }).cells[0], 'seed', { fight: 0, dice }).lines.map(({ text }) => text);
}

test('once the scripted dice run out, the fight has its own again', () => {
  const body = 'let first = 1d1000\nlet second = 1d1000';
  expect(told(body, [7]).slice(1, 4)).toEqual([
    'setup: 1d1000 → 7',
    'The scripted dice have run out. From here they are rolled.',
    told(body)[2],
  ]);
});

test('a scripted face that its die lacks is refused, with what led up to it', () => {
  expect(() => told('let x = 1d20 + 1d6', [18, 7])).toThrow(
    /number 2 is 7, but the die that is rolled there is a d6\.\n.*It comes after: Set-up; setup: 1d20 → 18\./,
  );
});

test('a roll of very many dice shows the first forty', () => {
  expect(told('let x = 41d2', Array(41).fill(2))[1]).toBe(`setup: 41d2 → 82 [${'2, '.repeat(40)}…]`);
});

test('a very long report stops, and says so', () => {
  const lines = told('repeat 60000 { say "again" }');
  expect(lines.length).toBeLessThan(50_010);
  expect(lines.at(-1)).toBe('The report stops here, after 50,000 lines.');
});
