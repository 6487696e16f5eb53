import { amount, eventsIn, less, never, percent, points, rising, study, table } from './study.mjs';

/** The essay has no Wound Table. On this one, whoever Woundlab's would put down is dead. */
const HARSH = 'options.table_dead=4';

async function deaths() {
  const ours = await study('ablation');
  const other = await study('ablation', HARSH);
  const [dead, harsh] = [ours, other].map((one) => one.of('party.dead'));
  const classic = (rounds, hp) => dead('death at 0 HP', rounds, hp);
  rising(dead('ablation', 1, 3), classic(1, 3), harsh('ablation', 1, 3));
  for (const hp of [10, 14]) rising(classic(1, hp), dead('ablation', 1, hp));
  for (const hp of [3, 10, 14, 18]) rising(dead('ablation', 100, hp), classic(100, hp));
  for (const hp of [10, 14, 18]) rising(classic(100, hp), harsh('ablation', 100, hp));
  rising(harsh('ablation', 100, 3), classic(100, 3));
  return {
    question: 'Is death likelier at high HP, and less likely at low HP?',
    claim:
      'Next to death at 0 HP, this should kill more at high HP and fewer at low. The author says that it is untested.',
    verdict: 'It depends on the Wound Table, which the essay leaves open',
    body: `The table gives the deaths of a hero in medium armor. On Woundlab's table the guess is right for one exchange, in which a first blow can now kill someone whom it could not have killed before.
But over a whole duel ablation kills fewer at every HP, since most losers are put down alive.

${table('HP', [3, 10, 14, 18], {
  'one exchange, death at 0': (hp) => percent(classic(1, hp)),
  'one exchange, ablation': (hp) => percent(dead('ablation', 1, hp)),
  'duel, death at 0': (hp) => percent(classic(100, hp)),
  'duel, ablation': (hp) => percent(dead('ablation', 100, hp)),
  'duel, harsh table': (hp) => percent(harsh('ablation', 100, hp)),
})}`,
    survives: 'The table decides it',
    otherReading: `On a harsh table that kills anyone it takes down, the guess is right for the
duel, as the last column shows. It is then wrong for one exchange at 3 HP, which kills ${percent(harsh('ablation', 1, 3))}.`,
    studies: [ours, other],
  };
}

async function blows() {
  const ours = await study('ablation-blow');
  const other = await study('ablation-blow', HARSH);
  // To meet the target number is to beat it with +1.
  const meeting = await study('ablation-blow', 'table knife', 'combatants.peasant.attack=1');
  const meetsGuard = (hp) => eventsIn(meeting.cell('table knife', hp), /./);
  never(meetsGuard(18));
  rising(0, meetsGuard(13), 0.6, meetsGuard(0), 0.75);
  const [dead, harsh] = [ours, other].map((one) => one.of('castle.dead'));
  const pastGuard = (variant, hp) => eventsIn(ours.cell(variant, hp), /./);
  for (const one of [dead, harsh]) {
    never(one('sword', 13), one('table knife', 13), one('more skill', 18));
    rising(0, one('table knife', 12), one('sword', 12), one('sword', 6), one('sword', 0));
    for (const variant of ['more skill', 'no armor']) rising(one('sword', 6), one(variant, 6));
  }
  rising(0.64, pastGuard('table knife', 0), 0.67);
  const constraints = {
    'Any attack might kill':
      'Partly. A plain attacker cannot kill a warrior in plate with 13 HP or more, since a d20 cannot beat 20. The essay sees this, and counts it as a feature.',
    'A blow that fails makes the next likelier to kill': `Yes, from there down to 0 HP: ${[12, 6, 0].map((hp) => `${percent(dead('sword', hp))} at ${hp} HP`).join(', ')}.`,
    'Skill kills more': `Yes. At 6 HP, +4 to hit takes ${percent(dead('sword', 6))} to ${percent(dead('more skill', 6))}.`,
    'Armor saves lives': `Yes. At 6 HP, plate takes ${percent(dead('no armor', 6))} to ${percent(dead('sword', 6))}.`,
    'Few rolls': `Partly. Every attack takes two rolls, and three if it gets past the guard, where hit points take one or two. At 6 HP the mean is ${amount({ value: 2 + pastGuard('sword', 6).value })}.`,
  };
  return [
    {
      question: 'Do its five constraints hold?',
      claim: 'The essay opens with five things that a damage system should do.',
      verdict: 'Three do, and two in part',
      body: `These are the exact odds that one sword blow kills a warrior in plate.

${table('constraint', Object.keys(constraints), { 'does it hold?': (constraint) => constraints[constraint] })}`,
      survives: 'Yes',
      otherReading: 'The harsh table raises every chance that is not 0, and keeps their order.',
      studies: [ours, other],
    },
    {
      question: 'Plate against a peasant',
      claim:
        'A great warrior in plate is at first safe from a table knife. Once he is spent, it finds a gap about two times in three.',
      verdict: 'The essay is right',
      body: `He is safe from 13 HP up. At 0 HP the knife gets past his guard ${percent(pastGuard('table knife', 0))} of the time,
though it kills only ${percent(dead('table knife', 0))} of the time.`,
      survives: 'Yes',
      otherReading: `If an attack need only meet the target number, which is the same as +1 to hit, he needs one more HP to be safe, and the knife gets past his spent guard ${percent(meetsGuard(0))} of the time.`,
      studies: [ours, meeting],
    },
  ];
}

