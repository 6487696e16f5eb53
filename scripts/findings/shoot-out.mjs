import { amount, less, never, percent, points, rising, same, study, table } from './study.mjs';

/** The choice that moves each essay's figures most, made the other way. A rule set ignores those of the others. */
const OTHER_RULINGS = [
  'combatants.hero.conviction=cause',
  'options.order=bimd',
  'options.bleed_at=13',
  'options.hp_resets=no',
  'options.dying_level=yes',
  'options.table_dead=4',
];
const ONE_CAST = ['combatants.hero.like=adventurer', 'combatants.foe.like=bandit'];
const FRAIL = ['combatants.hero.con=0', 'combatants.hero.slight_levels=1'];

const RUNS = {
  'own heroes': [],
  'own heroes, other rulings': OTHER_RULINGS,
  'one cast': ONE_CAST,
  'one cast, other rulings': [...ONE_CAST, ...OTHER_RULINGS],
};

const ADVENTURER = 'second-level adventurer';
const HEROES = {
  'hit-points': ADVENTURER,
  'death-saves': ADVENTURER,
  'less-lethal': ADVENTURER,
  'injury-scores': 'first level, mail and shield',
  'injury-saves': 'first level, mail and shield',
  'one-roll': '6 HP, armor and shield',
  'wound-levels': 'the playtest’s fighter',
  'wound-points': 'the playtest’s fighter',
  ablation: 'best three of 4d6 HP',
  'critical-damage': 'a new character, 1d6 HP',
  shaken: 'wild card, Fighting d8',
};

/** A scenario's four runs, in the order of RUNS. */
async function runsOf(name) {
  const runs = [];
  for (const changes of Object.values(RUNS)) runs.push(await study(name, ...changes));
  return runs;
}

/** How a system's figure stands to that of hit points in all four runs, or what that depends on. */
function standing(runs, metric, system) {
  const [own, ownOther, one, oneOther] = runs.map(({ of }) => {
    const { low, high } = less(of(metric)(system), of(metric)('hit-points'));
    return high < 0 ? 'fewer' : low > 0 ? 'more' : 'about as many';
  });
  const causes = [
    ...(own !== one || ownOther !== oneOther ? ['cast'] : []),
    ...(own !== ownOther || one !== oneOther ? ['rulings'] : []),
  ];
  return causes.length === 0 ? `**${own}**` : `depends on the ${causes.join(' and the ')}`;
}

function everyRun(corner, runs) {
  const toll = ({ of }, system) =>
    `${percent(of('party.dead')(system))}, ${percent(of('party.dead_or_maimed')(system))}`;
  const columns = Object.keys(RUNS).map((heading, at) => [heading, (system) => toll(runs[at], system)]);
  return table(corner, runs[0].variants, Object.fromEntries(columns));
}

