# The heroes of shoot-out.yaml meet four bandits ten times over, a week apart. The dead are not replaced, and nobody
# gains a level. Ten fights against six would leave too few alive to compare.
title: Ten fights with bandits, under eleven systems
rules: hit-points
bestiary: shoot-out-cast.yaml
fights: 5,000
campaign: { encounters: 10, rest_days: 7 }

combatants:
  hero: { like: adventurer }
  foe: { like: bandit }

sides:
  party: { hero: 4 }
  bandits: { foe: 4 }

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
  # A fight that hit points win nearly every time still kills over half the party in ten.
  - { metric: campaign.survived, below: 50%, variant: hit-points }
  - { metric: campaign.survived, above: 80%, variant: [less-lethal, one-roll, wound-levels, shaken] }
  # Under these, few come through whole.
  - metric: party.dead_or_maimed
    above: 75%
    variant: [injury-scores, injury-saves, ablation]

tolerance: { share: 5%, mean: 15% }
