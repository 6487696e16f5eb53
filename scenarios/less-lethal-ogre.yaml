# "Rough Drafts: Less Lethal Combat" aims to make death rare in a surprise, and common for those who will not quit.
# A lone scout meets an ogre, who strikes first and means it.
title: A scout and an ogre
rules: less-lethal
fights: 50,000
initiative: listed

combatants:
  ogre: { hp: 19, ac: 14, attack: +4, damage: 1d10, pulls_punches: no, conviction: last_stand }
  scout: { hp: 6, ac: 14, attack: +2, damage: 1d8, pulls_punches: no, conviction: last_stand }

sides:
  ogres: { ogre: 1 }
  party: { scout: 1 }

# Friends find the scout afterward, so that running and falling get the same first aid.
options: { care: always }

variants:
  # The ambush alone: one blow, and then the fight is called off.
  ambush: { max_rounds: 1 }
  ambush, death at 0 HP: { max_rounds: 1, rules: hit-points }
  ambush, giant's axe: { max_rounds: 1, combatants: { ogre: { damage: 4d6, deadliness: deadly } } }
  runs at 0 HP: { combatants: { scout: { conviction: none } } }
  runs when injured: { combatants: { scout: { conviction: cause } } }
  fights on: {}
  fights on, death at 0 HP: { rules: hit-points }

checks:
  - { metric: party.dead, below: 0.5%, variant: ambush }
  - { metric: party.dead, above: 20%, variant: "ambush, death at 0 HP" }
  - { metric: party.dead, below: 2%, variant: runs at 0 HP }
  - { metric: party.dead, above: 50%, variant: fights on }
  # The limits of the promise: a big enough blow, or waiting for an injury before running.
  - { metric: party.dead, above: 5%, variant: "ambush, giant's axe" }
  - { metric: party.dead, above: 20%, variant: runs when injured }

tolerance: { share: 3%, mean: 10% }
