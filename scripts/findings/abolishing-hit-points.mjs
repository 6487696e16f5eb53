import { always, amount, less, never, percent, rising, study, table, times } from './study.mjs';

const MIRRORED = 'options.bleed_at=13';

async function orders() {
  const ours = await study('injury-orders');
  const lingering = await study('injury-orders', 'options.maiming_kills=yes');
  const bare = await study('injury-orders', 'combatants.fighter.ignores_armor=yes', 'combatants.orc.ignores_armor=yes');
  const [bareMaimed, bareDead] = ['party.maimed', 'party.dead'].map(bare.of);
  const mirrored = await study('injury-orders', MIRRORED);
  const [maimed, wins, broken] = ['maimed', 'wins', 'dead_or_maimed'].map((name) => ours.of(`party.${name}`));
  const lingeringDead = lingering.of('party.dead');
  const mirroredBroken = mirrored.of('party.dead_or_maimed');

  rising(0.2, maimed('incapacitated first'), 0.3, maimed('maimed first'));
  rising(wins('incapacitated first'), wins('maimed first'));
  rising(lingeringDead('incapacitated first'), lingeringDead('maimed first'));
  rising(bareMaimed('incapacitated first'), bareMaimed('maimed first'));
  rising(bareDead('incapacitated first'), bareDead('the save'));
  for (const one of [broken, mirroredBroken]) {
    rising(-0.03, less(one('the save'), one('incapacitated first')), 0.03);
    rising(one('the save'), one('maimed first'));
  }
  rising(ours.of('rounds')('incapacitated first'), ours.of('rounds')('the save'));

  return [
    {
      question: 'Which order should the scores take?',
      claim:
        'The post puts maiming before incapacitation, and offers the other order too. A commenter prefers that one, since low-level characters would otherwise keep losing limbs, and proposes that the maimed save after the fight or die within days.',
      verdict: 'Incapacitation first, as the commenter says',
      body: `Four fighters in mail meet four orcs. The swap saves many limbs, though it still maims over a fifth of the party.
It also costs wins, since fighters who would have fought on maimed are down instead. With the commenter's save for the maimed,
${percent(lingeringDead('maimed first'))} of the party dies with maiming first, and ${percent(lingeringDead('incapacitated first'))} in the commenter's own order.

${table('variant', ours.variants, {
  'party maimed': (variant) => percent(maimed(variant)),
  'party dead': (variant) => percent(ours.of('party.dead')(variant)),
  'party dead, if maiming can kill': (variant) => percent(lingeringDead(variant)),
  'party wins': (variant) => percent(wins(variant)),
  rounds: (variant) => amount(ours.of('rounds')(variant)),
})}`,
      survives: 'Yes',
      otherReading: `The post says nothing of armor, and adding it to the scores is Woundlab's ruling. Without that, the swap takes maiming from ${percent(bareMaimed('maimed first'))} to ${percent(bareMaimed('incapacitated first'))}.`,
      studies: [ours, lingering, bare],
    },
    {
      question: 'Is the commenter’s save the same game as the attack roll?',
      claim:
        'The attack roll can be turned around into one save a round by the defender, which should also take less time at the table.',
      verdict: 'Nearly, between fighters in armor',
      body: `In the same fight the save leaves ${percent(broken('the save'))} of the party dead or maimed, and the attack roll in the commenter's order ${percent(broken('incapacitated first'))}.
It takes more rounds, as the table above shows, but each round has one roll for each defender. Time at the table is not measured here.
Where armor does not count, the save kills ${percent(bareDead('the save'))} to the attack roll's ${percent(bareDead('incapacitated first'))}, since its death result allows no second save.`,
      survives: 'Yes',
      otherReading: `With bleeding at 13, which would mirror the post, the save's figure is ${percent(mirroredBroken('the save'))}.`,
      studies: [ours, mirrored, bare],
    },
  ];
}

async function levels() {
  const ours = await study('injury-levels');
  const wins = ours.of('party.wins');
  for (const level of [1, 3]) rising(-0.02, less(wins('scores', level), wins('hit points', level)), 0.02);
  always(wins('scores', 7), ours.of('party.unhurt')('scores', 9));
  rising(wins('scores at half the rate', 9), wins('hit points', 9), 0.7);
  return {
    question: 'Do scores that rise with level work like hit points?',
    claim: 'Scores that rise with level should give something like rising hit points, though not the same.',
    verdict: 'At a point a level, only at low levels',
    body: `The table gives the wins of one fighter in mail against four orcs. Hit points make a fighter last longer, but scores take the
fighter off the orcs' d20. At seventh level the fighter cannot lose, and at ninth cannot be scratched.

${table('level', [1, 3, 5, 7, 9], Object.fromEntries(ours.variants.map((variant) => [variant, (level) => percent(wins(variant, level))])))}`,
    survives: 'No',
    otherReading: `The essay gives no rate, and one point a level is Woundlab's. At half a point, the last column, the fighter trails hit points and is still
at risk at ninth level. Any steady rate reaches the edge of the die in the end.`,
    studies: [ours],
  };
}

