title: Six tweaks
rules: hit-points
exact: true
combatants:
  fighter: { hp: 12, ac: 16, attack: +3, damage: 1d8+2 }
  orc: { hp: 9, ac: 13, attack: +2, damage: 1d8 }
sides:
  party: { fighter: 1 }
  orcs: { orc: 1 }
variants:
  as written: {}
  hp: { combatants: { fighter: { hp: 13 } } }
  ac: { combatants: { fighter: { ac: 17 } } }
  plate: { combatants: { fighter: { ac: 22 }, orc: { ac: 23 } } }
  focus: { combatants: { fighter: { targeting: focus } } }
  medic: { combatants: { fighter: { medic: yes } } }
