# "Refining Thoughts on Ablation, Damage, and Death" ends on a guess: that next to death at 0 HP,
# it kills the sturdy more often and the frail less often. This tries that for one exchange of blows, and for a whole duel.
title: Ablation against death at 0 HP
rules: ablation
fights: 50,000

combatants:
  hero: { hp: 10, ac: 14, attack: +1, damage: 1d6 }
  foe: { hp: 3d6, ac: 12, attack: +1, damage: 1d6 }

sides:
  party: { hero: 1 }
  foes: { foe: 1 }

variants:
  death at 0 HP: { rules: hit-points }
  ablation: {}

sweep:
  max_rounds: [1, 100]
  combatants.hero.hp: [3, 10, 14, 18]

checks:
  # Right about the frail.
  - { metric: party.dead, below: -10 points, against: death at 0 HP, at: { combatants.hero.hp: 3 } }
  # Right about the sturdy in one exchange, except those whom the foe cannot reach at all.
  - { metric: party.dead, above: 1 point, against: death at 0 HP, at: { max_rounds: 1, combatants.hero.hp: [10, 14] } }
  # Wrong over a whole duel, where our Wound Table takes down more people than it kills.
  - { metric: party.dead, below: -4 points, against: death at 0 HP, at: { max_rounds: 100 } }

tolerance: { share: 3%, mean: 10% }