async function mobs() {
  const ours = await study('injury-mobs');
  const other = await study('injury-mobs', MIRRORED);
  for (const { of } of [ours, other]) {
    never(of('party.dead')('ten orcs', 1), of('party.dead')('rats', 1));
    rising(0.09, of('party.maimed')('ten orcs', 1), 0.11);
    rising(0.14, of('party.dead')('rats unhalved', 1), 0.16);
    rising(0.02, of('party.dead')('ten orcs', 100));
    always(of('party.unhurt')('rats unhalved, magic plate', 100));
    for (const mob of ['ten orcs', 'rats']) rising(of('party.wins')(mob, 100), 0.2);
  }
  const [dead, wins] = [ours.of('party.dead'), ours.of('party.wins')];
  const otherWins = other.of('party.wins');
  return [
    {
      question: 'Ten orcs',
      claim:
        'Ten orcs cannot kill a naked tenth-level fighter at once, and maim on only two faces of the d20. A kill would take at least a couple of rounds.',
      verdict: 'The comment’s sums are right',
      body: `The first round kills ${percent(dead('ten orcs', 1))} and maims ${percent(ours.of('party.maimed')('ten orcs', 1))}. The fighter is far from safe, though. Fought to the end, the fighter
wins ${percent(wins('ten orcs', 100))} and dies ${percent(dead('ten orcs', 100))}, and that is with orcs who spare the fallen.`,
      survives: 'Yes',
      otherReading: `No ruling affects the first round. With bleeding at 13, which would mirror the post, the fighter wins ${percent(otherWins('ten orcs', 100))}.`,
      studies: [ours, other],
    },
    {
      question: 'Sixteen rats',
      claim:
        'Sixteen giant rats cannot hurt that fighter in magic plate, but kill a naked one on three faces of the d20.',
      verdict: 'Right about the plate, and a small error in the sum',
      body: `The comment adds the rats at their full hit dice, where its own rule halves all but the first. With its sum, the first round kills ${percent(dead('rats unhalved', 1))}. With its rule, ${percent(dead('rats', 1))}.
The swarm is still as nasty as promised: the naked fighter wins ${percent(wins('rats', 100))} even against halved rats. In the plate, the fighter is never hurt.`,
      survives: 'Yes',
      otherReading: `With bleeding at 13 the plate still stops everything, and the naked fighter wins ${percent(otherWins('rats', 100))}.`,
      studies: [ours, other],
    },
  ];
}

async function villagers() {
  const ours = await study('injury-villagers');
  const other = await study('injury-villagers', MIRRORED);
  const toll = (one, ...cell) => times(30, one.of('village.dead')(...cell));
  for (const one of [ours, other]) {
    rising(toll(one, 'eight at a time', 1), 4, toll(one, 'eight at a time', 3), 9);
    rising(0.9, one.of('village.wins')('eight at a time', 3));
    never(one.of('village.wins')('eight at a time', 5));
  }
  always(ours.of('castle.unhurt')('eight at a time', 5));
  const column = (variant) => [
    `${variant}: mob wins, villagers dead`,
    (level) => `${percent(ours.of('village.wins')(variant, level))}, ${amount(toll(ours, variant, level))}`,
  ];
  return {
    question: 'Thirty villagers',
    claim: 'In passing: thirty villagers could pull down a knight, if they were willing to lose about six.',
    verdict: 'Right for a third-level knight',
    body: `The comment gives the knight no level. Under its own limit of eight attackers, a fifth-level knight in plate with a shield
cannot be touched. The mob is a threat to such a knight only if all thirty count at once.

${table('level', [1, 3, 5, 7], Object.fromEntries(ours.variants.map(column)))}`,
    survives: 'Yes',
    otherReading: `With bleeding at 13, the third-level knight takes ${amount(toll(other, 'eight at a time', 3))} villagers along, and the fifth-level one still never loses to eight at a time.`,
    studies: [ours, other],
  };
}

export async function abolishingHitPoints() {
  return {
    title: '“Abolishing Hit Points”',
    findings: [...(await orders()), await levels(), ...(await mobs()), await villagers()],
  };
}
