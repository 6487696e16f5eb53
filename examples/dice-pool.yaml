# In a game of dice pools, is a pushed roll worth the Strength that it can cost?
title: Pushed rolls and a critical table
rules: ./dice-pool.rules

options:
  criticals:
    winded: { up_to: 26 }
    cracked ribs: { up_to: 43 }
    lost fingers: { up_to: 52, outcome: permanent }
    ruined knee: { up_to: 56, outcome: permanent }
    open artery: { up_to: 64, outcome: lethal }
    pierced heart: { up_to: 66, outcome: instant_death }

combatants:
  scavenger: { strength: 4, skill: 2, damage: 2, armor: 2 }
  raider: { strength: 3, skill: 1, damage: 2, armor: 1 }

sides:
  party: { scavenger: 2 }
  raiders: { raider: 3 }

variants:
  never push: {}
  push every miss: { combatants: { scavenger: { pushes: yes } } }
