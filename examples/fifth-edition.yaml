# Four fifth-level adventurers, with spells and reactions, meet monsters that have several attacks.
# A new spell is a line of the catalog, and a new monster is an entry under combatants.
# The figures follow the fifth-edition System Reference Document 5.1, by Wizards of the Coast (CC BY 4.0).
title: A fifth-edition party
rules: ./fifth-edition.rules

catalog:
  Second Wind: { effect: heals_self, amount: 1d10+5, uses: 1, quick: yes }
  Action Surge: { effect: attacks_again, uses: 1, quick: yes }
  Healing Word: { effect: raises_ally, slot: 1, amount: 1d4+4, upcast: 1d4, quick: yes }
  Bless: { effect: blesses, slot: 1, amount: 1d4, area: 3 }
  Sacred Flame: { amount: 2d8, damage_type: radiant, on_save: 0 }
  Fireball: { slot: 3, amount: 8d6, upcast: 1d6, damage_type: fire, area: 4 }
  Breath: { recharge: 5, area: 3 }
  # These two effects are reactions: one between each turn and the next.
  Shield: { effect: raises_ac, slot: 1, amount: 5 }
  Uncanny Dodge: { effect: halves_hit }

combatants:
  Bruna:
    {
      level: 5,
      hp: 44,
      ac: 18,
      initiative: 1,
      targeting: focus,
      saves: { dex: 1, con: 5 },
      attacks: 2,
      attack: 7,
      damage: 2d6ro<=2+4,
      damage_type: slashing,
      crit_on: 19,
      powers: [Second Wind, Action Surge],
    }
  Vex:
    {
      level: 5,
      hp: 33,
      ac: 16,
      initiative: 4,
      targeting: focus,
      saves: { dex: 7, con: 1 },
      attack: 7,
      damage: 1d8+4,
      damage_type: piercing,
      sneak_attack: 3d6,
      powers: [Uncanny Dodge],
    }
  Odo:
    {
      level: 5,
      hp: 38,
      ac: 18,
      targeting: focus,
      saves: { con: 2 },
      dc: 15,
      slots: [4, 3, 2],
      powers: [Healing Word, Bless, Sacred Flame],
    }
  Mira:
    {
      level: 5,
      hp: 32,
      ac: 15,
      initiative: 2,
      targeting: focus,
      saves: { dex: 2, con: 2 },
      attack: 7,
      damage: 2d10,
      damage_type: fire,
      dc: 15,
      slots: [4, 3, 2],
      powers: [Fireball, Shield],
    }

  Owlbear:
    hp: 59
    ac: 13
    initiative: 1
    attack: 7
    saves: { dex: 1, con: 3 }
    dies_at_zero: yes
    named_attacks:
      beak: { damage: 1d10+5, damage_type: piercing }
      claws: { damage: 2d8+5, damage_type: slashing }
  Young green dragon:
    hp: 136
    ac: 18
    initiative: 1
    attack: 7
    dc: 14
    saves: { dex: 4, con: 6 }
    takes: { poison: 0 }
    dies_at_zero: yes
    named_attacks:
      bite: { damage: 2d10+4, damage_type: piercing, rider: 2d6, rider_type: poison }
      claw: { damage: 2d6+4, damage_type: slashing, times: 2 }
    powers:
      Breath: { amount: 12d6, damage_type: poison, save: con }
  Young red dragon:
    hp: 178
    ac: 18
    attack: 10
    dc: 17
    saves: { dex: 4, con: 9 }
    takes: { fire: 0 }
    dies_at_zero: yes
    named_attacks:
      bite: { damage: 2d10+6, damage_type: piercing, rider: 1d6, rider_type: fire }
      claw: { damage: 2d6+6, damage_type: slashing, times: 2 }
    powers:
      Breath: { amount: 16d6, damage_type: fire }

sides:
  party: { Bruna: 1, Vex: 1, Odo: 1, Mira: 1 }
  monsters: { Owlbear: 1, Young green dragon: 0 }

variants:
  owlbear: {}
  three owlbears: { sides: { monsters: { Owlbear: 3 } } }
  dragon: { sides: { monsters: { Owlbear: 0, Young green dragon: 1 } } }
  both: { sides: { monsters: { Young green dragon: 1 } } }
