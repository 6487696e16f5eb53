/** Lanes have only whole numbers. A fraction that is on its way to being rounded or compared can be carried as one. */
import { Builder } from '../builder.js';
import { below, binary, choose, divide, floor, max, negate, plus, times } from '../ops.js';
import type { Block, Expr, Step, Variable } from '../program.js';
import { isFlag } from '../range.js';
import { type Analyzed, analyzed, type RangeAnalysis } from '../range-analysis.js';
import { mapBlocks, mapBodies, mapExprs, mapOperands } from '../walk.js';

/** Halves, quarters and so on down to this are exact in binary, and are short enough decimals to be tidy. */
const FINEST = 64;

interface Fraction {
  readonly top: Expr;
  readonly bottom: number;
}

const isBinary = ({ bottom }: Fraction): boolean => FINEST % bottom === 0;

class FractionScaler {
  private readonly b = new Builder<Step>();
  private readonly known = new Map<Variable, Fraction>();

  constructor(private readonly ranges: RangeAnalysis) {}

  block(block: Block): Block {
    const write = (): void => {
      for (const written of block) {
        const fraction = written.kind === 'set' && !written.variable.changes && this.fractionOf(written.value);
        if (fraction && fraction.bottom > 1)
          this.known.set(written.variable, { ...fraction, top: this.b.hold(fraction.top) });
        this.b.emit(mapBlocks(mapExprs(written, this.expr), (inner) => this.block(inner)));
      }
    };
    return this.b.capture(write).steps as Block;
  }

  private readonly expr = (expr: Expr): Expr => {
    if (typeof expr === 'number' || expr.op === 'within') return typeof expr === 'number' ? expr : this.bounded(expr);
    const scaled = expr.op === 'round' ? this.scaledUp(expr.a) : undefined;
    if (scaled !== undefined) return scaled;
    if (expr.op === 'floor' || expr.op === 'round') {
      const { top, bottom = 1 } = this.fractionOf(expr.a) ?? {};
      if (top === undefined || bottom === 1) return mapOperands(expr, this.expr);
      if (expr.op === 'floor') return floor(divide(top, bottom));
      const size = floor(divide(plus(max(top, negate(top)), Math.floor(bottom / 2)), bottom));
      return choose(below(top, 0), negate(size), size, 'select');
    }
    if (expr.op === '==' || expr.op === '<' || expr.op === '<=') {
      const [a, b] = [this.fractionOf(expr.a), this.fractionOf(expr.b)];
      if (a && b && a.bottom * b.bottom > 1) return binary(expr.op, ...this.overOneBottom(a, b).tops);
    }
    return mapOperands(expr, this.expr);
  };

  /** A fraction times a multiple of its denominator, as when a share is counted. */
  private scaledUp(expr: Expr): Expr | undefined {
    if (typeof expr === 'number' || expr.op !== '*' || typeof expr.b !== 'number') return undefined;
    const fraction = this.fractionOf(expr.a);
    return fraction && expr.b % fraction.bottom === 0 ? times(fraction.top, expr.b / fraction.bottom) : undefined;
  }

  private bounded(expr: Extract<Expr, { readonly c: Expr }>): Expr {
    const a = this.expr(expr.a);
    return typeof a === 'number' ? a : { ...expr, a };
  }

  private overOneBottom(a: Fraction, b: Fraction): { tops: [Expr, Expr]; bottom: number } {
    const bottom = a.bottom % b.bottom === 0 ? a.bottom : b.bottom % a.bottom === 0 ? b.bottom : a.bottom * b.bottom;
    return { tops: [times(a.top, bottom / a.bottom), times(b.top, bottom / b.bottom)], bottom };
  }

  private fractionOf(expr: Expr): Fraction | undefined {
    if (this.ranges.rangeOf(expr).whole) return { top: this.expr(expr), bottom: 1 };
    if (typeof expr === 'number') {
      const bottom = [2, 4, 8, 16, 32, FINEST].find((bottom) => Number.isInteger(expr * bottom));
      return bottom === undefined ? undefined : { top: expr * bottom, bottom };
    }
    if (expr.op === 'variable') return this.known.get(expr);
    if (expr.op === 'tidy') return this.fractionOf(expr.a);
    if (!('b' in expr)) return undefined;
    const [a, b] = [this.fractionOf(expr.a), this.fractionOf(expr.b)];
    if (!a || !b) return undefined;
    if (expr.op === '/' && a.bottom === 1 && b.bottom === 1 && typeof b.top === 'number' && b.top > 0 && b.top <= 100) {
      return { top: a.top, bottom: b.top };
    }
    if (expr.op === '-' && expr.a === 0) return { ...b, top: negate(b.top) };
    if (expr.op === '*' && isFlag(this.ranges.rangeOf(expr.a))) return { ...b, top: times(a.top, b.top) };
    if (!isBinary(a) || !isBinary(b)) return undefined;
    const product = { top: times(a.top, b.top), bottom: a.bottom * b.bottom };
    if (expr.op === '*') return isBinary(product) ? product : undefined;
    if (expr.op !== '+' && expr.op !== '-' && expr.op !== 'min' && expr.op !== 'max') return undefined;
    const { tops, bottom } = this.overOneBottom(a, b);
    return { top: binary(expr.op, ...tops), bottom };
  }
}

/** It is exact only while the numerators are small, as lanes keep them. The fractions are left as dead code. */
export function scaleFractions(program: Analyzed): Analyzed {
  const scaler = new FractionScaler(program.ranges);
  return analyzed(mapBodies(program, (body) => scaler.block(body)));
}
