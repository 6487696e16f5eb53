/**
 * A deck keeps, for each kind of card, how many are left of that kind and those before it. A draw is one die over all
 * that are left, so no order is ever stored, and the solver meets each set of cards once.
 */
import { LIMITS } from '../../base/limits.js';
import { atMost, below, floor, load, lookUp, max, min, minus, not, plus, within } from '../../ir/ops.js';
import type { Expr } from '../../ir/program.js';
import { shown } from '../../state/story.js';
import { cardType } from '../check/decks.js';
import type { DeckAction, TypedOf } from '../check/typed.js';
import { areNumbers, type Field, inWords, nameForCard } from '../definitions.js';
import { numberOf } from './choices.js';
import { noteRoll } from './dice.js';
import type { Frame, Generator } from './frame.js';
import { holderWords, shownAs, slotOf } from './places.js';

/** Puts every card in a holder's deck. */
export function fillDeck(generator: Generator, deck: Field, holder: Expr): void {
  const { b } = generator.state;
  const isOwn = deck.owner === 'combatant';
  let total: Expr = 0;
  for (const [place, card] of deck.cards!.entries()) {
    const counts = generator.storageOf(
      generator.fieldNamed(isOwn ? 'combatant' : 'fight', nameForCard(deck.name, card)),
    );
    // A formula is not held to the bounds that a scenario is.
    const count = max(0, min(LIMITS.cards, floor(load(counts.table, isOwn ? holder : 0))));
    total = b.hold(plus(total, within(count, 0, LIMITS.cards)), 'cards');
    b.store(generator.storageOf(deck).table, slotOf(deck, holder, place), total);
  }
}

const cardsLeft = ({ generator }: Frame, deck: Field, holder: Expr): Expr =>
  load(generator.storageOf(deck).table, slotOf(deck, holder, deck.cards!.length - 1));

function shuffle(frame: Frame, deck: Field, holder: Expr): void {
  frame.state.story.note('change', ...holderWords(frame, deck, holder), `${inWords(deck.name)} is shuffled`);
  frame.generator.start(deck, holder);
}

function draw(frame: Frame, deck: Field, holder: Expr, { at }: TypedOf<DeckAction>): Expr {
  const { b } = frame;
  const { table } = frame.generator.storageOf(deck);
  const cards = deck.cards!;
  const most = cards.length * LIMITS.cards;
  b.if(below(cardsLeft(frame, deck, holder), 1), () => {
    shuffle(frame, deck, holder);
    const fault = {
      at,
      cause: () => `The deck "${deck.name}" has no cards at all.`,
      mend: 'Give it some in the scenario.',
    };
    frame.require(below(0, cardsLeft(frame, deck, holder)), fault);
  });
  const size = b.hold(within(cardsLeft(frame, deck, holder), 1, most), 'size');
  const face = b.die(size);
  const kind = b.variable('kind', 0);
  b.for(0, cards.length, (place) => {
    const upTo = b.hold(load(table, slotOf(deck, holder, place)), 'up_to');
    const isReached = b.hold(atMost(face, upTo), 'is_reached');
    b.store(table, slotOf(deck, holder, place), within(minus(upTo, isReached), 0, most));
    b.tick(kind, not(isReached), cards.length - 1);
  });
  const values = cards.map((card) => (areNumbers(cards) ? Number(card) : numberOf(frame, card)));
  const card = b.hold(lookUp(values, kind), 'card');
  noteRoll(frame, [`${inWords(deck.name)}, one of `, shown('number', size)], shownAs(cardType(cards), card));
  return card;
}

export function deckAction(frame: Frame, node: TypedOf<DeckAction>): Expr {
  const { field } = node.deck.type as { field: Field };
  const holder = frame.b.hold(frame.value(node.deck), 'holder');
  if (node.kind === 'left') return cardsLeft(frame, field, holder);
  if (node.kind === 'draw') return draw(frame, field, holder, node);
  shuffle(frame, field, holder);
  return 0;
}
