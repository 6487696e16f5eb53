/** One term such as `4d6kh3`. The rules language computes its amounts; a scenario writes them out. */
export interface Roll<Amount> {
  readonly kind: 'roll';
  readonly count: Amount;
  /** 3 for a Fudge die, whose faces are −1, 0 and 1; 6 for a d66, which is two d6 read as tens and units. */
  readonly size: Amount;
  readonly die: 'plain' | 'fudge' | 'd66' | 'custom';
  /** Those of a custom die, lowest first. Its `size` is how many there are. */
  readonly faces?: readonly number[];
  /** A lower face counts as `least`, and a higher one as `most`. Plain dice that are rolled once only. */
  readonly least?: Amount;
  readonly most?: Amount;
  /** Faces up to `upTo` are rolled again, before any explosion. Plain dice only. */
  readonly reroll?: { readonly upTo: Amount; readonly once: boolean };
  /**
   * A highest face is rolled again. `!!` adds that to the same die, and `e` adds a die to the pool, which is rolled like
   * the others. `!` is `!!` where nothing is kept or counted, so that only the sum matters. Plain dice only.
   */
  readonly explodes: false | '!' | '!!' | 'e';
  /** The lowest face that explodes, if more than the highest do. */
  readonly explodesFrom?: Amount;
  readonly select?: { readonly action: 'keep' | 'drop'; readonly end: 'highest' | 'lowest'; readonly count: Amount };
  /** How many of the lowest are dropped too, where `select` drops the highest. */
  readonly alsoDropped?: Amount;
  /** The result is how many of the kept dice show this or more, in place of their sum. */
  readonly successAt?: Amount;
}

/** `changeKept` is for how many dice it keeps or drops. */
export function mapAmounts<A, B>(roll: Roll<A>, change: (amount: A) => B, changeKept = change): Roll<B> {
  const { die, faces, explodes, reroll, select, successAt, least, most, explodesFrom, alsoDropped } = roll;
  return {
    kind: 'roll',
    die,
    explodes,
    count: change(roll.count),
    size: change(roll.size),
    ...(reroll && { reroll: { once: reroll.once, upTo: change(reroll.upTo) } }),
    ...(select && { select: { ...select, count: changeKept(select.count) } }),
    ...(successAt !== undefined && { successAt: change(successAt) }),
    ...(least !== undefined && { least: change(least) }),
    ...(most !== undefined && { most: change(most) }),
    ...(explodesFrom !== undefined && { explodesFrom: change(explodesFrom) }),
    ...(alsoDropped !== undefined && { alsoDropped: changeKept(alsoDropped) }),
    ...(faces && { faces }),
  };
}

export type Operator = '+' | '-' | '*' | '/';

export type Notation =
  | { readonly kind: 'number'; readonly value: number }
  | Roll<Notation>
  | { readonly kind: 'chance'; readonly odds: Notation; readonly size: Notation }
  | { readonly kind: 'binary'; readonly operator: Operator; readonly left: Notation; readonly right: Notation }
  | { readonly kind: 'call'; readonly name: 'min' | 'max' | 'floor' | 'ceil'; readonly args: readonly Notation[] };

/** Notation that has been checked: it can always be rolled. */
export interface Dice {
  /** The standard spelling, the same however it was typed. */
  readonly text: string;
  readonly notation: Notation;
  readonly lowest: number;
  /** Infinity if explosions can raise it without end. */
  readonly highest: number;
}
