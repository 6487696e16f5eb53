import type { LaneColumn } from '../../backend/lanes/columns.js';
import type { Binary } from '../../backend/webassembly/instance.js';

/** It is plain data. */
export interface LanesProgram {
  readonly binary: Binary;
  readonly lanes: number;
  /** A counter that is always 0 has none. */
  readonly columns: ReadonlyMap<number, LaneColumn>;
}

export interface LanesBlueprint {
  readonly tier: 'lanes';
  /** Undefined if lanes cannot run the family's fights, or not here. */
  readonly program: LanesProgram | undefined;
}
