# "Rough Drafts: Less Lethal Combat" wants beaten foes to live, so that the party can deal with them again.
# Do they, and which of its rules sees to it? less-lethal.rules adds a count of next week's eyepatches.
title: Driving off six goblins
rules: ./less-lethal.rules
fights: 50,000

combatants:
  # The essay makes only enemies run, so the party stays until it falls.
  adventurer: { hp: 8, ac: 14, attack: +2, damage: 1d8, conviction: last_stand }
  goblin: { hp: 1d6, ac: 13, damage: 1d6, morale: 7 }

sides:
  party: { adventurer: 4 }
  goblins: { goblin: 6 }

# By default everyone pulls their punches and is tended by any ally who is conscious. A goblin leaves when injured.
variants:
  as written: {}
  death at 0 HP: { rules: hit-points }
  death at 0 HP, with morale: { rules: hit-points, options: { morale_checks: yes } }
  no pulled punches: { combatants: { adventurer: { pulls_punches: no } } }
  axes: { combatants: { adventurer: { deadliness: deadly } } }
  axes in earnest: { combatants: { adventurer: { deadliness: deadly, pulls_punches: no } } }
  no conviction: { combatants: { goblin: { conviction: none } } }
  last stand: { combatants: { goblin: { conviction: last_stand } } }
  no first aid: { options: { care: never } }
  goblin medics: { combatants: { goblin: { medic: yes } } }

checks:
  # It is far less lethal to the goblins, even next to hit points with morale. It spares the party too.
  - { metric: goblins.dead, below: 20%, variant: as written }
  - { metric: goblins.dead, above: 50%, variant: [death at 0 HP, "death at 0 HP, with morale"] }
  - { metric: party.dead, above: 12 points, variant: death at 0 HP, against: as written }
  # Conviction is what decides it.
  - { metric: goblins.dead, below: 1%, variant: no conviction }
  - { metric: goblins.dead, above: 8 points, variant: last stand, against: as written }
  # Weapons matter less, and pulled punches and first aid hardly at all.
  - { metric: goblins.dead, between: [3 points, 8 points], variant: axes, against: as written }
  - metric: goblins.dead
    between: [-3 points, 3 points]
    variant: [no pulled punches, no first aid, goblin medics]
    against: as written
  # Pulling its punches costs the party lives of its own.
  - { metric: party.dead, below: -4 points, variant: no pulled punches, against: as written }
  # Under one goblin in a hundred needs an eyepatch.
  - { metric: goblins.goblin.eyepatch, below: 0.01, variant: as written }

tolerance: { share: 3%, mean: 10% }
