# The commenter on "Abolishing Hit Points" expects thirty villagers to bring down a knight, and about six of them to die of it.
# The comment gives the knight no level, so this tries several.
title: Thirty villagers and a knight
rules: injury-saves
fights: 10,000

combatants:
  # Plate is +7 and a shield +1.
  knight: { level: 5, ac: 18 }
  villager: { level: 0.5 }

sides:
  castle: { knight: 1 }
  village: { villager: 30 }

variants:
  # The comment's own limit on how many can surround one person.
  eight at a time: {}
  all at once: { options: { max_attackers: 30 } }

sweep:
  combatants.knight.level: [1, 3, 5, 7]

checks:
  # About right at third level, where 6 to 9 of the 30 die.
  - { metric: village.wins, above: 90%, at: { combatants.knight.level: [1, 3] } }
  - { metric: village.dead, between: [20%, 30%], variant: eight at a time, at: { combatants.knight.level: 3 } }
  # Two levels on, eight at a time cannot even scratch him.
  - { metric: castle.unhurt, above: 99.5%, variant: eight at a time, at: { combatants.knight.level: [5, 7] } }
  - { metric: village.wins, above: 50%, variant: all at once }

tolerance: { share: 3%, mean: 10% }
