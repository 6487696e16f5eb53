import { amount, less, percent, points, rising, study, table } from './study.mjs';

/** Each essay's weightiest ruling, read the other way. A rule set passes over the options of the others. */
const OTHER_RULINGS = [
  'max_roll_counts=no',
  'order=bimd',
  'bleed_at=13',
  'hp_resets=yes',
  'dying_level=yes',
  'table_dead=4',
].map((option) => `options.${option}`);

export async function shootOut() {
  const studies = [];
  for (const set of [[], OTHER_RULINGS]) {
    for (const name of ['shoot-out', 'shoot-out-campaign']) studies.push(await study(name, ...set));
  }
  const [once, tenTimes] = studies;
  const [toll, tollOfTen, otherToll, otherTollOfTen] = studies.map((one) => one.of('party.dead_or_maimed'));

  for (const system of ['injury-scores', 'injury-saves', 'wound-levels', 'ablation']) {
    for (const one of [toll, tollOfTen, otherToll, otherTollOfTen])
      rising(one('less-lethal'), one('hit-points'), one(system));
  }
  for (const one of [toll, tollOfTen]) rising(one('hit-points'), one('one-roll'));
  rising(otherTollOfTen('one-roll'), otherTollOfTen('hit-points'));
  for (const system of ['injury-scores', 'injury-saves'])
    rising(once.of('party.dead')(system), once.of('party.dead')('hit-points'));
  rising(once.of('bandits.dead')('critical-damage'), 0.5);
  rising(0, less(toll('wound-points'), toll('hit-points')), 0.03);

  const body = `Four second-level adventurers meet four bandits, once, and then ten times a week apart with no new recruits.

${table('one fight', once.variants, {
  'party wins': (system) => percent(once.of('party.wins')(system)),
  'party dead': (system) => percent(once.of('party.dead')(system)),
  'dead or maimed': (system) => percent(toll(system)),
  'bandits dead': (system) => percent(once.of('bandits.dead')(system)),
  rounds: (system) => amount(once.of('rounds')(system)),
  'dead or maimed, other rulings': (system) => percent(otherToll(system)),
})}

${table('ten fights', once.variants, {
  'party dead': (system) => percent(tenTimes.of('party.dead')(system)),
  'dead or maimed': (system) => percent(tollOfTen(system)),
  'wiped out': (system) => percent(tenTimes.of('campaign.wiped_out')(system)),
  'dead or maimed, other rulings': (system) => percent(otherTollOfTen(system)),
})}

![The party's fates after ten fights, under each system](../reports/shoot-out-campaign.svg)

The two \`injury-\` sets kill fewer in one fight than hit points do, and maim many more. Small risks compound: hit points kill
${percent(toll('hit-points'))} of the party in one fight, and ${percent(tollOfTen('hit-points'))} in ten.

**How the cast was made comparable.** Each combatant is written once, in [shoot-out-cast.yaml](../scenarios/shoot-out-cast.yaml), and nothing is tuned to even the odds.

- Level, HP, armor class, attack bonus and damage are the same numbers in every system that reads them. Only \`shaken\` has its own damage, as it adds a Strength die.
- Armor is the same gear in each system's terms: a mail shirt and a helmet against a leather jerkin. As a test of one such translation, \`wound-points\` should come near \`hit-points\`. It is ${points(less(toll('wound-points'), toll('hit-points')))} deadlier in one fight, so distrust gaps of that size.
- Each system keeps its own initiative, healing and defaults. Targets are random, nobody has a healer, and bandits get the same death saves and first aid as heroes.

The same sheet is not the same standing in every game. The adventurers' 9 HP are high for \`one-roll\` and \`critical-damage\`, which expect a d6, and low for \`ablation\`,
which expects 3d6. Under \`shaken\` they are wild cards against extras, and under \`critical-damage\` the bandits alone check morale, which saves most of them.
So this shows what swapping the damage rules does to one table's characters, and does not rank the games.`;

  return {
    title: 'The shoot-out',
    findings: [
      {
        question: 'Which system is kindest to the same party?',
        verdict: 'Of the essays’ systems, only `less-lethal` is kinder than hit points',
        body,
        survives: 'Except for `one-roll`',
        otherReading:
          'The last columns read each essay’s weightiest ruling the other way. If HP reset, `one-roll` too is kinder than hit points over ten fights. The rest stay on the same side.',
        studies,
      },
    ],
  };
}
