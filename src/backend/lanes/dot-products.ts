import { load, plus, portTable, times } from '../../ir/ops.js';
import type { Expr, Table, Variable } from '../../ir/program.js';
import { INT32, span } from '../../ir/range.js';
import { analyzed } from '../../ir/range-analysis.js';
import { BLOCK } from '../machine.js';
import { binaryOf, MAIN } from '../webassembly/emit.js';
import { FunctionWriter } from '../webassembly/functions.js';
import type { Binary } from '../webassembly/instance.js';
import { Storage } from '../webassembly/storage.js';
import { I16, I32X4 } from './opcodes.js';
import { VectorWriter } from './vectors.js';

/** The rows that are multiplied at a time. */
export const ROWS_AT_ONCE = 32;

/**
 * Sums the products of pairs of 16-bit columns. The port `counts` has how many pairs and how many times
 * `ROWS_AT_ONCE` rows, `pairs` has two columns for each, and `products` is given four partial sums for each.
 */
export function dotProducts(columnCount: number, pairCount: number): Binary {
  const index = span(0, Math.max(columnCount, pairCount, BLOCK), true);
  const columns: Table = { ...portTable('columns', columnCount * BLOCK, span(-32_768, 32_767, true)), width: 2 };
  const [counts, pairs] = [portTable('counts', 2, index), portTable('pairs', 2 * pairCount, index)];
  const products = portTable('products', 4 * pairCount, INT32);
  const scalar = new FunctionWriter(new Storage(analyzed({ main: [], functions: new Map() }).ranges));
  const vectors = new VectorWriter(scalar);

  const writePair = (pair: Expr): void => {
    const sum = vectors.local(vectors.zero);
    const starts = [0, 1].map((place): Variable => {
      const variable: Variable = { op: 'variable', name: 'start', changes: false, range: span(0, 2 ** 28, true) };
      scalar.step({ kind: 'declare', variable });
      scalar.step({ kind: 'set', variable, value: times(load(pairs, plus(times(pair, 2), place)), BLOCK / 8) });
      return variable;
    });
    vectors.repeat(load(counts, 1), (pass) => {
      const rows = starts.map((start) => plus(start, times(pass, ROWS_AT_ONCE / 8)));
      const parts = Array.from({ length: ROWS_AT_ONCE / 8 }, (_, more) =>
        vectors.op(I16.dot, ...rows.map((row) => vectors.load(columns, row, more))),
      );
      sum.set([...parts, sum.get].reduce((a, b) => vectors.op(I32X4.add, a, b)));
    });
    vectors.store(products, pair, 0, sum.get);
  };
  return binaryOf(scalar.storage, [scalar.func(MAIN, () => vectors.repeat(load(counts, 0), writePair))]);
}
