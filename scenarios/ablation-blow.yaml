# "Refining Thoughts on Ablation, Damage, and Death" sets itself five constraints, and promises that a fresh
# warrior in plate is safe from a peasant's knife. All of these are about a single blow, so the odds are exact.
title: One blow under ablation
rules: ablation
exact: yes
max_rounds: 1

combatants:
  peasant: { hp: 10, damage: 1d6 }
  # Plate and shield are +7. He does not hit back, so that every wound counted is his.
  warrior: { hp: 18, ac: 17, attacks: 0 }

sides:
  village: { peasant: 1 }
  castle: { warrior: 1 }

variants:
  sword: {}
  table knife: { combatants: { peasant: { graze: 1, damage: 1d4 } } }
  more skill: { combatants: { peasant: { attack: +4 } } }
  no armor: { combatants: { warrior: { ac: 10 } } }

sweep:
  combatants.warrior.hp: [0, 6, 12, 13, 18]

checks:
  # Not every attack can kill: from 13 HP up, a warrior in plate is out of a peasant's reach.
  - { metric: castle.dead, below: 0.0001%, variant: [sword, table knife], at: { combatants.warrior.hp: [13, 18] } }
  - { metric: castle.dead, above: 0%, at: { combatants.warrior.hp: 0..12 } }
  # Lost HP and skill both raise the chance of a mortal wound, and so does taking off the armor.
  - { metric: castle.dead, below: 6%, variant: sword, at: { combatants.warrior.hp: 6 } }
  - { metric: castle.dead, above: 10%, variant: sword, at: { combatants.warrior.hp: 0 } }
  - metric: castle.dead
    above: 3 points
    variant: [more skill, no armor]
    against: sword
    at: { combatants.warrior.hp: 0..13 }
