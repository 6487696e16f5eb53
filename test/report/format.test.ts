import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import wrapAnsi from 'wrap-ansi';
import {
  changeMargin,
  differenceText,
  figureText,
  fixed,
  intervalText,
  percent,
  plain,
} from '../../src/report/format.js';
import { columnsOf, textTable, wrap } from '../../src/report/terminal.js';
import { does, fractionNear, fractionText } from '../../src/report/words.js';

const share = { unit: 'share', modeled: true } as const;
const sampled = { method: 'sampled', fights: 10_000 } as const;
const exact = { method: 'exact', fights: 0 } as const;
const shares = fc.double({ min: 1e-9, max: 1 - 1e-9, noNaN: true });
const seeded = { seed: 5 };

test('numbers are grouped as Intl groups them', () => {
  const same = (value) => fixed(value).replace('−', '-') === value.toLocaleString('en-US');
  fc.assert(fc.property(fc.integer(), same), seeded);
  expect([plain(3.5), plain(100), plain(13 / 3), plain(0.00042)]).toEqual(['3.5', '100', '4.33', '0.00042']);
});

test('only never reads as 0%, and only always as 100%', () => {
  const between = (value) => Number.parseFloat(percent(value)) > 0 && Number.parseFloat(percent(value)) < 100;
  fc.assert(fc.property(shares, between), seeded);
  expect([0, 0.136, 0.0015, 0.000012, 0.99996, 1].map((value) => percent(value))).toEqual([
    '0%',
    '13.6%',
    '0.15%',
    '0.0012%',
    '99.996%',
    '100%',
  ]);
});

test('a figure says what is known of it', () => {
  const none = { value: 0, low: 0, high: 0.0003 };
  const some = { value: 0.136, low: 0.1293, high: 0.1427 };
  expect(figureText(none, share, sampled)).toBe('under 3 in 10,000');
  expect(figureText(none, share, exact)).toBe('0%');
  expect(figureText(none, { ...share, modeled: false }, sampled)).toBe('not modeled');
  expect(figureText({ value: null, low: null, high: null }, share, sampled)).toBe('nobody');
  expect(intervalText(some, share, sampled)).toBe('12.9% to 14.3%');
  expect(intervalText(some, share, exact)).toBe('');
});

test('a difference whose interval holds 0 is called noise', () => {
  const text = (value, low, high, evidence = sampled) => differenceText({ value, low, high }, share, evidence);
  expect(text(-0.07, -0.08, -0.06)).toBe('−7.0 points (−8.0 to −6.0)');
  expect(text(0.002, -0.004, 0.008)).toBe('+0.2 points (−0.4 to +0.8), could be just noise');
  expect(text(0, 0, 0)).toBe('no difference');
  expect(text(0.05, 0.05, 0.05, exact)).toBe('+5.00 points');
});

test('a margin never reaches to 0 where its interval does not', () => {
  expect(changeMargin({ value: 0.028, low: 0.02, high: 0.036 }, share, sampled)).toBe('±0.8');
  expect(changeMargin({ value: 0.028, low: 0.003, high: 0.057 }, share, sampled)).toBe('(+0.3 to +5.7)');
});

test('odds are said as they are at the table', () => {
  expect([0.875, 0.8, 0.5, 0.0029, 0.9971].map((value) => fractionText(value, 'fight'))).toEqual([
    '7 fights of 8',
    '4 fights of 5',
    '1 fight in 2',
    '1 fight in 340',
    'all but 1 fight in 340',
  ]);
  expect(['party', 'goblins', 'Boss', 'us', 'team a'].map((name) => does(name, 'wins', 'win'))).toEqual([
    'the party wins',
    'the goblins win',
    'Boss wins',
    '“us” wins',
    'team a wins',
  ]);
});

test('odds are within an eighth of the truth, and of its opposite', () => {
  const near = (value) => {
    const [count, of] = fractionNear(value);
    return Math.abs(count / of - value) <= Math.min(value, 1 - value) * 0.126;
  };
  fc.assert(
    fc.property(
      fc.oneof(
        shares,
        fc.integer({ min: 1, max: 9999 }).map((n) => n / 1e4),
      ),
      near,
    ),
    seeded,
  );
});

test('wrapping loses no letter and overruns no line', () => {
  const holds = (text, width) => {
    const lines = wrap(text, width);
    expect(lines.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
    expect(Math.max(...lines.map(columnsOf))).toBeLessThanOrEqual(width);
  };
  const texts = fc.string({ unit: fc.constantFrom(...'ab 鬼é'), maxLength: 60 });
  fc.assert(fc.property(texts, fc.integer({ min: 2, max: 30 }), holds), seeded);
});

test('the quick way with narrow text agrees with string-width and wrap-ansi', () => {
  const letters = Array.from({ length: 0x3000 - 32 }, (_, at) => String.fromCodePoint(at + 32));
  expect(letters.filter((letter) => columnsOf(letter) !== stringWidth(letter))).toEqual([]);
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...'ab±é“'), minLength: 1, maxLength: 8 }));
  const agrees = (words, width) =>
    expect(wrap(words.join(' '), width).join('\n')).toBe(wrapAnsi(words.join(' '), width, { hard: true }));
  fc.assert(
    fc.property(texts, fc.integer({ min: 1, max: 30 }), (words, width) => void agrees(words, width)),
    seeded,
  );
});

test('an emoji made of several takes two columns, and is never broken', () => {
  const wizard = '🧙🏽‍♀️';
  expect([columnsOf(wizard), wrap(wizard.repeat(3), 4)]).toEqual([2, [wizard.repeat(2), wizard]]);
});

test('a table too wide for the terminal goes on beneath', () => {
  const columns = [
    { heading: 'Who', cells: ['鬼', 'ogre'], left: true },
    { heading: 'dead', cells: ['1%', '22%'] },
    { heading: 'maimed', cells: ['3%', '4%'] },
  ];
  expect(textTable(columns, { width: 12, color: false })).toEqual([
    ...['Who   dead', '鬼      1%', 'ogre   22%', ''],
    ...['Who   maimed', '鬼        3%', 'ogre      4%'],
  ]);
});
