// What the gate says, in the terminal and on its page, must hold against the result that programs are given.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { check } from '../../dist/index.js';
import { gatePage } from '../../src/report/gate/page.js';
import { checkedText } from '../../src/report/gate/text.js';
import { pageText } from '../../src/report/shell.js';
import { folder } from '../cli/folder.js';
import { lotteryText, openingOf, RULES, risk, TERMINAL } from './lotteries.js';
import { expectNear, Reader, sentencesOf } from './reading.js';

const TIE = 1e-9;
const scaleOf = ({ unit }) => (unit === 'share' ? 100 : 1);
const sizeOf = ({ before, after }) => (before.value === null || after.value === null ? 0 : after.value - before.value);

const shapes = fc.record({
  isExact: fc.constantFrom(true, true, false),
  level: risk,
  edit: fc.constantFrom([0, 0], [0, 0], [1, 0], [-6, 0], [0, 5], [3, -3]),
  bound: fc.constantFrom('below: 50%', 'above: 25%', 'between: [50%, 100%]', 'below: 99%'),
  tolerance: fc.constantFrom(4, 12),
});

function textOf({ level, bound, tolerance, ...shape }, [curse, threat]) {
  const more = `tolerance: { share: ${tolerance}%, mean: 20% }\nchecks: [{ metric: party.dead, ${bound} }]`;
  return lotteryText(shape, `risk: ${level}, curse: ${curse}`, more).replace(
    'rat: {}',
    `rat: { threat: ${2 * threat} }`,
  );
}

function checksOfLines({ checks: [result], comparisons: [{ moves }] }) {
  const { value } = result.estimate;
  const { lowest, highest } = result.check;
  const moveOf = (name) => moves.find(({ metric }) => metric.name === name);
  const judged = (mark, figure, verdict) => {
    expect([mark, result.verdict]).toEqual([verdict === 'passed' ? '✓' : '✗', verdict]);
    expectNear(figure, value * 100);
  };
  const IS = '(.) party.dead .* in “base”: it is ([\\d.]+)%(?: \\(.*\\))?,';
  const room = Math.min(value - lowest, highest - value) * 100;
  return {
    [`${IS} with (\\S+) points? to spare`]: (mark, figure, size) => {
      judged(mark, figure, 'passed');
      expect(Number(size)).toBeGreaterThan(0);
      expectNear(size, room);
    },
    [`${IS} (\\S+) points? too (high|low)`]: (mark, figure, size, way) => {
      judged(mark, figure, 'failed');
      expectNear(size, (way === 'high' ? value - highest : lowest - value) * 100);
    },
    [`${IS} which is the bound itself`]: (mark, figure) => {
      judged(mark, figure, Number.isFinite(lowest + highest) ? 'passed' : 'failed');
      expect(room).toBeCloseTo(0, 7);
    },
    '(.) party.dead .*: too close to call after (\\S+) fights: it is ([\\d.]+)%.*': (mark, fights, figure) => {
      judged(mark, figure, 'too close');
      expect(Number(fights.replaceAll(',', ''))).toBe(result.fights);
    },
    '✓ no drift in 1 cell: (?:every share is as recorded|no share differs by more than (\\S+) (points?), dice included)':
      (size = 0, noun) => {
        expect(noun === 'point').toBe(size === '1');
        const most = Math.max(
          ...moves.filter(({ metric }) => metric.unit === 'share').map((move) => Math.abs(sizeOf(move))),
        );
        expect(Number(size) - most * 100).toSatisfy((spare) => spare > -TIE && spare < 0.1 - TIE);
        expect(moves.filter(({ verdict }) => verdict !== 'steady')).toEqual([]);
      },
    '✗ baseline of “base”: (\\d+) metrics? drifted': (count) =>
      expect(moves.filter(({ verdict }) => verdict === 'drifted')).toHaveLength(Number(count)),
    '(.*?): ([^:]*) → ([^:]*?)(?: \\((\\S+)(?: points)?; the tolerance is (\\S+)(?: points)?\\))?(?:; likewise (.*))?':
      (name, before, after, change, allowed, others) => {
        for (const move of [name, ...(others?.split(', ') ?? [])].map(moveOf)) {
          const scale = scaleOf(move.metric);
          expect(move.verdict).toBe('drifted');
          for (const [text, estimate] of [
            [before, move.before],
            [after, move.after],
          ]) {
            if (estimate.value !== null) expectNear(text, estimate.value * scale);
            else expect(text).toBe(move.metric.scope === 'measure' ? 'no such fight' : 'nobody');
          }
          if (change) [expectNear(change, sizeOf(move) * scale), expectNear(allowed, move.allowed * scale)];
        }
      },
  };
}

test('every verdict, count and figure of the gate holds against its result', async () => {
  const reader = new Reader();
  const onTheLine = { isExact: false, level: 10, edit: [0, 0], bound: 'below: 50%', tolerance: 12 };
  const examples = [
    onTheLine,
    { ...onTheLine, isExact: true },
    { ...onTheLine, isExact: true, level: 6, edit: [-6, 0] },
  ];
  for (const shape of fc.sample(shapes, { seed: 20, numRuns: 40, examples })) {
    const { path, write } = folder({ 'lottery.rules': RULES, 'a.yaml': textOf(shape, [0, 0]) });
    await check([path('a.yaml')], { threads: 1, update: true });
    write('a.yaml', textOf(shape, shape.edit));
    const result = await check([path('a.yaml')], { threads: 1 });
    const [entry] = result.entries;
    const [head, ...lines] = checkedText(entry, TERMINAL).split('\n');
    expect(head.startsWith('PASS')).toBe(!lines.some((line) => line.includes('✗')));
    const said = lines
      .map((line) => line.trim().replace(/ \[\S+\]$/, ''))
      .filter((line) => !/^(Changed since|If the)/.test(line));
    reader.read(said, checksOfLines(entry));

    const { moves } = entry.comparisons[0];
    const page = pageText(gatePage(result));
    reader.read(sentencesOf(openingOf(page)), {
      '1 scenario (passed|failed)': (status) => expect(result.status).toBe(status),
      'Nothing in the chart moved more than (.*?): (\\S+) → (\\S+)': (name, before, after) => {
        const top = moves.find(({ metric }) => metric.name === name);
        const charted = moves.filter(
          ({ verdict, metric }) => verdict === 'drifted' && scaleOf(metric) === scaleOf(top.metric),
        );
        expect(Math.abs(sizeOf(top))).toBeCloseTo(Math.max(...charted.map((move) => Math.abs(sizeOf(move)))), 4);
        expectNear(before, top.before.value * scaleOf(top.metric));
        expectNear(after, top.after.value * scaleOf(top.metric));
      },
      'The check party.dead .* did not pass: .*': () => expect(entry.checks[0].verdict).not.toBe('passed'),
    });
    const [, within] = /(\d+) other metrics? within the tolerance/.exec(page) ?? [];
    const steady = moves.filter((move) => move.verdict === 'steady' && Math.abs(sizeOf(move)) <= move.allowed + TIE);
    if (within) expect(steady).toHaveLength(Number(within));
  }
  expect(reader.unseen()).toEqual([]);
});
