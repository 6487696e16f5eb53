import type { Span } from '../../base/source.js';
import { areNumbers } from '../definitions.js';
import type { Scope } from './scope.js';
import type { DeckAction, Typed } from './typed.js';
import { choiceOf, NOTHING, NUMBER, type Type, UNKNOWN } from './types.js';

/** Each with what an editor says of it. */
export const DECK_ACTIONS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    draw: 'Takes a card from a deck, which is shuffled first if it is empty.',
    shuffle: 'Puts every card back in a deck.',
    left: 'How many cards are left in a deck.',
  } satisfies Record<DeckAction, string>),
);

export const cardType = (cards: readonly string[]): Type => (areNumbers(cards) ? NUMBER : choiceOf(cards));

export function deckAction(scope: Scope, kind: DeckAction, given: Typed, at: Span): Typed {
  const deck = scope.expect(given, 'deck');
  if (kind !== 'left') scope.effect(at);
  if (deck.type.kind !== 'deck') return { kind: 'mistake', parts: [deck], type: UNKNOWN, at };
  const { field } = deck.type;
  const { changed } = scope.checker.usage;
  if (kind !== 'left' && !changed.has(field)) changed.set(field, at);
  return { kind, deck, type: { draw: cardType(field.cards!), shuffle: NOTHING, left: NUMBER }[kind], at };
}