async function weapons() {
  const ours = await study('ablation-weapons');
  const other = await study('ablation-weapons', HARSH);
  for (const { of } of [ours, other]) {
    rising(...['table knife', 'sword', 'dagger'].map((weapon) => of('castle.dead')(weapon, 0)));
    rising(of('party.wins')('dagger', 18), 0.01, 0.1, of('party.wins')('sword', 18));
  }
  const harsh = other.of('castle.dead');
  return {
    question: 'The three weapons',
    claim: 'A dagger made for finishing a foe is good at that, and no use against one at full strength.',
    verdict: 'They work as the essay says',
    body: `A challenger duels a warrior in plate, who has 18 HP or none.

${table('weapon', ours.variants, {
  'beats him fresh': (weapon) => percent(ours.of('party.wins')(weapon, 18)),
  'beats him spent': (weapon) => percent(ours.of('party.wins')(weapon, 0)),
  'kills him spent': (weapon) => percent(ours.of('castle.dead')(weapon, 0)),
})}`,
    survives: 'Yes',
    otherReading: `On the harsh table the dagger's lead in kills is smaller: ${percent(harsh('dagger', 0))} to the sword's ${percent(harsh('sword', 0))}.`,
    studies: [ours, other],
  };
}

async function campaign() {
  const ours = await study('ablation-campaign');
  const other = await study('ablation-campaign', HARSH);
  const [alive, harsh] = [ours, other].map((one) => one.of('campaign.survived'));
  for (const one of [alive, harsh])
    rising(...['no advancement', 'quick healing', 'advancement', 'both'].map((variant) => one(variant)));
  rising(-0.05, less(alive('both'), alive('death at 0 HP')), 0.05);
  rising(harsh('both'), 0.5, harsh('death at 0 HP'));
  return {
    question: 'Does advancement work in a campaign?',
    claim:
      'Rolling 3d6 and keeping the higher lets a character grow tough while HP stay in their range. Healing should be small and frequent.',
    verdict: 'Yes',
    body: `Four adventurers fight three goblins ten times, two days apart. With a roll after every fight, advancement adds ${points(less(alive('advancement'), alive('no advancement')))}
of survival. It takes quick healing as well to draw level with hit points, and then many of the living are maimed.

${table('variant', ours.variants, {
  alive: (variant) => percent(alive(variant)),
  'alive but maimed': (variant) => percent(ours.of('party.maimed')(variant)),
  'alive, harsh table': (variant) => percent(harsh(variant)),
})}`,
    survives: 'Yes',
    otherReading: 'On the harsh table both still help, in the same order, but most of the party dies all the same.',
    studies: [ours, other],
  };
}

export async function ablation() {
  return {
    title: '“Refining Thoughts on Ablation, Damage, and Death”',
    findings: [await deaths(), ...(await blows()), await weapons(), await campaign()],
  };
}
