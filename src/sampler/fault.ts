import { type Diagnostic, InputError } from '../base/diagnostics.js';

/** The rules went wrong in one fight, which can be replayed to see how. `cell` is an index into the cells being run. */
export class FightFault extends InputError {
  constructor(
    diagnostics: readonly Diagnostic[],
    readonly cell: number,
    readonly fight: number,
  ) {
    super(diagnostics);
  }
}

/** A fight failed in a build that cannot say why, and must be run again in one that can. */
export class Bailout extends Error {
  constructor(readonly cell: number) {
    super();
  }
}
