import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folder } from '../cli/folder.js';
import { lottery, lotteryRules } from './lottery.js';

const BASELINE = 'lottery.baseline.json';
const LOOSE = 'tolerance: { share: 2%, mean: 5% }';
const HOLDS = 'checks:\n  - { metric: party.dead, below: 50% }';

function project(more = '', files = {}) {
  const here = folder({ 'lottery.yaml': lottery(more), 'lottery.rules': lotteryRules, ...files });
  const check = (args, env = {}) => here.woundlab(`check ${args}`, { GITHUB_ACTIONS: '', ...env });
  return { ...here, check };
}

function recorded(more = '', files = {}) {
  const here = project(`${LOOSE}\n${more}`, files);
  expect(here.check('. --update')).toMatchObject({ status: 0, stderr: '' });
  return here;
}

describe('baselines', () => {
  test('are small, and the same bytes every time and at any thread count', () => {
    const { check, read, path, list } = recorded();
    const first = read(BASELINE);
    expect(first.length).toBeLessThan(3000);
    expect(first).toMatch(/^ +"party\.dead": \[0\.(29|30)\d*, [\d.]+, [\d.]+\],$/m);
    rmSync(path(BASELINE));
    expect(check('. --update --threads 1').status).toBe(0);
    expect(read(BASELINE)).toBe(first);
    expect(check('. --update').stdout).toContain('Nothing has changed');
    expect(check('. --seed other')).toMatchObject({ status: 0, stdout: check('. --seed other --threads 1').stdout });
    expect(list()).toEqual([BASELINE, 'lottery.rules', 'lottery.yaml']);
  });

  test('are not slipped by moving the scenario into a folder', () => {
    const { check, read, write, path } = recorded(HOLDS);
    write('old/rats/lottery.yaml', read('lottery.yaml'));
    write('old/rats/lottery.rules', lotteryRules);
    expect(check('old').status).toBe(0);
    rmSync(path('lottery.yaml'));
    expect(check('old')).toMatchObject({ status: 2, stderr: expect.stringContaining(`${BASELINE} has no scenario`) });
  });

  test('of a campaign count campaigns, and not fights', () => {
    const campaign = 'campaign: { encounters: 2 }\noptions:\n  deaths: 300';
    const { check, read, write } = recorded(campaign);
    // A hero who risks 40% twice lives 36% of the time, which is the check's own bound.
    const close = 'checks: [{ metric: campaign.survived, above: 36% }]';
    write('lottery.yaml', lottery(`${LOOSE}\n${campaign.replace('300', '400')}\n${close}`));
    const { status, stdout } = check('.');
    expect(status).toBe(1);
    expect(stdout).toMatch(/too close to call after [\d,]+\s+campaigns/);
    const page = read('reports/before-and-after.html');
    expect(page).toMatch(/\d campaigns.*\d campaigns/s);
    expect(stdout + page).not.toMatch(/\d fights/);
  });

  test('a regression exits 1, says what moved and why, writes a report, and leaves the baseline', () => {
    const { check, read, write, root } = recorded('options:\n  deaths: 300');
    const before = read(BASELINE);
    write('lottery.yaml', lottery(`${LOOSE}\noptions:\n  deaths: 400`));
    const { status, stdout } = check('.', { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: root });
    expect(status).toBe(1);
    expect(stdout).toMatch(/FAIL lottery\.yaml\n.*“base”.*drifted/);
    expect(stdout).toMatch(
      /party\.dead: (29|30)\.\d% → (39|40)\.\d% \(\+(9|10)\.\d points; the tolerance is 2 points\)/,
    );
    expect(stdout).toContain('Changed since the baseline: options.deaths: 300 → 400\n');
    expect(stdout).toMatch(/^::error file=lottery\.yaml,line=11,title=.*::.*party\.dead/m);
    expect(read('reports/before-and-after.html')).toContain('options.deaths: 300 → 400');
    expect(read(BASELINE)).toBe(before);
    expect(check('. --update')).toMatchObject({ status: 0, stdout: expect.stringContaining('300 → 400') });
    expect(check('.').status).toBe(0);
  });

  test('a reworded rule is named at its line, and a comment is no rewording', () => {
    const { check, write } = recorded();
    write('lottery.rules', `# A note.\n${lotteryRules.replace('<= deaths', '<= 2 * deaths')}`);
    expect(check('.').stdout).toContain('Changed since the baseline: rule doom (lottery.rules:8)\n');
  });

  test('a cell too many or too few fails, and a new order or a new event does not', () => {
    const variants = (...names) => lottery(`${LOOSE}\nvariants: { ${names.map((name) => `${name}: {}`)} }`);
    const { check, write } = recorded('variants: { a: {}, b: {} }');
    write('lottery.yaml', variants('a', 'c'));
    const { status, stdout } = check('.');
    expect(status).toBe(1);
    expect(stdout).toMatch(/“c”.*the baseline does not.*\n.*“b”.*no longer/);
    write('lottery.yaml', variants('b', 'a'));
    write('lottery.rules', lotteryRules.replace('kill(who)', 'kill(who)\n count "Doomed"'));
    expect(check('.')).toMatchObject({ status: 0, stdout: expect.stringContaining('does not have events.Doomed') });
  });

  test('one that lacks a metric fails, and one with Windows line ends passes', () => {
    const { check, read, write } = recorded();
    const whole = read(BASELINE);
    write(BASELINE, whole.replace(/ *"party\.dead":.*\n/, ''));
    expect(check('.')).toMatchObject({ status: 1, stdout: expect.stringContaining('Not in the baseline: party.dead') });
    write(BASELINE, `\ufeff${whole.replaceAll('\n', '\r\n')}`);
    expect(check('.').status).toBe(0);
  });

  test('a damaged one exits 2 and can be recorded anew; a newer one is left alone', () => {
    const { check, read, write } = recorded(HOLDS);
    const whole = read(BASELINE);
    for (const damaged of ['', whole.slice(0, 600), 'null', whole.replace(/"draw": \[.*\]/, '"draw": [1, 0, 0]')]) {
      write(BASELINE, damaged);
      expect(check('.')).toMatchObject({ status: 2, stderr: expect.stringContaining(`${BASELINE} is damaged`) });
    }
    expect(check('. --update').status).toBe(0);
    expect(read(BASELINE)).toBe(whole);
    const newer = whole.replace('"format": 2', '"format": 3');
    write(BASELINE, newer);
    for (const args of ['.', '. --update'])
      expect(check(args)).toMatchObject({ status: 2, stderr: expect.stringMatching(/newer/) });
    expect(read(BASELINE)).toBe(newer);
  });

  test('an interrupted update leaves the old one whole', async () => {
    const { read, write, start, list } = recorded('', { 'first.yaml': lottery(LOOSE) });
    const [before, files] = [read(BASELINE), list()];
    write('lottery.yaml', lottery('tolerance: 0\nsweep: { options.deaths: 300..700 }'));
    const running = start('check . --update');
    await expect.poll(() => running.stdout, { timeout: 30_000 }).toContain('first.yaml');
    running.child.kill('SIGINT');
    const { status, signal } = await running.ended;
    expect([130, 'SIGINT']).toContain(status ?? signal);
    expect([read(BASELINE), list()]).toEqual([before, files]);
  });
});

