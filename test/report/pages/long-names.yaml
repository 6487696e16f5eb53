title: '<b>Ogre</b> & «Les Héros» 🐉 — the "very" long title of a fight in the Donaudampfschifffahrtsgesellschaftskapitän’s cellar </script>'
rules: less-lethal
fights: 1000
combatants:
  "<b>Ogre</b>": { hp: 19, ac: 13, attack: +4, damage: 1d10 }
  "Éanswith, Shieldmaiden of the Fens and Lady of Marrowick, Slayer of the Eel-king":
    { hp: 12, ac: 16, attack: +3, damage: 1d8+2 }
  "🧙‍♂️ Wizard": { hp: 5, ac: 11, attack: +0, damage: 1d4 }
  "Œil-de-Lynx": { hp: 8, ac: 13, attack: +2, damage: 1d6 }
  'Ser Wäldemar "the Bold" & Sons': { hp: 2d6+2, ac: 15, attack: +2, damage: 1d8 }
  "侍の戦士": { hp: 10, ac: 15, attack: +2, damage: 1d8 }
  "Kiếm sĩ Rồng Đỏ": { hp: 9, ac: 14, attack: +2, damage: 1d6 }
  "👹👹👹": { hp: 1d8, ac: 12, attack: +1, damage: 1d6 }
  "Donaudampfschifffahrtsgesellschaftskapitän": { hp: 8, ac: 12, attack: +1, damage: 1d6 }
  "<img src=x onerror=document.title='x'>": { hp: 6, ac: 12, attack: +1, damage: 1d6 }
  "Goblin archer of the Broken Fang tribe": { hp: 1d6, ac: 12, attack: +1, damage: 1d6 }
  "Шаман": { hp: 7, ac: 12, attack: +1, damage: 1d6 }
sides:
  "La Compagnie de l’Épée Flamboyante ⚔️ <i>(niveau 3)</i>":
    "Éanswith, Shieldmaiden of the Fens and Lady of Marrowick, Slayer of the Eel-king": 1
    "🧙‍♂️ Wizard": 1
    "Œil-de-Lynx": 1
    'Ser Wäldemar "the Bold" & Sons': 1
    "侍の戦士": 1
    "Kiếm sĩ Rồng Đỏ": 1
  "<b>Ogre</b> and his 👹 warband from beyond the Sleeping Mountains":
    "<b>Ogre</b>": 1
    "👹👹👹": 2
    "Donaudampfschifffahrtsgesellschaftskapitän": 1
    "<img src=x onerror=document.title='x'>": 1
    "Goblin archer of the Broken Fang tribe": 3
    "Шаман": 1
variants:
  "Règles telles qu’écrites (second printing, with the errata of March 2024 applied) 📖": {}
  "<b>Ogre</b> in plate & <u>shield</u> 🛡️": { combatants: { "<b>Ogre</b>": { ac: 18 } } }
  "WHAT IF EVERYONE USED PLAIN HIT POINTS INSTEAD OF WOUNDS, AS MY TABLE WANTS": { rules: hit-points }
sweep:
  "sides.<b>Ogre</b> and his 👹 warband from beyond the Sleeping Mountains.Goblin archer of the Broken Fang tribe": 0..8 by 2
  "combatants.Éanswith, Shieldmaiden of the Fens and Lady of Marrowick, Slayer of the Eel-king.hp": [6, 12, 18, 24]
