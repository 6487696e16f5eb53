title: Mixed
rules: less-lethal
combatants:
  fighter: { hp: 12, ac: 16, attack: +3, damage: 1d8+2 }
  orc: { hp: 9, ac: 13, attack: +2, damage: 1d8 }
  ogre: { hp: 29, ac: 13, attack: +5, damage: 2d8 }
sides:
  party: { fighter: 4 }
  orcs: { orc: 2 }
campaign: { encounters: [{ orc: 1 }, { orc: 2 }, { orc: 1d4+1 }, { ogre: 1 }, { ogre: 1, orc: 3 }], rest_days: 2 }
variants:
  rising: {}
  ten patrols: { campaign: { encounters: 10 } }
  one fight: { campaign: null }
