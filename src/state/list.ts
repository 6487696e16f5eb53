import type { Expr } from '../ir/program.js';

/** Items that can be reached directly, from place 0. */
export interface List {
  readonly size: Expr;
  at(place: Expr): Expr;
}
