import { amount, less, never, oneIn, percent, points, rising, study, table, times } from './study.mjs';

const UNCOUNTED = 'options.max_roll_counts=no';

async function goblins() {
  const ours = await study('less-lethal');
  const other = await study('less-lethal', UNCOUNTED, 'combatants.adventurer.conviction=cause');
  const fearless = await study('less-lethal', 'as written', 'no pulled punches', 'combatants.goblin.morale=12');
  const inEarnest = (metric) => less(fearless.of(metric)('no pulled punches'), fearless.of(metric)('as written'));
  const [dead, otherDead] = [ours, other].map((one) => one.of('goblins.dead'));
  const [lost, otherLost] = [ours, other].map((one) => one.of('party.dead'));
  const [eyepatch, otherEyepatch] = [ours, other].map((one) => one.of('goblins.goblin.eyepatch')('as written'));
  const inBand = (metric) => amount(times(6, ours.of(metric)('as written')));

  for (const one of [dead, otherDead]) {
    rising(one('no conviction'), 0.01, one('goblin medics'), one('as written'), one('no first aid'), one('axes'));
    rising(one('axes'), one('last stand'), one('death at 0 HP, with morale'), one('death at 0 HP'));
    for (const variant of ['no pulled punches', 'no first aid', 'goblin medics']) {
      rising(-0.03, less(one(variant), one('as written')), 0.03);
    }
  }
  for (const one of [lost, otherLost]) rising(one('no pulled punches'), one('as written'), one('death at 0 HP'));
  rising(otherLost('as written'), lost('death at 0 HP, with morale'), lost('as written'));
  rising(dead('no pulled punches'), dead('as written'));
  rising(otherDead('as written'), otherDead('no pulled punches'));
  rising(ours.of('goblins.fled')('as written'), ours.of('goblins.fled')('no pulled punches'));
  rising(ours.of('rounds')('death at 0 HP'), ours.of('rounds')('as written'));
  rising(0.01, inEarnest('goblins.dead'), 0.06);
  rising(-0.02, inEarnest('party.dead'), 0);
  for (const one of [eyepatch, otherEyepatch]) rising(one, 0.01);

  return [
    {
      question: 'Is it less lethal than death at 0 HP?',
      claim: 'Most beaten foes will run or give up before they are killed.',
      verdict: 'Yes, by far',
      body: `Four adventurers drive off six goblins. ${percent(dead('as written'))} of the goblins die, where death at 0 HP kills
${percent(dead('death at 0 HP'))}, or ${percent(dead('death at 0 HP, with morale'))} with morale checks. Fights are longer, and a goblin still dies in
${percent(ours.of('goblins.any_dead')('as written'))} of fights.
The essay makes only enemies run, so this party stays until it falls. It loses a little more than under hit points with morale.

${table('variant', ours.variants, {
  'goblins dead': (variant) => percent(dead(variant)),
  'party dead': (variant) => percent(lost(variant)),
  'party wins': (variant) => percent(ours.of('party.wins')(variant)),
  rounds: (variant) => amount(ours.of('rounds')(variant)),
  'goblins dead, other reading': (variant) => percent(otherDead(variant)),
})}`,
      survives: 'Yes',
      otherReading: `Let the adventurers run at their first injury too, as the essay hopes that players can, and a failed maximum roll add a die without counting.
The goblins still mostly live, and the party's deaths fall to ${percent(otherLost('as written'))}.`,
      studies: [ours, other],
    },
    {
      question: 'What do conviction, weapons, pulled punches and first aid change?',
      claim:
        'The system depends on how much each fighter will risk. Pulling punches is the norm, and a party that escalates scares its foes off or enrages them.',
      verdict: 'Conviction matters most, as the essay intends',
      body: `In the table above, conviction moves the goblins' deaths from ${percent(dead('no conviction'))} to ${percent(dead('last stand'))}. Axes add ${points(less(dead('axes'), dead('as written')))}.
From no first aid at all to a band of medics is ${points(less(dead('no first aid'), dead('goblin medics')))}.

A party that stops pulling its punches kills ${points(less(dead('as written'), dead('no pulled punches')))} fewer: each blow is deadlier, but it calls for morale, and more goblins run.
The party's own deaths fall from ${percent(lost('as written'))} to ${percent(lost('no pulled punches'))}, so escalating pays in this fight. The essay's price for it is a lasting feud, which a single fight cannot show.
If the goblins' morale is 12 and not 7, it saves the party only ${points(times(-1, inEarnest('party.dead')))}, and adds ${points(inEarnest('goblins.dead'))} of dead goblins.`,
      survives: 'Yes',
      otherReading: `Conviction still matters most. Fighting to kill now kills a few more goblins than pulling punches does: ${percent(otherDead('no pulled punches'))} against ${percent(otherDead('as written'))}.`,
      studies: [ours, fearless, other],
    },
    {
      question: 'How many goblins come to next week’s meeting with an eyepatch?',
      claim:
        'To save time, the referee can roll a die or two for how many goblins turn up a week later with eyepatches or crutches, or not at all. It gives no number.',
      verdict: 'By the full rules, hardly any',
      body: `${oneIn(eyepatch)} wears an eyepatch, counting an Eyes injury that rolled broken or permanent. Of a band of six, ${inBand('goblins.goblin.eyepatch')} have an eyepatch,
${inBand('goblins.goblin.crutch')} a crutch and ${inBand('goblins.goblin.still_hurt')} any injury at all, while ${inBand('goblins.dead')} are dead. The empty chair is what the party will notice.`,
      survives: 'Yes',
      otherReading: `It is ${oneIn(otherEyepatch)}.`,
      studies: [ours, other],
    },
  ];
}

