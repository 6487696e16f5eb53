# Four heroes are outnumbered by six bandits, under every bundled system. Each system gets the hero whom its own source
# describes, from shoot-out-cast.yaml, and keeps its own initiative. Nobody has a healer.
title: Four heroes and six bandits, under eleven systems
rules: hit-points
bestiary: shoot-out-cast.yaml
fights: 50,000

combatants:
  hero: { like: adventurer }
  foe: { like: bandit }

sides:
  party: { hero: 4 }
  bandits: { foe: 6 }

variants:
  hit-points: {}
  death-saves: { rules: death-saves }
  less-lethal: { rules: less-lethal }
  injury-scores: { rules: injury-scores, combatants: { hero: { like: first-level fighter } } }
  injury-saves: { rules: injury-saves, combatants: { hero: { like: first-level fighter } } }
  # HP reset after each blow, which is the likelier reading of the essay: see docs/findings.md.
  one-roll:
    rules: one-roll
    options: { hp_resets: yes }
    combatants: { hero: { like: six-HP fighter }, foe: { like: d6 bandit } }
  wound-levels: { rules: wound-levels, combatants: { hero: { like: playtest fighter } } }
  wound-points: { rules: wound-points, combatants: { hero: { like: playtest fighter } } }
  ablation: { rules: ablation, combatants: { hero: { like: ablation fighter } } }
  critical-damage: { rules: critical-damage, combatants: { hero: { like: new delver } } }
  # Here skill is the Fighting die, so there is no bonus to hit. Damage is a Strength die plus the weapon's die.
  shaken: { rules: shaken, combatants: { hero: { attack: 0, damage: 1d6!+1d8! }, foe: { damage: 1d6!+1d6! } } }

checks:
  # The fight is hard enough to tell the systems apart.
  - { metric: party.dead, between: [15%, 25%], variant: hit-points }
  # less-lethal spares both sides.
  - { metric: party.dead_or_maimed, below: 1%, variant: less-lethal }
  - { metric: bandits.dead, below: 1%, variant: less-lethal }
  # These kill fewer than hit points do, and maim many of those whom they spare.
  - { metric: party.dead, below: -4 points, variant: [injury-scores, injury-saves, ablation], against: hit-points }
  - metric: party.dead_or_maimed
    above: 8 points
    variant: [injury-scores, injury-saves, ablation]
    against: hit-points

tolerance: { share: 3%, mean: 10% }
