import { toJavaScript } from '../backend/javascript/emit.js';
import type { Lowered } from '../backend/lower.js';
import { type Embedder, type Machine, ORDERS, type TableArray } from '../backend/machine.js';
import { type Binary, instantiate } from '../backend/webassembly/instance.js';
import type { Inputs } from '../fight/inputs.js';

/**
 * WebAssembly is missing under `--jitless`, reserves more addresses than `ulimit -v` on a cluster may allow, and has a
 * largest function. The fights are the same in JavaScript.
 */
export function machineFor(binary: Binary, lowered: () => Lowered): Machine {
  if (typeof WebAssembly === 'undefined') return toJavaScript(lowered());
  try {
    return instantiate(binary);
  } catch (error) {
    const isTooLarge = error instanceof WebAssembly.CompileError && /maximum|limit|too large/.test(error.message);
    if (!(error instanceof RangeError || isTooLarge)) throw error;
    return toJavaScript(lowered());
  }
}

const UNUSED = new Float64Array(0);

/** A machine, with the cell that is loaded into it. Cells take turns on one, even those of different runs. */
export class Engine {
  private inputs: Inputs | undefined;
  private cell = 0;
  /** The ports whose rows differ from cell to cell. */
  private varying: { readonly array: TableArray; readonly rows: readonly (readonly number[])[] }[] = [];
  private readonly orders: TableArray;

  constructor(private readonly machine: Machine) {
    this.orders = this.port('orders');
  }

  /** It is empty if the program never uses it. */
  port(name: string): TableArray {
    return this.machine.ports.get(name) ?? UNUSED;
  }

  hasRoomFor({ rows }: Inputs): boolean {
    return [...this.machine.ports].every(([name, { length }]) => (rows.get(name)?.[0]?.length ?? 0) <= length);
  }

  /** Makes ready for the cell at this place in its family. */
  load(inputs: Inputs, cell: number, keys: Int32Array): void {
    this.orders.set(keys, ORDERS.keys);
    if (inputs === this.inputs && cell === this.cell) return;
    if (inputs !== this.inputs) {
      this.varying = [];
      for (const [name, array] of this.machine.ports) {
        const rows = inputs.rows.get(name);
        if (rows?.length === 1) array.set(rows[0]!);
        else if (rows) this.varying.push({ array, rows });
      }
    }
    for (let place = 0; place < this.varying.length; place++) {
      this.varying[place]!.array.set(this.varying[place]!.rows[cell]!);
    }
    this.inputs = inputs;
    this.cell = cell;
  }

  /** Runs fights `from` up to `to`, a block at most. */
  run(from: number, to: number, embedder: Embedder): void {
    this.orders[ORDERS.from] = from;
    this.orders[ORDERS.to] = to;
    this.machine.run(embedder);
  }
}
