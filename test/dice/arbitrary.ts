import fc from 'fast-check';

const pick = fc.constantFrom;

/** Rolls small enough to go through one throw at a time. */
const smallRoll = fc.oneof(
  fc
    .tuple(
      pick('2', '3', '(1d2+1)'),
      pick('d3', 'd4', 'd(1d2+2)'),
      pick('', '', 'ro1', 'ro<=2', 'rr1', 'rr<=2'),
      pick('', '', 'kh1', 'kl1', 'kh2', 'dl1', 'dh1', 'kh0', 'dl2', 'kl(1d2)'),
      pick('', '', 'cs>=1', 'cs>=3', 'cs>=9'),
    )
    .map((parts) => parts.join('')),
  fc
    .tuple(
      pick('2', '3', '4'),
      pick('d4min2', 'd4max3', 'd5mi2ma4', 'd4min(1d2)', 'd{1,1,2,3}', 'd{5,-1,0}', 'd{7}', 'd4', 'd3ro=1'),
      pick('', 'k', 'kl2', 'dh1dl1', 'dl1dh0', 'dh(1d2-1)dl1'),
      pick('', '', ' cs>=3'),
    )
    .map((parts) => parts.join('')),
  pick('1d6', '3dF', '3dFkh2', '3dFcs>=0', '1d66', '2d66kl1', '0d6', '2-in-6', '0-in-6', '3', '0.5', '-2'),
);

export const smallDice = fc.letrec<{ dice: string }>((tie) => ({
  dice: fc.oneof(
    { maxDepth: 2 },
    smallRoll,
    fc.tuple(tie('dice'), pick('+', '-', '*'), tie('dice')).map(([a, operator, b]) => `(${a})${operator}(${b})`),
    fc.tuple(pick('min', 'max'), tie('dice'), tie('dice')).map(([name, a, b]) => `${name}(${a}, ${b})`),
    fc.tuple(pick('floor', 'ceil', ''), tie('dice'), pick('2', '(1d2)')).map(([name, a, b]) => `${name}((${a})/${b})`),
  ),
})).dice;
