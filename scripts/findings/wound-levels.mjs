import { amount, less, meanOf, percent, points, rising, shareIn, study, table } from './study.mjs';

const OTHER_RULINGS = ['initiative=sides', 'combatants.goblin.hp=5', 'options.dying_level=yes'];

export async function woundLevels() {
  const ours = await study('wound-levels');
  const other = await study('wound-levels', ...OTHER_RULINGS);
  const duel = await study('wound-levels-duel');
  const otherDuel = await study('wound-levels-duel', ...OTHER_RULINGS);
  const addedToDuel = (one) => less(one.of('rounds')('as played'), one.of('rounds')('hit points'));
  const [wins, otherWins] = [ours, other].map((one) => one.of('party.wins'));
  const wounds = ours.cell('as played', 3).distributions.values['party.fighter.wounds'];
  const winLength = (one, variant) => meanOf(one.cell(variant, 3).distributions.rounds['party.wins']);
  const added = (one) => less(winLength(one, 'as played'), winLength(one, 'hit points'));
  const addedToAll = (one, goblins) =>
    less(one.of('rounds')('as played', goblins), one.of('rounds')('hit points', goblins));
  const secondLevel = (one, goblins) => less(one('two Slight levels', goblins), one('as played', goblins));

  for (const one of [wins, otherWins]) {
    rising(one('as played', 3), one('two Slight levels', 3), 0.25, one('hit points', 3));
    rising(0.4, one('as played', 2), 0.6);
    rising(0.3, one('goblins flee', 3), 0.5, one('hit points, goblins flee', 3));
    rising(0.03, secondLevel(one, 3), secondLevel(one, 2), 0.15);
  }
  for (const one of [ours, other]) rising(0.5, addedToAll(one, 3), 2, added(one));
  for (const one of [duel, otherDuel]) {
    rising(0.85, one.of('party.wins')('as played'), one.of('party.wins')('hit points'));
    rising(1, addedToDuel(one), 3);
  }

  return {
    title: '“Wound Level Combat Playtest”',
    findings: [
      {
        question: 'Would the duel have gone the same way with hit points?',
        claim: 'The fighter beats one goblin with a shield, and hit points would have given much the same fight.',
        verdict: 'The same winner, in fewer rounds',
        body: `The fighter wins ${percent(duel.of('party.wins')('as played'))} of these duels with Wounds, and ${percent(duel.of('party.wins')('hit points'))} with hit points. Wounds add ${amount(addedToDuel(duel))} rounds.`,
        survives: 'Yes',
        otherReading: `With rolled initiative, a Dying level, and a goblin of 5 HP instead of 4, he wins ${percent(otherDuel.of('party.wins')('as played'))} and ${percent(otherDuel.of('party.wins')('hit points'))}.`,
        studies: [duel, otherDuel],
      },
      {
        question: 'Was the win over three goblins typical?',
        claim:
          'The fighter wins with two Wounds, where the same blows would have cost him most of his hit points. The author plays the fight once, does not call it typical, and says twice that a goblin would normally run.',
        verdict: 'Lucky against goblins who never run, and not unusual if they do',
        body: `As it was played, with nobody running, the fighter wins ${percent(wins('as played', 3))} of the time, and does as well as in the playtest, with two Wounds or fewer, ${percent(shareIn(wounds, (taken) => taken <= 2))} of the time.
If goblins run when Critically Wounded, and check a morale of 7, he wins ${percent(wins('goblins flee', 3))}. Over many fights he does better with hit points:
they have no penalties to spiral, and a goblin cannot save against his damage. The table gives his wins against goblins without shields.

${table('goblins', [1, 2, 3, 4], Object.fromEntries(ours.variants.map((variant) => [variant, (goblins) => percent(wins(variant, goblins))])))}

![The first screen of this study's report](../reports/report.png)`,
        survives: 'Yes',
        otherReading: `With rolled initiative, a Dying level, and goblins of 5 HP instead of 4, the fighter beats three goblins ${percent(otherWins('as played', 3))} of the time, ${percent(otherWins('goblins flee', 3))} if they run, and ${percent(otherWins('hit points', 3))} with hit points.
The game's own hit points have a Dying state, for which the essay gives no figures, and which neither reading models.`,
        studies: [ours, other],
      },
      {
        question: 'Do Wounds add a round or two?',
        claim:
          'Saves against damage made that one fight with three goblins longer than hit points would have, by perhaps a round or two.',
        verdict: 'Right on average, but more in a win',
        body: `Wounds add ${amount(addedToAll(ours, 3))} rounds against three goblins. That is small because the fighter often dies early.
A win over three, which is what the essay saw, takes ${amount(winLength(ours, 'as played'))} rounds with Wounds and ${amount(winLength(ours, 'hit points'))} with hit points.`,
        survives: 'Yes',
        otherReading: `They add ${amount(addedToAll(other, 3))} rounds against three goblins, and ${amount(added(other))} to a win.`,
        studies: [ours, other],
      },
      {
        question: 'What is the second Slight level worth?',
        claim: 'The fighter was meant to have two Slightly Injured levels, and was played with one.',
        verdict: 'Some, but far less than a goblin',
        body: `It adds ${points(secondLevel(wins, 2))} of wins against two goblins, and ${points(secondLevel(wins, 3))} against three. Facing two instead of three is worth ${points(less(wins('as played', 2), wins('as played', 3)))}.`,
        survives: 'Yes',
        otherReading: `It adds ${points(secondLevel(otherWins, 2))} and ${points(secondLevel(otherWins, 3))}.`,
        studies: [ours, other],
      },
    ],
  };
}
