import { describe, expect, test } from 'vitest';
import { InputError, loadScenario, tune } from '../../dist/index.js';
import { folder, melee } from '../cli/folder.js';

/** The hero wins if a d1000 shows `odds` or less, so every answer is known. */
const WAGER = `rules "Wager"
stat skill = 0
option reach = 4
rule odds(who) { return who.skill }
on turn(self) {
  if d1000 <= odds(self) { kill(pick_target(self)) } else { kill(self) }
}
`;
const HUMP = 'rules "Hump"\nextends "./wager.rules"\nrule odds(who) { return 1000 - 10 * abs(who.skill - 100) }\n';
const FINE = 'rules "Fine"\nextends "./wager.rules"\nrule odds(who) { return 1000 * who.skill / reach }\n';
const DUEL = `rules: ./wager.rules
initiative: listed
fights: 200_000
combatants: { hero: {}, foe: {}, bystander: {} }
sides: { us: { hero: 1 }, them: { foe: 1 } }
`;
const FILES = { 'wager.rules': WAGER, 'hump.rules': HUMP, 'fine.rules': FINE, 'duel.yaml': DUEL };

const tuneSkill = (range, target, rules = 'wager') =>
  tune(loadScenario(folder({ ...FILES, 'duel.yaml': DUEL.replace('wager', rules) }).path('duel.yaml')), {
    vary: `combatants.hero.skill=${range}`,
    target: `us.wins=${target}`,
  });

test('7 orcs are the even match for 4 fighters, and the hopeless counts get few fights', async () => {
  const scenario = loadScenario('test/cases/hit-points.yaml', { variants: ['four against six'] });
  const tuning = await tune(scenario, { vary: 'sides.orcs.orc=1..20', target: 'party.wins=50%' });
  expect(tuning).toMatchObject({ setting: 7, reachable: true, rivals: [] });
  expect(tuning.crossings).toHaveLength(1);
  const fightsAt = (orcs) => tuning.tried.find(({ setting }) => setting === orcs).fights;
  expect(fightsAt(20) * 10).toBeLessThan(fightsAt(7));
});

test.each([
  ['sides.orcs.orc=1..3', 'party.wins=50%', 3],
  ['sides.orcs.orc=1..2', 'party.wins=50%', 2],
  ['sides.orcs.orc=1,3,2', 'party.wins=50%', 3],
  ['sides.orcs.orc=1..2', 'orcs.wins=50%', 2],
  ['sides.orcs.orc=1..2', 'party.all_dead=10%', 2],
  ['sides.orcs.orc=40,25,30', 'party.wins=50%', 25],
  ['sides.party.fighter=20,12,16', 'party.wins=50%', 12],
])('where hardly a fight goes the other way, --vary %s --target %s gives %i', async (vary, target, setting) => {
  const scenario = loadScenario(folder({ 'melee.yaml': melee(4, 6, 'fights: 20_000') }).path('melee.yaml'));
  expect(await tune(scenario, { vary, target })).toMatchObject({ setting, reachable: false });
});

test('a target that the first fights cannot tell from 0 is still out of reach', async () => {
  const scenario = loadScenario(folder({ 'melee.yaml': melee(12, 1, 'fights: 20_000') }).path('melee.yaml'));
  const tuning = await tune(scenario, { vary: 'sides.orcs.orc=1..4', target: 'orcs.wins=0.5%' });
  expect(tuning).toMatchObject({ setting: 4, reachable: false });
});

test('finds a target in a huge range, with settings on both sides of it', async () => {
  const { setting, crossings, tried } = await tuneSkill('0..1000000', '33.3%');
  expect(Math.abs(setting - 333)).toBeLessThan(8);
  expect(crossings).toHaveLength(1);
  expect([crossings[0].before < 333, crossings[0].after > 333]).toEqual([true, true]);
  expect(tried.length).toBeLessThan(80);
});

test('finds a fraction', async () => {
  const { setting } = await tuneSkill('0.0..4.0', '30%', 'fine');
  expect(Math.abs(setting - 1.2)).toBeLessThan(0.03);
});