describe('finding scenarios', () => {
  test('looks in every folder, and skips what is not a scenario', () => {
    const { check, path } = project(HOLDS, {
      'deep/er/other.YML': lottery(`bestiary: ../beasts.yaml\n${HOLDS}`).replace('./', '../../'),
      'deep/beasts.yaml': 'sweep: { hero: false }\n',
      'deep/spare-beasts.yaml': 'wolf: { hp: 3 }\n',
      'ci/balance.yml': 'name: Balance\non: push\njobs: { check: { steps: [] } }\n',
      'package.json': '{ "name": "my-game" }',
      'tsconfig.json': '// Comments.\n{}',
      'reports/lottery.json': '{ "format": 1, "title": "Lottery", "seed": "1", "cells": [] }',
      '.cache/broken.yaml': 'sides: [',
      'node_modules/tool/broken.yaml': 'sides: [',
    });
    symlinkSync(path('.'), path('deep/round'));
    const { status, stdout } = check('. lottery.yaml');
    expect(stdout.match(/^PASS.*/gm)).toEqual(['PASS deep/er/other.YML', 'PASS lottery.yaml']);
    expect(stdout).toContain('(not a scenario): ci/balance.yml, deep/spare-beasts.yaml, package.json');
    expect(status).toBe(0);
  });

  test('a broken scenario exits 2, and the others are still checked', () => {
    const broken = {
      'a.yaml': 'sides: [',
      'b.yaml': lottery().replace('sides', 'sids'),
      'c.yaml': '',
      'd.json': '{ "sides": ',
    };
    const { check, read } = project(HOLDS, broken);
    const { status, stdout, stderr } = check('. --junit out.xml');
    for (const name of Object.keys(broken)) expect(stderr).toContain(name);
    expect(stdout).toContain('1 scenario passed and 4 could not be checked.');
    expect(read('out.xml')).toContain('tests="5" failures="0" errors="4"');
    expect(status).toBe(2);
  });

  test('nothing to check exits 2, and writes no baseline', () => {
    const { check, list } = project('', { 'empty/notes.txt': '' });
    for (const path of ['.', 'empty'])
      expect(check(path)).toMatchObject({ status: 2, stderr: expect.stringContaining('nothing to check') });
    expect(check('missing').status).toBe(2);
    expect(list()).toEqual(['empty', 'lottery.rules', 'lottery.yaml']);
  });

  test('a renamed scenario does not slip its baseline, and two cannot share one', () => {
    const { check, path, write } = recorded(HOLDS);
    write('lottery.yml', lottery(HOLDS));
    expect(check('. --update')).toMatchObject({ status: 2, stderr: expect.stringContaining('would share') });
    rmSync(path('lottery.yml'));
    renameSync(path('lottery.yaml'), path('raffle.yaml'));
    expect(check('.')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`${BASELINE} does not belong to any`),
    });
  });
});

