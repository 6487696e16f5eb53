# "One roll: to hit + damage + death and dismemberment" wants plate to be very hard to kill through,
# so that its foes do better to fight dirty. Two footpads try it: one keeps stabbing, and the other tries each trick.
title: Two footpads and a knight in plate
rules: one-roll
fights: 50,000

combatants:
  knight: { hp: 6, armor_kind: plate, armor_head: yes, armor_torso: yes, armor_arms: yes, armor_legs: yes }
  footpad: { hp: 1d6, weapon: piercing }
  accomplice: { like: footpad }

sides:
  castle: { knight: 1 }
  footpads: { accomplice: 1, footpad: 1 }

variants:
  knives: {}
  grapple: { combatants: { accomplice: { maneuver: grapple } } }
  trip: { combatants: { accomplice: { maneuver: trip } } }
  sand: { combatants: { accomplice: { maneuver: sand } } }
  clubs: { combatants: { footpad: { weapon: blunt } } }
  no armor:
    combatants:
      knight: { armor_kind: none, armor_head: no, armor_torso: no, armor_arms: no, armor_legs: no }

# The essay does not say whether HP stay below 0 between blows, so both readings are run, the likelier first.
sweep:
  options.hp_resets: [yes, no]

checks:
  # If HP stay negative, plate only puts off the end.
  - { metric: footpads.wins, above: 85%, at: { options.hp_resets: no } }
  # If they reset, no weapon gets through it, and every trick does.
  - { metric: footpads.wins, below: 0.5%, variant: [knives, clubs], at: { options.hp_resets: yes } }
  - { metric: footpads.wins, above: 85%, variant: [grapple, trip, sand], at: { options.hp_resets: yes } }

tolerance: { share: 3%, mean: 10% }
