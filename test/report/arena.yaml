rules: hit-points
with: [./watch.rules]
fights: 250
combatants:
  fighter: { hp: 12, ac: 16, attack: +3, damage: 1d8+2 }
  thief: { hp: 8, ac: 13, attack: +2, damage: 1d6 }
  goblin: { hp: 1d6, ac: 12, damage: 1d6 }
  ogre: { hp: 4d8+1, ac: 14, attack: +4, damage: 1d10 }
measures:
  clean win: party.wins and party.any_dead == 0
  length of a win: rounds when party.wins
timeline: [hp]
sweep:
  sides.party: [thief, { fighter: 2, thief: 2 }]
  sides.foes: [goblin, ogre]
