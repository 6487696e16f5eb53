import type { Binary } from '../../backend/webassembly/instance.js';

/** It is plain data. */
export interface LanesProgram {
  readonly binary: Binary;
  readonly lanes: number;
  /** The place of each counter's column. The records' come first. */
  readonly columns: ReadonlyMap<number, number>;
  /** What each counter's column must be multiplied by. */
  readonly units: ReadonlyMap<number, number>;
  /** A program whose only counter is the fight's first coin. */
  readonly coin: Binary;
}

export interface LanesBlueprint {
  readonly tier: 'lanes';
  /** Undefined if lanes cannot run the family's fights, or not here. */
  readonly program: LanesProgram | undefined;
}