test('finds both places where a hump meets the target', async () => {
  const { crossings } = await tuneSkill('0..200 by 10', '55%', 'hump');
  expect(crossings).toEqual([
    { before: 50, meeting: [], after: 60 },
    { before: 140, meeting: [], after: 150 },
  ]);
});

test('solved exactly, it finds the very setting', async () => {
  const scenario = loadScenario(folder(FILES).path('duel.yaml'), { exact: true });
  const tuning = await tune(scenario, { vary: 'combatants.hero.skill=0..1000', target: 'us.wins=33.3%' });
  expect(tuning).toMatchObject({ method: 'exact', setting: 333, rivals: [] });
  expect(tuning.crossings).toEqual([{ before: 332, meeting: [333], after: 334 }]);
});

test('says when the target is out of reach, and gives the nearest', async () => {
  expect(await tuneSkill('100,200,300', '0.9')).toMatchObject({ setting: 300, reachable: false, crossings: [] });
});

test.each([
  ['combatants.hero.skill', 'us.wins=50%', /takes a name, "=" and a value/],
  ['combatants.hero.skil=1..9', 'us.wins=50%', /Did you mean "skill"/],
  ['combatants.hero.skill=9..1', 'us.wins=50%', /runs downward/],
  ['combatants.hero.skill=5', 'us.wins=50%', /nothing to choose between/],
  ['combatants.hero.skill=1..9 by 0', 'us.wins=50%', /more than 0/],
  ['combatants.hero.skill=1..9000 by 0.0000001', 'us.wins=50%', /the limit is 1,000,000,000/],
  ['combatants.bystander.skill=1..9', 'us.wins=50%', /has no effect in/],
  ['sides.them.foe=1..9 by 0.5', 'us.wins=50%', /whole/],
  ['seed=1..9', 'us.wins=50%', /cannot be tuned/],
  ['sides.them.foe=1..9', 'us.win=50%', /Did you mean "us.wins"/],
  ['sides.them.foe=1..9', 'us.wins=50', /percent sign/],
  ['sides.them.foe=1..9', 'us.maimed=5%', /cannot maim/],
])('refuses --vary %s --target %s', async (vary, target, message) => {
  const error = await tune(loadScenario(folder(FILES).path('duel.yaml')), { vary, target }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

describe('the command', () => {
  const ASK = 'tune melee.yaml --vary sides.orcs.orc=1..12 --target party.wins=50% --fights 16000';

  test('prints the answer and writes a report, holding the rest of a sweep at its first point', () => {
    const sweep = 'sweep: { sides.orcs.orc: 1..3, combatants.orc.hp: [9, 20] }';
    const { woundlab, read } = folder({ 'melee.yaml': melee(4, 6, sweep) });
    const { status, stdout } = woundlab(ASK);
    expect(status).toBe(0);
    expect(stdout).toContain('orc hp = 9');
    expect(stdout).toContain('Nearest to 50%: orc count = 7');
    expect(read('reports/melee.tune.html')).toContain('--set sides.orcs.orc=7');
  });

  test('prints the same JSON on any number of threads, and writes nothing', () => {
    const { woundlab, list } = folder({ 'melee.yaml': melee(4, 6) });
    const [one, three] = [1, 3].map((threads) => woundlab(`${ASK} --json --threads ${threads}`).stdout);
    expect(JSON.parse(one).setting).toBe(7);
    expect(three).toBe(one);
    expect(list()).toEqual(['melee.yaml']);
  });

  test('gives the command to replay a setting that breaks the rules', () => {
    const { status, stderr } = folder(FILES).woundlab(
      'tune duel.yaml --set rules=./fine.rules --vary options.reach=-2..2 --target us.wins=50%',
    );
    expect(status).toBe(2);
    expect(stderr).toMatch(/fine\.rules:3:.*woundlab replay duel\.yaml .*--set options\.reach=0 --fight 0/s);
  });
});
