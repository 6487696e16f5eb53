rules: ./omen.rules
combatants:
  a: { skill: 3 }
  b: { skill: 2 }
sides:
  us: { a: 1 }
  them: { b: 1 }
measures:
  length of a win: rounds when us.wins
  quick if won: rounds == 1 when us.wins
  omened length: rounds when events.Omen > 0
  omened win: us.wins when events.Omen > 0
  omened pace: 1 / rounds when events.Omen > 0
variants:
  even: {}
  keen: { combatants: { a: { skill: 4 } } }
