rules: ./house.rules
tolerance: { share: 2%, mean: 5% }
combatants:
  hero: { hero: true }
  rat: {}
  ghost: {}
sides:
  party: { hero: 1 }
  rats: { rat: 1, ghost: 0 }
variants:
  as played: {}
