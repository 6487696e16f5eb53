# When turns are drawn from a bag, how many tokens does a lone monster need to match a party?
title: Turns from a bag of tokens
rules: ./token-bag.rules

combatants:
  adventurer: { hp: 10, ac: 14, attack: +3, damage: 1d8 }
  manticore: { hp: 30, ac: 13, attack: +4, damage: 1d8 }

sides:
  party: { adventurer: 3 }
  monster: { manticore: 1 }

variants:
  one token ends the round: {}
  the bag is emptied: { options: { end_tokens: 0 } }

sweep:
  combatants.manticore.tokens: 1..8
