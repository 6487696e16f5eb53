/** A side's entry for one kind of combatant: a count, or `{ count, arrives, counted }`. */
import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { nearest } from '../base/suggest.js';
import { isWhole } from '../dice/arithmetic.js';
import type { Entrance } from '../fight/cell.js';
import { fold } from './names.js';
import { readAmount, readOrAdvise, readWhole } from './numbers.js';
import { entriesOf, type Leaf, leafAt, mappingOf, patchOf, type Stack, type TreeNode } from './tree.js';
import { readFlag } from './values.js';

/** A side with each plain count written as `{ count: N }`, so that a patch to one key keeps the others. */
export function inLonghand(side: TreeNode): TreeNode {
  if (side.kind !== 'mapping') return side;
  const entries = entriesOf(side).map((entry) =>
    entry.value.kind === 'leaf' ? { ...entry, value: patchOf(['count'], entry.value, entry.at) } : entry,
  );
  return { ...side, ...mappingOf(entries, side.at) };
}

function roundIn(leaf: Leaf): Entrance['arrives'] {
  const round = readAmount(leaf);
  if (typeof round === 'number') return readWhole(leaf, 'arrives', 0, LIMITS.rounds);
  const { text, notation, lowest, highest } = round;
  if (!isWhole(notation)) refuse(`${text} can roll part of a round.`, leaf.at, `Write ceil(${text}).`);
  if (lowest < 0) refuse(`${text} can roll a round before 0.`, leaf.at, `Write max(0, ${text}).`);
  if (highest > LIMITS.rounds)
    refuse(`${text} can roll a round that is too late.`, leaf.at, `Write min(100, ${text}).`);
  return round;
}

export function readArrives(leaf: Leaf): Entrance['arrives'] {
  const word = fold(leaf.text);
  if (word === 'called') return word;
  if (/^(?:\p{L}{3,}\b(?!\()|no$)/u.test(word)) {
    const mend = nearest(word, ['called'])
      ? 'Did you mean "called"?'
      : 'Give a round such as 3, dice such as 1d4, or called.';
    refuse(`arrives cannot be "${leaf.text}".`, leaf.at, mend);
  }
  return readOrAdvise(leaf, roundIn);
}

export const readCounted = (leaf: Leaf): boolean => readFlag(leaf, 'counted');

/** Undefined for those who are there from the start, and counted. */
export function entranceOf(stack: Stack, read: <T>(leaf: Leaf, reader: (leaf: Leaf) => T) => T): Entrance | undefined {
  const [when, whether] = [leafAt(stack, 'arrives'), leafAt(stack, 'counted')];
  const [arrives, counted] = [when ? read(when, readArrives) : 0, whether ? read(whether, readCounted) : true];
  return arrives === 0 && counted ? undefined : { arrives, counted };
}
