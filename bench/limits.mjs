// After a build:  node bench/limits.mjs [WORD]
// Times the command on input past each limit, and on input ten times as large as other input below them.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const MOST_SECONDS = 2;
const MOST_MEGABYTES = 500;

const REPORT_USAGE = `import { writeSync } from 'node:fs'; import { isMainThread } from 'node:worker_threads';
if (isMainThread) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

const scenario = ({
  rules = 'hit-points',
  orc = 'hp: 9',
  orcs = 'orc: 1',
  combatants = '',
  more = '',
}) => `rules: ${rules}
combatants:
  fighter: { hp: 12 }
  orc: { ${orc} }
${combatants}
sides: { party: { fighter: 1 }, orcs: { ${orcs} } }
${more}`;

const yaml = (parts) => ({ 's.yaml': scenario(parts) });
const rules = (turn, rest = '', others = {}) => ({
  ...yaml({ rules: './a.rules' }),
  'a.rules': `rules "A"\nstat hp = 1\n${rest}\non turn(self) {\n${turn}\n}\n`,
  ...others,
});
const kinds = (count) => ({
  combatants: lines(count, (i) => `  k${i}: { hp: 5 }`),
  orcs: lines(count, (i) => `k${i}: 1`).replaceAll('\n', ', '),
});
const bestiary = (rows, more) => ({
  ...yaml({ more: 'bestiary: b.csv', ...more }),
  'b.csv': `name,hp,ac,damage,notes\n${lines(rows, (i) => `beast number ${i},2d8,13,1d6,lives in caves`)}`,
});
const chain = (count, file) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`p${i}.rules`, file(i)]));

const PAST_A_LIMIT = {
  'file size': () => yaml({ more: '#'.repeat(50e6) }),
  'YAML length': () => yaml({ combatants: lines(150_000, (i) => `  k${i}: { hp: 5, ac: 12 }`) }),
  'YAML length, in a list': () => yaml({ more: `x-a: [${'1,'.repeat(2e6)}]` }),
  'YAML errors': () => yaml({ more: 'a: b: c\n'.repeat(50_000) }),
  'YAML nesting': () => yaml({ more: `x-a: ${'['.repeat(4e6)}` }),
  'YAML aliases': () => yaml({ more: `x-0: &a0 [1]\n${lines(99, (i) => `x-${i + 1}: &a${i + 1} [*a${i}, *a${i}]`)}` }),
  'many mistakes': () => bestiary(50_000, { orcs: lines(5000, (i) => `beast numbr ${i}: 1`).replaceAll('\n', ',') }),
  'dice count': () => yaml({ orc: 'hp: 999999999d6' }),
  'die size': () => yaml({ orc: 'hp: 1d999999999999' }),
  'dice length': () => yaml({ orc: `hp: ${'1+'.repeat(2e6)}1` }),
  'dice nesting': () => yaml({ orc: `hp: ${'('.repeat(400)}1${')'.repeat(400)}` }),
  number: () => yaml({ orc: 'hp: 1e300' }),
  'like chain': () => yaml({ orcs: 'k0: 1', combatants: lines(9999, (i) => `  k${i}: { like: k${(i + 1) % 9999} }`) }),
  combatants: () => yaml({ orcs: 'orc: 1000d1000' }),
  rounds: () => yaml({ more: 'max_rounds: 1e9' }),
  encounters: () => yaml({ more: 'campaign: { encounters: 1e9 }' }),
  'rest days': () => yaml({ more: 'campaign: { encounters: 2, rest_days: 1e9 }' }),
  cells: () => yaml({ more: 'sweep: { combatants.orc.hp: 1..1e9, combatants.orc.ac: 1..1e9 }' }),
  'kinds over all cells': () => yaml({ ...kinds(2000), more: 'sweep: { combatants.k0.hp: 1..50000 }' }),
  'kinds over all variants': () => yaml({ ...kinds(2000), more: `variants:\n${lines(9999, (i) => `  v${i}:`)}` }),
  fights: () => yaml({ more: 'fights: 1e12' }),
  'rules nesting': () => rules(`self.hp = ${'('.repeat(2e5)}1${')'.repeat(2e5)}`),
  'rules depth': () => rules(`self.hp = ${'self.hp + '.repeat(49_000)}1`),
  'rules depth, by signs': () => rules(`self.hp = ${'- '.repeat(240_000)}1`),
  'rules length': () => rules('self.hp += 1\n'.repeat(350_000)),
  'rules size, by calls': () =>
    rules(
      'r0(self)',
      `${lines(60, (i) => `rule r${i}(a) {\nr${i + 1}(a)\nr${i + 1}(a)\n}`)}\nrule r60(a) { a.hp += 1 }`,
    ),
  'rules in a circle': () => rules('a(self)', 'rule a(x) { b(x) }\nrule b(x) { a(x) }'),
  'files in a circle': () =>
    rules(
      '',
      'use "./p0.rules"',
      chain(3, (i) => `use "./p${(i + 1) % 3}.rules"`),
    ),
  'files deep': () =>
    rules(
      '',
      'use "./p0.rules"',
      chain(200, (i) => `use "./p${i + 1}.rules"`),
    ),
  events: () => rules(lines(2000, (i) => `count "Event ${i}"`)),
  steps: () => rules('while self.hp > 0 { self.hp += 1 }'),
  'steps, in dice': () => rules('while self.hp > 0 { self.hp += 1000d6kh500 }'),
  blows: () => rules('while self.hp > 0 { declare(pick_target(self), 1) }'),
  'computed dice': () => rules('self.hp = (self.hp * 1000000)d6'),
  'reported value': () => rules('self.hp += 1e9', 'report hp'),
};

const SCALES = {
  combatants: [
    200,
    (n) => ({
      's.yaml': scenario({ orc: 'hp: 999', orcs: `orc: ${n / 2}`, more: 'max_rounds: 5\nfights: 2000' })
        .replace('fighter: 1 ', `fighter: ${n / 2} `)
        .replace('hp: 12', 'hp: 999'),
    }),
  ],
  kinds: [200, (n) => yaml({ ...kinds(n), more: 'fights: 100' })],
  cells: [
    1000,
    (n) => yaml({ more: `fights: 100\nsweep: { combatants.orc.hp: 1..10, combatants.orc.ac: 1..${n / 10} }` }),
  ],
  'bestiary rows': [10_000, (n) => bestiary(n, { more: 'bestiary: b.csv\nfights: 100' })],
};

/** Seconds are of processor time, which other work on the machine disturbs less than it does the clock. */
function measure(files) {
  const folder = mkdtempSync(join(tmpdir(), 'woundlab-'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const probe = `--import=data:text/javascript,${encodeURIComponent(REPORT_USAGE)}`;
  const command = [probe, resolve('dist/cli.js'), 'run', 's.yaml', '--json', '--threads', '1'];
  const stdio = ['ignore', 'ignore', 'pipe', 'pipe'];
  const { status, output } = spawnSync(process.execPath, command, {
    cwd: folder,
    stdio,
    encoding: 'utf8',
    timeout: 60_000,
  });
  rmSync(folder, { recursive: true });
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3] || '{}');
  const message = output[2].split('\n')[0].slice(0, 100);
  return { status, message, seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1000 };
}

function report(name, isMet, text) {
  console.log(`${isMet ? 'ok   ' : 'SHORT'} ${name.padEnd(24)} ${text}`);
  if (!isMet) process.exitCode = 1;
}

const chosen = (cases) => Object.entries(cases).filter(([name]) => name.includes(process.argv[2] ?? ''));

for (const [name, files] of chosen(PAST_A_LIMIT)) {
  const { status, message, seconds, megabytes } = measure(files());
  const isMet = status === 2 && seconds <= MOST_SECONDS && megabytes <= MOST_MEGABYTES;
  report(name, isMet, `${seconds.toFixed(2)} s ${megabytes.toFixed(0).padStart(4)} MB  ${message}`);
}

for (const [name, [size, files]] of chosen(SCALES)) {
  const [small, large] = [size, size * 10].map((count) => measure(files(count)));
  const ratio = large.seconds / small.seconds;
  const times = `${size}: ${small.seconds.toFixed(2)} s, ${size * 10}: ${large.seconds.toFixed(2)} s`;
  report(name, large.status === 0 && ratio <= 11, `${times}, ${ratio.toFixed(1)} times`);
}
