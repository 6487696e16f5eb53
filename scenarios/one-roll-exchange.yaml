# "One roll: to hit + damage + death and dismemberment" says that only 6 HP are safe from a first blow,
# and that bigger dice can kill anyone outright. One blow has few outcomes, so the odds are exact.
title: The first exchange
rules: one-roll
exact: yes
max_rounds: 1

combatants:
  # She does not hit back, so that every wound counted is hers.
  delver: { hp: 6, attacks: 0 }
  foe: { hp: 6, damage: 1d6 }

sides:
  party: { delver: 1 }
  foes: { foe: 1 }

sweep:
  combatants.delver.hp: [1, 3, 4, 5, 6]
  combatants.foe.damage: [1d6, 1d12, 3d6]

checks:
  # Against a d6, only 6 HP escape a scuff, but 4 HP are already safe from injury.
  - { metric: "events.Scuffed: head", above: 0, at: { combatants.delver.hp: 1..5, combatants.foe.damage: 1d6 } }
  - { metric: "events.Scuffed: head", below: 0.000001, at: { combatants.delver.hp: 6, combatants.foe.damage: 1d6 } }
  - { metric: party.unhurt, above: 99.99%, at: { combatants.delver.hp: 4..6, combatants.foe.damage: 1d6 } }
  # It takes 13 damage to kill anyone outright, which is more than a d12 has.
  - { metric: party.dead_in_fight, below: 0.0001%, at: { combatants.delver.hp: 6, combatants.foe.damage: 1d12 } }
  - { metric: party.dead_in_fight, above: 25%, at: { combatants.foe.damage: 3d6 } }
