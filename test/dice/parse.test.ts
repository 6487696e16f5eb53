import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DiceError, parseDice } from '../../src/dice/parse.js';
import { smallDice } from './arbitrary.js';

describe('dice as people type them', () => {
  test.each([
    ['1d6', ['d6', 'D6', ' 1 d 6 ', '1\u00a0d6', '+d6', '(d6)']],
    ['1d20-2', ['1D20−2', 'd20 – 2', 'd20—2', 'd20 ‑ 2']],
    ['2d6*10', ['2d6x10', '2d6 X 10', '2d6×10', '2d6 * 10']],
    ['2*1d6', ['2xd6', '2x1d6']],
    ['1d100', ['d%', 'd00']],
    ['1d66', ['D66']],
    ['1d(66)', ['d(60+6)']],
    ['4dF', ['4df', '4 DF']],
    ['4d6kh3', ['4d6k3', '4D6KH3', '4d6 keep highest 3', '4d6 keep 3', '4d6 kh 3']],
    ['4d6dl1', ['4d6d1', '4d6dl', '4d6 drop lowest', '4d6 Drop Lowest 1']],
    ['2d20kl1', ['2d20kl', '2d20 keep lowest']],
    ['3d6!!kh2', ['3d6kh2!!', '3d6!!k2']],
    ['3d6!', ['3d6!!']],
    ['4d6ekh3', ['4d6kh3e', '4D6 E keep highest 3']],
    ['2d6ro1', ['2d6ro<=1']],
    ['2d6rr<=2', ['2d6 RR ≤ 2']],
    ['6d10cs>=7', ['6d10 cs ≥ 7']],
    ['max(1d8!, 1d6!)', ['{1d8!,1d6!}kh1', '{ d8!, d6! }k', '{d8!,d6!}dl1', '[highest of d8! and d6!]']],
    ['min(1d20+1, 2)', ['{1d20+1,2}kl1']],
    ['4d6min3', ['4d6mi3', '4D6MIN3']],
    ['4d6min2max5', ['4d6ma5mi2']],
    ['2d6rr1', ['2d6rr=1']],
    ['2d20kh1+5', ['2d20k+5', '[highest 1 of 2d20] + 5']],
    ['3d6dh1dl1', ['3d6dl1dh1', '3d6 drop lowest drop highest', '[middle 1 of 3d6]']],
    ['1d10!>=9', ['d10!!>=9', 'd10!≥9']],
    ['5d10e>=9cs>=8', ['5d10x>=9cs>=8']],
    ['2d{-1,0,1,1}', ['2d{1, 0, −1, +1}']],
    ['max(1, 1d{0,1,2})', ['max(1, d{0,1,2})']],
    ['0.5', ['1/2', '½', '.5', '1⁄2']],
    ['1.5', ['1½', '1 ½', '1 1/2']],
    ['1000', ['1_000', '1e3']],
    ['-2', ['−2', '- 2']],
    ['2-in-6', ['2 in 6', '2–in–6', '2 IN 6']],
    ['3d6', ['(1+2)d6']],
    ['max(1, 1d6-1)', ['MAX(1,d6−1)']],
  ])('%s', (standard, spellings) => {
    for (const text of [standard, ...spellings]) expect(parseDice(text).text, text).toBe(standard);
  });

  test.each([
    ['2-8', '2d4'],
    ['2–7', '1d6+1'],
    ['3-18', '3d6'],
    ['1..6', '1d6'],
    ['d6x', 'd6!'],
    ['6d10>=7', '6d10cs>=7'],
    ['2d6r1', 'ro1'],
    ['2d6ro2', 'ro<=2'],
    ['6d10cs>7', 'cs>=7'],
    ['1/2d6', '1d6/2'],
    ['1d4/1d4/1d6', 'first of 3 attacks, write 1d4.'],
    ['½d6', '1d6/2'],
    ['4d6!kh3', 'To add dice to the pool, write 4d6ekh3. For one large die, write 4d6!!kh3.'],
    ['5d10cs>=8!', 'write 5d10cs>=8e. For one large die, write 5d10cs>=8!!.'],
    ['1d6 E', '"E" is left over'],
    ['d6rr<=5e', 'from 0 to 4'],
    ['d6!>4', 'To explode on 5 or more, write d6!>=5.'],
    ['4d6!>=5kh3', 'write 4d6e>=5kh3'],
    ['d6!>=1', 'from 2 to 6'],
    ['1d4-1 min 1', 'left over'],
    ['4d6min2!', 'disagree'],
    ['3d20kh2kl1', '3d6dh1dl1'],
    ['2d6dh1dl2', 'from 0 to 1'],
    ['{d6,d8,d10}kh2', 'Only one roll'],
    ['[middle 1 of 4d6]', 'no such middle'],
    ['d {1,2}', 'straight after'],
    ['d{0.5,1}', 'whole numbers'],
    ['d666', 'd(666)'],
    ['1d6 fire', '"fire" is left over'],
    ['1d6 2', '"2" is left over'],
    ['1,5', '",5" is left over'],
    ['4d6q1', 'not a roll'],
    ['1d6+', 'missing'],
    ['', 'missing'],
    ['(1d6', 'never closed'],
    ['4d6kh3kh2', 'twice'],
    ['4dF!', 'plain dice'],
    ['d0', 'from 1 to 1,000,000'],
    ['d1!', 'exploding die must be from 2'],
    ['d6rr<=6', 'from 0 to 5'],
    ['2d6kh3', 'from 0 to 2'],
    ['7-in-6', 'from 0 to 6'],
    ['1001d6', 'from 0 to 1,000'],
    ['(d6!)d6', 'from 0 to 1,000'],
    ['6/(d3-2)', 'divide by zero'],
    ['1e999', 'too large'],
    ['max(1d6)', 'two amounts'],
    [`${'('.repeat(65)}1${')'.repeat(65)}`, 'nest more than 64'],
    ['1+'.repeat(1000), 'limit is 1000'],
  ])('%s is refused', (text, message) => {
    expect(() => parseDice(text)).toThrow(message);
  });

  test('an error says where it is', () => {
    expect(() => parseDice('1d6+2 fire')).toThrow(expect.objectContaining({ offset: 6 }));
  });

  test('brackets at the limit take one pass, well formed or not', () => {
    expect(parseDice(`${'('.repeat(64)}1${')d1'.repeat(64)}`).highest).toBe(1);
    expect(() => parseDice(`${'('.repeat(64)}1${')d6q'.repeat(64)}`)).toThrow(DiceError);
  });

  test('explosions have no highest roll', () => {
    expect(parseDice('2d6!+1')).toMatchObject({ lowest: 3, highest: Infinity });
    expect(parseDice('d6!-d6!')).toMatchObject({ lowest: -Infinity, highest: Infinity });
    expect(parseDice('0*d6!')).toMatchObject({ lowest: 0, highest: 0 });
  });

  test('the standard spelling reads back the same', () => {
    const property = fc.property(smallDice, (text) => {
      expect(parseDice(parseDice(text).text)).toEqual(parseDice(text));
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('the standard spelling is never one that a stat block could mean otherwise', () => {
    const { sum } = fc.letrec<{ sum: string }>((tie) => ({
      sum: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(
          '1',
          '2',
          '3',
          '6',
          '19',
          '100',
          '0.5',
          '-2',
          '1d8',
          '2d6',
          '1d20',
          '4d6ekh3',
          '2d6rr<=2',
          '3d6cs>=2',
          '1-in-6',
        ),
        fc.tuple(tie('sum'), fc.constantFrom(...'+-*//'), tie('sum')).map(([a, mark, b]) => `(${a})${mark}(${b})`),
        fc.tuple(tie('sum'), tie('sum')).map(([a, b]) => `max(${a}, ${b})`),
      ),
    }));
    const property = fc.property(sum, (text) => {
      let dice: ReturnType<typeof parseDice>;
      try {
        dice = parseDice(text);
      } catch (error) {
        expect((error as DiceError).cause).toMatch(/zero|too large/);
        return;
      }
      expect(parseDice(dice.text)).toEqual(dice);
    });
    fc.assert(property, { seed: 4, numRuns: 2000 });
  });

  test('any text gives dice or a DiceError with a plain cause', () => {
    const pieces = fc.constantFrom(
      ...'d d D 1 6 66 0 % F ! k h l ro rr cs >= <= ( ) + - x / . , ½ in max'.split(' '),
      ' ',
      '\n',
    );
    const property = fc.property(fc.array(pieces, { maxLength: 8 }), (parts) => {
      let dice: ReturnType<typeof parseDice>;
      try {
        dice = parseDice(parts.join(''));
      } catch (error) {
        expect(error).toBeInstanceOf(DiceError);
        expect((error as DiceError).cause).not.toMatch(/^Expected/);
        return;
      }
      expect(parseDice(dice.text)).toEqual(dice);
    });
    fc.assert(property, { seed: 2, numRuns: 3000 });
  });
});
