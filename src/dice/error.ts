/** Dice that cannot be read, rolled or worked out. */
export class DiceError extends Error {
  override readonly name = 'DiceError';

  /** `offset` is where in the text the trouble starts: 0 if it lies in the whole. */
  constructor(
    override readonly cause: string,
    readonly mend?: string,
    readonly offset: number = 0,
    /** Whether the text is no notation at all, as against dice that could not be rolled. */
    readonly isSyntax: boolean = false,
  ) {
    super(mend === undefined ? cause : `${cause} ${mend}`);
  }
}
