import { always, amount, eventsIn, less, never, percent, points, rising, study, table } from './study.mjs';

/** A column for each reading of negative HP, which these studies sweep. */
const readings = (heading, textOf) => ({
  [`${heading}, HP reset`]: (variant) => textOf(variant, true),
  [`${heading}, HP stay negative`]: (variant) => textOf(variant, false),
});

async function exchange() {
  const ours = await study('one-roll-exchange');
  const harmed = (hp) => eventsIn(ours.cell('base', hp, '1d6'), /./);
  const killed = (hp, dice) => ours.of('party.dead_in_fight')('base', hp, dice);
  never(harmed(6), killed(1, '1d6'), killed(6, '1d12'));
  rising(0, harmed(5));
  always(ours.of('party.unhurt')('base', 4, '1d6'));
  rising(ours.of('party.unhurt')('base', 3, '1d6'), 1);
  rising(0, killed(5, '1d12'), killed(6, '3d6'));
  return [
    {
      question: 'Who is safe in the first exchange?',
      claim: 'Against a d6, only someone with 6 HP is sure to come through the first exchange unharmed.',
      verdict: 'Only those with 6 HP, as the essay says',
      body: `That counts scuffs. From 4 HP up, nothing worse than a scuff can happen. These odds are exact, for one unarmored target and one blow.

${table('HP', [1, 3, 4, 5, 6], {
  'scuffed or worse by 1d6': (hp) => percent(harmed(hp)),
  'no injury from 1d6': (hp) => percent(ours.of('party.unhurt')('base', hp, '1d6')),
  'killed outright by 1d12': (hp) => percent(killed(hp, '1d12')),
  'killed outright by 3d6': (hp) => percent(killed(hp, '3d6')),
})}`,
      studies: [ours],
    },
    {
      question: 'Can big dice kill anyone outright?',
      claim:
        'Exceptional damage, such as dragon fire, might kill any unprotected person in one blow. It names no dice.',
      verdict: 'Yes, if they can roll 13',
      body: `A d12 is not enough to kill someone with 6 HP outright. 3d6 does it ${percent(killed(6, '3d6'))} of the time. A first d6 kills nobody outright.`,
      studies: [ours],
    },
  ];
}

async function duels() {
  const ours = await study('one-roll');
  const [wins, draw, stalemate, rounds] = ['party.wins', 'draw', 'stalemate', 'rounds'].map(ours.of);
  const shielded = {
    unarmored: 'shield',
    'half armor': 'half armor and shield',
    'full armor': 'full armor and shield',
  };
  const placed = await study('one-roll', 'options.shield_placed_first=yes');
  const worthIn = (one) => (armor, resets) =>
    less(one.of('party.wins')(shielded[armor], resets), one.of('party.wins')(armor, resets));
  const [shieldWorth, placedWorth] = [ours, placed].map(worthIn);
  rising(-0.025, less(placedWorth('half armor', false), placedWorth('unarmored', false)), 0.025);
  rising(placedWorth('unarmored', true), placedWorth('half armor', true));
  for (const resets of [false, true]) {
    rising(0, shieldWorth('half armor', resets), shieldWorth('unarmored', resets));
    never(shieldWorth('full armor', resets), placedWorth('full armor', resets));
  }
  rising(-0.02, less(wins('shield', false), wins('full armor', false)), 0.02);
  rising(0.05, draw('unarmored', true), draw('unarmored', false), draw('fixed damage', false));
  always(stalemate('fixed damage', true));
  return [
    {
      question: 'How often do both fall?',
      claim: 'Blows land together, so two foes can wound each other at once, which the author likes.',
      verdict: 'Often enough to matter',
      body: `If HP stay negative, both fall in ${percent(draw('unarmored', false))} of unarmored duels, which last ${amount(rounds('unarmored', false))} rounds.`,
      survives: 'Yes',
      otherReading: `If HP reset, both fall in ${percent(draw('unarmored', true))}, and duels last ${amount(rounds('unarmored', true))} rounds.`,
      studies: [ours],
    },
    {
      question: 'Do shields matter less in armor?',
      claim: 'A shield is very good, and the more armor its user has, the less it adds.',
      verdict: 'Yes, if the shield moves to meet the blow',
      body: `The table gives what a shield adds to the wins against an unarmored rival. Against one foe, and if HP stay negative, a shield alone wins ${percent(wins('shield', false))}, which is
nearly the ${percent(wins('full armor', false))} of a full suit.

${table('armor', Object.keys(shielded), {
  ...readings('meets the blow', (armor, resets) => points(shieldWorth(armor, resets))),
  ...readings('placed first', (armor, resets) => points(placedWorth(armor, resets))),
})}`,
      survives: 'Only for a full suit',
      otherReading: `The essay has a shield cover one part at a time, and does not say when the part is chosen. If it is placed before the blow is aimed, it covers
one blow in four whatever else is worn. Half armor then takes nothing from its worth, and only a full suit makes it useless.`,
      studies: [ours, placed],
    },
    {
      question: 'What would fixed damage do?',
      claim:
        'The author is tempted by fixed damage, and keeps the dice for their excitement and realism. The essay gives no rules for it and makes no claim about its odds, so this trial is Woundlab’s own.',
      verdict: 'More duels would end with both down',
      body: `With every blow dealing 3, and HP staying negative, double falls rise from ${percent(draw('unarmored', false))} to ${percent(draw('fixed damage', false))}, since foes with similar HP reach the bottom together.`,
      survives: 'No',
      otherReading: `If HP reset, no blow goes deeper than a serious injury, and ${percent(stalemate('fixed damage', true))} of duels never end. The game would then need \`serious_ends_fight\`.`,
      studies: [ours],
    },
  ];
}

async function plate() {
  const ours = await study('one-roll-plate');
  const [beaten, rounds] = ['footpads.wins', 'rounds'].map(ours.of);
  never(beaten('knives', true), beaten('clubs', true));
  rising(0.85, beaten('knives', false), beaten('grapple', false));
  rising(rounds('no armor', false), rounds('knives', false));
  for (const trick of ['grapple', 'trip', 'sand']) rising(0.85, beaten(trick, true));
  return {
    question: 'Is plate hard to kill through, and does fighting dirty pay?',
    claim:
      'If plate impairs blades and points, as the author is considering, its wearer should be very hard to kill by plain blows, so that foes turn to grappling and tripping.',
    verdict: 'Yes to both, if HP reset after each blow',
    body: `Two footpads attack a knight with 6 HP. If HP go back to 0 after each blow, no d6 weapon can take the knight down, and each trick usually does.
That is the likelier reading: the essay treats armor as a threshold that one attack must pass, which holds for every blow only if HP reset.
How long a trick lasts, and that it strips all protection, are Woundlab's rulings.

${table(
  'variant',
  ours.variants,
  readings('footpads win', (variant, resets) => percent(beaten(variant, resets))),
)}`,
    survives: 'No',
    otherReading: `The essay never says that HP reset, so the rule set's default leaves them negative. Small blows then add up and pass any armor: plate only stretches the fight
from ${amount(rounds('no armor', false))} rounds to ${amount(rounds('knives', false))}, and a trick adds little to the knives.`,
    studies: [ours],
  };
}

export async function oneRoll() {
  return {
    title: '“One roll: to hit + damage + death and dismemberment”',
    findings: [...(await exchange()), ...(await duels()), await plate()],
  };
}
