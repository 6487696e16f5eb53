# The cast of both shoot-outs. A system reads the stats that it knows, and ignores the others.

# The old-school hero: second level, with a sword, a mail shirt and a helmet. It stands in wherever a source describes
# no hero. It and the bandit have stats for every system, so this runs them all with one cast:
#   --set combatants.hero.like=adventurer --set combatants.foe.like=bandit
adventurer:
  level: 2
  hp: 9
  ac: 15
  attack: +2
  damage: 1d8
  # less-lethal: its essay makes only enemies run.
  conviction: last_stand
  # wound-levels, wound-points: defense is ac less dr. The gap in the armor, con and the Slight levels are the playtest's.
  defense: 12
  bypass: 17
  dr: 3
  con: +3
  slight_levels: 2
  # one-roll
  armor_head: yes
  armor_torso: yes
  armor_arms: yes
  # critical-damage, shaken
  armor: 2
  wild_card: yes
  fighting_die: 8

# "Abolishing Hit Points" works with a first-level fighter and a plain d20. Its commenter adds mail (+5) and a shield (+1).
first-level fighter: { level: 1, ac: 16 }

# "One roll" gives 6 HP to those who are best at fighting, a d6 of HP to most others, and a d6 to basic weapons.
# It advises a shield and some armor.
six-HP fighter: { like: adventurer, hp: 6, damage: 1d6, shield: yes }
d6 bandit: { like: bandit, hp: 1d6 }

# "Wound Level Combat Playtest" prints this one, and says that he was meant to have two Slight levels.
playtest fighter:
  { defense: 14, bypass: 19, dr: 3, con: +3, attack: +1, damage: 1d6+3, ap: 1, slight_levels: 2, hp: 12 }

# The ablation essay's fighter keeps the best three of 4d6, and a sword does 1d6. Medium armor is +4, and a shield +1.
ablation fighter: { like: adventurer, hp: 4d6kh3, ac: 15, damage: 1d6 }

# A new character in Cairn rolls 1d6 for HP, and 3d6 for Strength. The gear is the adventurer's.
new delver: { like: adventurer, hp: 1d6, str: 3d6 }

# First level, with a spear and a leather jerkin.
bandit:
  level: 1
  hp: 1d8
  ac: 12
  attack: +0
  damage: 1d6
  # less-lethal: its essay names bandits among those who leave at 0 HP.
  conviction: none
  # wound-levels, wound-points
  defense: 11
  bypass: 16
  dr: 1
  slight_levels: 0
  # one-roll
  armor_torso: yes
  # critical-damage, shaken
  armor: 1
  fighting_die: 6