export async function shootOut() {
  const once = await runsOf('shoot-out');
  const tenTimes = await runsOf('shoot-out-campaign');
  const [own, , oneCast] = once;
  const [wins, dead, maimed] = ['party.wins', 'party.dead', 'party.maimed'].map(own.of);
  const [, , tenOneCast, tenOneCastOther] = tenTimes;
  const translation = ({ of }) => less(of('party.dead')('wound-points'), of('party.dead')('hit-points'));
  const narrowLead = less(oneCast.of('party.dead')('hit-points'), oneCast.of('party.dead')('wound-levels'));

  for (const runs of [once, tenTimes]) {
    for (const system of ['less-lethal', 'wound-levels'])
      same(standing(runs, 'party.dead_or_maimed', system), '**fewer**');
    for (const system of ['injury-scores', 'injury-saves', 'ablation'])
      same(standing(runs, 'party.dead_or_maimed', system), '**more**');
    for (const { of, variants } of runs) {
      never(of('party.maimed')('critical-damage'));
      for (const system of variants.filter((name) => name !== 'less-lethal'))
        rising(of('bandits.dead')('less-lethal'), of('bandits.dead')(system));
    }
  }
  for (const system of ['injury-scores', 'injury-saves']) same(standing(once, 'party.dead', system), '**fewer**');
  same(standing(once, 'party.dead', 'ablation'), 'depends on the rulings');
  same(standing(tenTimes, 'party.dead_or_maimed', 'one-roll'), 'depends on the rulings');
  rising(0, narrowLead, translation(oneCast));
  rising(dead('wound-points'), dead('wound-levels'));
  rising(tenTimes[0].of('party.dead')('wound-levels'), tenTimes[0].of('party.dead')('wound-points'));
  rising(tenOneCast.of('party.dead')('one-roll'), 0.05, 0.5, tenOneCastOther.of('party.dead')('one-roll'));
  same(standing(once, 'party.dead_or_maimed', 'one-roll'), '**more**');
  const frail = await study('shoot-out', 'wound-levels', ...ONE_CAST, ...FRAIL);
  const frailDead = frail.of('party.dead')('wound-levels');
  rising(dead('hit-points'), frailDead);

  const body = `Four heroes meet six bandits. Each system gets the hero whom its own source describes, from
[shoot-out-cast.yaml](../scenarios/shoot-out-cast.yaml), and nothing is tuned to even the odds. Where a source describes none, a second-level adventurer stands in.
Under \`one-roll\`, HP reset after each blow, which is [the likelier reading](#is-plate-hard-to-kill-through-and-does-fighting-dirty-pay).

${table('system', own.variants, {
  hero: (system) => HEROES[system],
  'party wins': (system) => percent(wins(system)),
  'party dead': (system) => percent(dead(system)),
  'party maimed': (system) => percent(maimed(system)),
  'bandits dead': (system) => percent(own.of('bandits.dead')(system)),
  rounds: (system) => amount(own.of('rounds')(system)),
})}

Those heroes are not equals, so this table alone does not rank the systems. The fight is run again with one cast, the adventurer and the same bandits
under every system, and each cast again with the other rulings. So is a campaign of ten fights against four bandits, a week apart, with no new recruits.
This is how the party's losses compare with those under \`hit-points\`, where 0 HP is death. A word in bold holds in all four runs.

${table('system', own.variants.slice(1), {
  'dead, one fight': (system) => standing(once, 'party.dead', system),
  'dead or maimed, one fight': (system) => standing(once, 'party.dead_or_maimed', system),
  'dead, ten fights': (system) => standing(tenTimes, 'party.dead', system),
  'dead or maimed, ten fights': (system) => standing(tenTimes, 'party.dead_or_maimed', system),
})}

- **\`less-lethal\` spares both sides.** No system kills fewer bandits in any run. Its essay names bandits among those who leave at 0 HP.
- **The two \`injury-\` sets trade death for maiming** in one fight. Maimings add up, and make each later fight harder.
- **\`ablation\` leaves fewer of the party whole,** but whether they are dead or maimed is up to its Wound Table, which is Woundlab's.
- **\`wound-levels\` relies on the playtest's +3 Constitution and two Slight levels,** which both casts have. With +0 and one level, ${percent(frailDead)} of the adventurers die. With them, its lead over hit points in one fight is only ${points(narrowLead)}. With the playtest's fighter, \`wound-points\` kills slightly fewer in one fight, and more in ten.
- **\`one-roll\` depends on whether HP reset.** With one cast, ten fights kill ${percent(tenOneCast.of('party.dead')('one-roll'))} of the party if they do, and ${percent(tenOneCastOther.of('party.dead')('one-roll'))} if they do not. No attack misses, so being outnumbered costs a lot either way. If HP reset, ${percent(own.of('stalemate')('one-roll'))} of the fights above never end, since an injured arm's d4 can take nobody down.

![The party's fates after ten fights, under each system with its own hero](../reports/shoot-out-campaign.svg)

**What the casts cannot show.** Armor is translated into each system's terms. As a test of that, \`wound-points\` with the adventurer should match \`hit-points\`.
It kills ${points(translation(oneCast))} more in one fight and ${points(translation(tenOneCast))} more in ten, so distrust gaps of that size. \`hit-points\`, \`death-saves\` and the two \`wound-\` sets never maim.
Nor can \`critical-damage\` here: its maiming scars need a blow of 8, and a bandit rolls a d6. Under \`shaken\` the heroes are wild cards against extras, in both casts.
Only under \`less-lethal\` and \`critical-damage\` do bandits run. Nobody has a healer, and bandits get the same first aid as heroes.`;

  const otherReading = `The other rulings have the party run when injured under \`less-lethal\`, put incapacitation before maiming, start the save's bleeding at 13,
leave HP negative in \`one-roll\`, add a Dying level to \`wound-levels\`, and give \`ablation\` the harsh table. The other sets keep theirs. Each cell gives the party's dead, and then its dead or maimed.

${everyRun('one fight', once)}

${everyRun('ten fights', tenTimes)}`;

  return {
    title: 'The shoot-out',
    findings: [
      {
        question: 'Which systems are kinder than hit points?',
        verdict:
          '`less-lethal` and `wound-levels` leave more of the party whole, and `ablation` and the `injury-` sets fewer',
        body,
        survives: 'Yes, and the other cast. `one-roll` goes either way over ten fights',
        otherReading,
        studies: [...once, ...tenTimes, frail],
      },
    ],
  };
}
