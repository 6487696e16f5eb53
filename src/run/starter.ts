import { shellWord } from '../scenario/commands.js';

/** In the workbench, the comments do without the commands. */
export function starterScenario(name: string, hasCommands = true): string {
  const file = shellWord(`${name}.yaml`);
  const commands = `#
#   npx woundlab run ${file} --open     simulate it, and open the report
#   npx woundlab run ${file} --watch    run it again whenever you save
#   npx woundlab replay ${file}         follow one fight, die by die
`;
  return `# A Woundlab scenario: who fights whom, and under which rules.
${hasCommands ? commands : ''}
title: Three delvers against four goblins

# Your own rules file, or a bundled set.${hasCommands ? ' `npx woundlab rules` lists those.' : ''}
rules: ${JSON.stringify(`./${name}.rules`)}

# The rule set says which stats there are. Dice given for hp are rolled again for each fight.
combatants:
  delver: { hp: 2d6+2, ac: 14, attack: +2, damage: 1d8 }
  goblin: { hp: 1d6+1, ac: 12, attack: +1, damage: 1d6 }
  chief: { like: goblin, hp: 10 }

# Exactly two sides. A count may be dice too, such as 2d4.
sides:
  party: { delver: 3 }
  goblins: { goblin: 3, chief: 1 }

# Each variant changes some of the keys above, and is compared with the first.
variants:
  as written: {}
  kinder wounds: { options: { wound_bonus: 2 } }
  plain hit points: { rules: hit-points }

# To try a range of values, take the # off these two lines.
# sweep:
#   sides.goblins.goblin: 1..6

# What you intend. ${hasCommands ? `\`npx woundlab check ${file}\`` : 'A check'} fails once one no longer holds.
checks:
  - { metric: party.wins, above: 60% }
  - { metric: rounds, between: [2, 12] }
`;
}

export function starterRules(name: string, hasCommands = true): string {
  const command = ` \`npx woundlab rules ${shellWord(`${name}.rules`)}\` lists its stats and options.`;
  return `# A Woundlab rule set.${hasCommands ? command : ''}

rules "House rules"
about "At 0 HP, each blow is a roll on a wound table."

# Reports print these, so that readers know what the figures mean.
assume "Nobody finishes off the fallen."
injured means "It rolled on the wound table."
maimed means "It lost a limb."

# This brings the usual stats (ac, attack, damage and more) and a turn of d20 attacks.
# Each hit calls take_damage, below.
use common

# A stat belongs to each combatant, and an option to the whole fight. Scenarios set both.
stat hp = 1d6 "Hit points"
option wound_bonus = 0 "Added to rolls on the wound table"

rule take_damage(victim, amount, attacker) {
  victim.hp -= amount
  if victim.hp <= 0 {
    wound(victim, -victim.hp)
    victim.hp = 0
  }
}

# \`say\` writes a line in replays, and \`count\` makes a figure in the report.
rule wound(victim, excess) {
  injure(victim)
  table 2d6 + wound_bonus - excess {
    2 or less: kill(victim)
    3..4: {
      count "Lost a limb"
      maim(victim)
      drop(victim)
    }
    5..9: drop(victim)
    10+: say "{victim} grits their teeth and fights on"
  }
}

# After the fight, the fallen whom nobody tends may not wake.
on aftermath(self) {
  if self.status == down and not tended(self) and 3 in 6 { kill(self) }
}
`;
}