describe('a scenario that is named outright', () => {
  test('does not slip its baseline by a new name, even under --update', () => {
    const { check, path, write, list } = recorded(HOLDS);
    rmSync(path('lottery.yaml'));
    write('raffle.yaml', lottery(`${LOOSE}\n${HOLDS}\noptions: { deaths: 400 }`));
    write('lottery.json', '{ "format": 1, "title": "Lottery", "seed": "1", "cells": [] }');
    for (const args of ['raffle.yaml', 'raffle.yaml --update']) {
      const stderr = expect.stringContaining(`${BASELINE} beside it has no scenario`);
      expect(check(args)).toMatchObject({ status: 2, stderr });
    }
    expect(list()).not.toContain('raffle.baseline.json');
    renameSync(path(BASELINE), path('raffle.baseline.json'));
    expect(check('raffle.yaml').status).toBe(1);
  });

  test("may be new, beside another scenario's baseline", () => {
    const { check, write } = recorded();
    write('raffle.yaml', lottery(HOLDS));
    expect(check('raffle.yaml').status).toBe(0);
  });
});

describe('overrides', () => {
  test('--set never reaches a baseline, and the update that is offered works', () => {
    const { check, read, write, shell } = recorded();
    const before = read(BASELINE);
    const refusal = expect.stringContaining('--update cannot be used with --set');
    expect(check('. --update --set options.deaths=400')).toMatchObject({ status: 2, stderr: refusal });
    expect(read(BASELINE)).toBe(before);
    const { stdout } = check('. --set options.deaths=400 --seed other');
    const [, offer] = /write options\.deaths=400 into the scenario first: (.*)/.exec(stdout);
    expect(offer).toBe('woundlab check lottery.yaml --seed other --update');
    write('lottery.yaml', lottery(`${LOOSE}\noptions: { deaths: 400 }`));
    expect([shell(offer).status, check('.').status]).toEqual([0, 0]);
  });

  test('a small --fights does not blunt a baseline', () => {
    const { check, read, write } = project();
    write('lottery.yaml', lottery('tolerance: 0').replace('fights: 100', 'fights: 8_000_000'));
    expect(check('. --update').status).toBe(0);
    const sharp = read(BASELINE);
    expect(check('. --update --fights 100').status).toBe(0);
    expect(read(BASELINE)).toBe(sharp);
  });
});

