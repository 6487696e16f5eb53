# "Wound Level Combat Playtest" plays a fighter against three goblins, once. Was his win typical, and do Wounds take
# a round or two longer than hit points? Its first fight, with another kind of goblin, is in wound-levels-duel.yaml.
title: The wound-level playtest
rules: wound-levels
fights: 100,000

combatants:
  # Only the "hit points" variants read hp. As in the essay, the fighter keeps at one goblin until it falls.
  fighter:
    defense: 14
    bypass: 19
    dr: 3
    con: +3
    attack: +1
    damage: 1d6+3
    ap: 1
    slight_levels: 1
    hp: 12
    targeting: focus
  # The trio hold their spears in both hands: 1 more damage, and no shield.
  # In the essay 3 damage nearly takes down a goblin and 5 does, so its HP are 4 or 5.
  goblin: { defense: 11, bypass: 16, dr: 3, attack: +2, damage: 1d6, ap: 1, slight_levels: 0, hp: 4, morale: 7 }

sides:
  party: { fighter: 1 }
  goblins: { goblin: 3 }

# The fighter strikes first in both of the essay's fights.
initiative: listed

variants:
  as played: {}
  two Slight levels: { combatants: { fighter: { slight_levels: 2 } } }
  hit points: { rules: wound-points }
  # The author says twice that a goblin would normally run, and keeps it fighting for the test's sake. Morale 7 is ours.
  goblins flee: { options: { morale_checks: yes }, combatants: { goblin: { flees_when_critical: yes } } }
  hit points, goblins flee: { rules: wound-points, options: { morale_checks: yes } }

sweep:
  sides.goblins.goblin: 1..4

checks:
  # The playtest's win was a lucky one, against goblins who never run.
  - { metric: party.wins, between: [35%, 50%], variant: goblins flee, at: { sides.goblins.goblin: 3 } }
  - { metric: party.wins, between: [10%, 20%], variant: as played, at: { sides.goblins.goblin: 3 } }
  # Wounds add about one round to the fight with three.
  - { metric: rounds, between: [-1.5, -0.5], variant: hit points, against: as played, at: { sides.goblins.goblin: 3 } }
  # They also turn an even fight into a lost one.
  - { metric: party.wins, above: 30 points, variant: hit points, against: as played, at: { sides.goblins.goblin: 3 } }
  # The second Slight level helps, by far less than that.
  - metric: party.wins
    between: [2 points, 12 points]
    variant: two Slight levels
    against: as played
    at: { sides.goblins.goblin: 1..3 }

tolerance: { share: 2%, mean: 5% }
