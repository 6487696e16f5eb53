# The commenter on "Abolishing Hit Points" works two examples of a tenth-level fighter in a mob: ten orcs, and sixteen rats.
# Each is run for the one round that the comment works out, and then to the end.
title: Ten orcs and sixteen rats
rules: injury-saves
fights: 50,000

combatants:
  fighter: { level: 10, ac: 10 }
  orc: { level: 1, ac: 12 }
  rat: { level: 0.5 }

sides:
  party: { fighter: 1 }
  mob: { orc: 0, rat: 16 }

# Both examples let the whole mob attack at once.
options: { max_attackers: 16 }

variants:
  ten orcs: { sides: { mob: { orc: 10, rat: 0 } } }
  rats: {}
  # The comment does not halve its rats. Rats of level 1, once halved, give the +2 to save that it arrives at.
  rats unhalved: { combatants: { rat: { level: 1 } } }
  rats unhalved, magic plate: { combatants: { rat: { level: 1 }, fighter: { ac: 22 } } }

sweep:
  max_rounds: [1, 100]

checks:
  # The comment's arithmetic holds for one round.
  - { metric: party.dead, below: 0.5%, variant: ten orcs, at: { max_rounds: 1 } }
  - { metric: party.maimed, between: [8%, 12%], variant: ten orcs, at: { max_rounds: 1 } }
  - { metric: party.dead, between: [13%, 17%], variant: rats unhalved, at: { max_rounds: 1 } }
  - { metric: party.unhurt, above: 99.5%, variant: "rats unhalved, magic plate" }
  # By its own rule, though, the rats cannot kill at once.
  - { metric: party.dead, below: 0.5%, variant: rats, at: { max_rounds: 1 } }
  # Fought to the end, the mob usually wins.
  - { metric: party.wins, below: 20%, variant: [ten orcs, rats, rats unhalved], at: { max_rounds: 100 } }

tolerance: { share: 3%, mean: 10% }
