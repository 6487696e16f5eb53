# The build runs this, so that the code cache holds what most runs need.
title: Warm-up
rules: hit-points
fights: 400000
combatants:
  fighter: { hp: 12, ac: 16, attack: 3, damage: 1d8+2 }
  orc: { hp: 2d8, ac: 13, attack: 2, damage: 1d8 }
sides:
  party: { fighter: 3 }
  orcs: { orc: 4 }
variants:
  hit-points: {}
  # By its path, so that it is parsed as a designer's own file is.
  death-saves: { rules: ../rules/death-saves.rules }