async function ogre() {
  const ours = await study('less-lethal-ogre');
  const other = await study('less-lethal-ogre', UNCOUNTED, 'options.care=never');
  const [dead, otherDead] = [ours, other].map((one) => one.of('party.dead'));
  for (const one of [dead, otherDead]) {
    rising(
      one('ambush'),
      one('runs at 0 HP'),
      0.01,
      one("ambush, giant's axe"),
      one('runs when injured'),
      0.5,
      one('fights on'),
    );
  }
  return {
    question: 'Is it hard to die by surprise, and easy to die by fighting on?',
    claim: 'Dying by surprise should be fairly hard, and dying by fighting on past your limits easy.',
    verdict: 'Yes, as the essay intends',
    body: `A scout with 6 HP meets an ogre. The safe time to run is at 0 HP: waiting for an injury is often too late, since one harm roll
can skip past it. A deadly weapon that deals 4d6 can still kill out of the blue.

${table('variant', ours.variants, {
  'scout dies': (variant) => percent(dead(variant)),
  'other reading': (variant) => percent(otherDead(variant)),
})}`,
    survives: 'Yes',
    otherReading:
      'In the last column nobody finds the scout, and a failed maximum roll adds a die without counting. Little changes.',
    studies: [ours, other],
  };
}

async function punch() {
  const ours = await study('less-lethal-punch');
  const other = await study('less-lethal-punch', UNCOUNTED, 'options.care=never');
  const [dead, otherDead] = [ours, other].map((one) => one.of('taker.dead'));
  for (const one of [dead, otherDead]) {
    rising(0, one('pulled', 1), one('in earnest', 1), 0.001);
    never(one('in earnest', 4));
  }
  return {
    question: 'Can one punch kill?',
    claim: 'With bad enough dice, a single punch is fatal.',
    verdict: 'Yes, very rarely',
    body: `A punch of 1d3 thrown at someone with 1 HP kills ${oneIn(dead('pulled', 1))} if it is pulled, and ${oneIn(dead('in earnest', 1))} if it is not.
It has to take the last hit point, so it never kills anyone with 4 HP. These odds are exact.`,
    survives: 'Yes',
    otherReading: `With nobody to tend him, and the other reading of maximum rolls, the pulled punch kills ${oneIn(otherDead('pulled', 1))}.`,
    studies: [ours, other],
  };
}

export async function lessLethal() {
  return { title: '“Rough Drafts: Less Lethal Combat”', findings: [...(await goblins()), await ogre(), await punch()] };
}
