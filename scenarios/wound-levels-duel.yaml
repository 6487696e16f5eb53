# The first fight of "Wound Level Combat Playtest": its fighter against one goblin with a shield.
# The author expects that hit points would have gone much the same way.
title: The playtest's duel
rules: wound-levels
fights: 100,000

combatants:
  # Only the "hit points" variant reads hp.
  fighter: { defense: 14, bypass: 19, dr: 3, con: +3, attack: +1, damage: 1d6+3, ap: 1, slight_levels: 1, hp: 12 }
  goblin: { defense: 13, bypass: 18, dr: 3, attack: +2, damage: 1d6-1, ap: 1, slight_levels: 0, hp: 4 }

sides:
  party: { fighter: 1 }
  goblins: { goblin: 1 }

# The fighter strikes first.
initiative: listed

variants:
  as played: {}
  hit points: { rules: wound-points }

checks:
  # The fighter nearly always wins, either way.
  - { metric: party.wins, above: 90% }

tolerance: { share: 2%, mean: 5% }
