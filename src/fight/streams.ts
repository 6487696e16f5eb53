/** Each stream of dice is named by when and for whom it is rolled. */
import type { Expr } from '../ir/program.js';
import { MOMENTS } from '../language/definitions.js';
import type { Owner } from '../language/syntax.js';

/** Every occasion on which dice are rolled, each with streams of its own. New ones go last, or every result changes. */
const OCCASIONS = ['counts', 'stats', 'initiative', 'ties', ...MOMENTS, 'next_actor', 'arrivals'] as const;
export type Occasion = (typeof OCCASIONS)[number];

const OWNERS: readonly Owner[] = ['fight', 'side', 'combatant'];

type StreamName = Readonly<Partial<Record<'encounter' | 'round' | 'side' | 'member' | 'group', Expr>>>;

export function streamKeys(occasion: Occasion, owner: Owner, name: StreamName): Expr[] {
  const { encounter = 1, round = 0, side = 0, member = 0, group = 0 } = name;
  return [encounter, round, OCCASIONS.indexOf(occasion) * OWNERS.length + OWNERS.indexOf(owner), side, member, group];
}

/** That of the coin that is tossed before the first round, for the side that goes first. */
export const FIRST_COIN: readonly Expr[] = streamKeys('initiative', 'fight', {});
