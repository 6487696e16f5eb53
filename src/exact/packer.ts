import type { SolverStep } from '../ir/program.js';
import { DEAD } from '../state/combatants.js';
import { buriedIn, type PackedArray } from './memory.js';
import type { Slots } from './slots.js';
import type { StateLayout } from './state-layout.js';

/** Moves the state of a fight at one stop between the memory and a run of words. */
export interface Packer {
  /** The stop's place in the layout's. */
  readonly id: number;
  readonly length: number;
  /** Gives a hash of the words. */
  pack(words: Int32Array, at: number): number;
  unpack(words: Int32Array, at: number): void;
}

/** A state of up to this many words is written out word by word, since much of a solver's time goes there. */
const SHORT = 32;

/** Gives what wipes out the remains of the dead among these slots, so that it does not matter how they died. */
function burial({ memory, buried, fight }: StateLayout, slots: Slots): (() => void) | undefined {
  const seats: number[] = [];
  const remains = new Map<PackedArray, { row: PackedArray; width: number; mark: number }>();
  memory.each(slots, (holder, row, index) => {
    if ('op' in holder) return;
    if (holder === fight.combatants.status) seats.push(index);
    if (buried.has(holder)) remains.set(row, { row, width: buried.get(holder)!, mark: buriedIn(row) });
  });
  if (seats.length === 0 || remains.size === 0) return undefined;
  const status = memory.homes.get(fight.combatants.status)!.row;
  const graves = [...remains.values()];
  return () => {
    for (const seat of seats) {
      if (status[seat] !== DEAD) continue;
      for (const { row, width, mark } of graves) {
        for (let index = seat * width; index < (seat + 1) * width; index++) row[index] = mark;
      }
    }
  };
}

export function packerAt(layout: StateLayout, stop: SolverStep, slots: Slots): Packer {
  const id = layout.ids.get(stop)!;
  const words = layout.memory.wordsOf(slots);
  const eachWord = (write: (place: number | string, word: number | string, mask: number | string) => string): string =>
    words.length <= SHORT
      ? words.map(([word, mask], place) => write(place, word, mask)).join('\n')
      : `for (let i = 0; i < ${words.length}; i++) { ${write('i', 'places[2 * i]', 'places[2 * i + 1]')} }`;
  const packing = eachWord(
    (place, word, mask) =>
      `hash = Math.imul(hash ^ (words[at + ${place}] = memory[${word}] & ${mask}), 0x9e3779b1); hash ^= hash >>> 15;`,
  );
  // A die may be rolled in the middle of the rule that kills, which often goes on to read of its victim.
  const bury = stop.kind === 'die' ? undefined : burial(layout, slots);
  const source = `'use strict';
return {
id: ${id},
length: ${words.length},
pack(words, at) {
${bury ? 'bury();' : ''}
let hash = ${id};
${packing}
return hash;
},
unpack(words, at) {
${eachWord((place, word) => `memory[${word}] = words[at + ${place}];`)}
} };`;
  return new Function('memory', 'places', 'bury', source)(layout.memory.words, Int32Array.from(words.flat()), bury);
}