describe('the page', () => {
  const PAGE = 'reports/before-and-after.html';
  const bodyOf = (page) => page.replace(/<(script|style)\b.*?<\/\1>/gs, '');

  test('stops telling of a failure once it is fixed', () => {
    const { check, read } = recorded();
    check('. --set options.deaths=400');
    expect(bodyOf(read(PAGE))).toContain('1 scenario failed');
    expect(check('.').status).toBe(0);
    expect(bodyOf(read(PAGE))).toContain('1 scenario passed');
    expect(bodyOf(read(PAGE))).not.toMatch(/scenario failed|drifted/);
  });

  test.each([
    ['with no record of the folder', {}],
    ['beside its reports', { 'reports/.origins': '{"format":1,"origins":{}}' }],
  ])('takes the place of the one that version 0.1 wrote %s, and keeps a copy', (_, files) => {
    // The page began so, and was not in that version's record.
    const old = `<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:">
<meta name="generator" content="Woundlab"><title>Before and after</title>1 scenario failed.`;
    const { check, read, write, list } = recorded();
    for (const [name, text] of Object.entries({ ...files, [PAGE]: old })) write(name, text);
    check('.');
    expect(bodyOf(read(PAGE))).toContain('1 scenario passed');
    check('. --set options.deaths=400');
    expect(bodyOf(read(PAGE))).toContain('options.deaths: 300 → 400');
    expect(list('reports')).toEqual(['.origins', 'before-and-after.html', 'before-and-after.html.bak']);
    expect(read(`${PAGE}.bak`)).toBe(old);
  });

  test('names what is no longer measured, and takes no rounding for a change', () => {
    const counting = lotteryRules
      .replace('kill(who)', 'kill(who)\n count "Doomed"')
      .replace('1d1000 <= quick', '1d3 == 1');
    const { check, read, write } = recorded('', {
      'lottery.yaml': lottery('exact: true').replace('fights: 100\n', ''),
      'lottery.rules': counting,
    });
    write('lottery.rules', counting.replace('count "Doomed"', ''));
    expect(check('.').status).toBe(1);
    const page = bodyOf(read(PAGE));
    expect(page).toMatch(/No longer measured:.*events\.Doomed/);
    expect(page).toContain('>rounds</th><td>1.67</td><td>1.67</td><td>none</td>');
    expect(page).not.toContain('class="change"');
  });

  test('shows a move past the tolerance that fails nothing, and says why', () => {
    const { check, read } = recorded('options: { quick: 504 }', {});
    check('. --set options.quick=496 --set options.deaths=400');
    const [shown] = bodyOf(read(PAGE)).split('<details>');
    expect(shown).toMatch(/>rounds\.median<\/th><td>1<\/td><td>2<\/td>.*too few fights crossed the step/);
  });
});

describe('what it writes', () => {
  test('a failed check says how far off it is, at its line', () => {
    const { check, root } = project(`${HOLDS}\n  - { metric: party.dead, below: 10% }`);
    const { status, stdout } = check('.', { GITHUB_ACTIONS: 'true', GITHUB_WORKSPACE: `${root}/..` });
    expect(stdout).toMatch(/✓ party\.dead below 50%.*points to spare/);
    expect(stdout).toMatch(/✗ party\.dead below 10%.*(19|20)(\.\d)? points too high \[lottery\.yaml:11\]/);
    expect(stdout).toMatch(/^::error file=woundlab-\w+\/lottery\.yaml,line=11,/m);
    expect(status).toBe(1);
  });

  test('names stay text', () => {
    const name = ']]></failure><b>"&``` @team 100%\n::warning::\u001b[2J';
    const variants = `variants: { ${JSON.stringify(name.replace(/\p{Cc}/gu, ''))}: {} }\ntitle: ${JSON.stringify(name)}`;
    const { check, read, root } = project('', {
      'a,b:\u001b.yaml': lottery(`${variants}\nchecks: [{ metric: draw, above: 50% }]`),
    });
    const { stdout } = check('a,b:\u001b.yaml --junit out.xml --markdown out.md', {
      GITHUB_ACTIONS: 'true',
      GITHUB_WORKSPACE: root,
    });
    expect(stdout.match(/^\s*::.*/gm)).toEqual([
      expect.stringMatching(/^::error file=a%2Cb%3A\ufffd\.yaml,.* 100%25::warning/),
    ]);
    expect(
      read('out.xml')
        .match(/<\/?\w+/g)
        .join(''),
    ).toBe('<testsuites<testsuite<testcase<failure</failure</testcase</testsuite</testsuites');
    expect(read('out.md')).toMatch(/^❌ ```` draw above 50% in “\]\]><.*” ````$/m);
    expect(read('reports/before-and-after.html')).not.toContain('</failure>');
    expect(stdout + read('out.xml') + read('out.md')).not.toContain('\u001b');
  });

  test('no summary overwrites an input, or the other summary', () => {
    const { check, read } = project(HOLDS);
    expect(check('. --junit lottery.rules')).toMatchObject({ status: 2, stdout: '' });
    expect(check('. --junit out --markdown ./out')).toMatchObject({ status: 2, stdout: '' });
    expect(read('lottery.rules')).toBe(lotteryRules);
  });
});
