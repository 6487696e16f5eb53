import type { Source } from '../base/source.js';
import type { Calculation, Declaration, Expression } from './syntax.js';

export type Expectation =
  | { readonly type: 'literal'; readonly text: string }
  | { readonly type: 'other'; readonly description: string }
  | { readonly type: 'class' | 'any' | 'end' };

declare class GrammarError extends Error {
  /** Null where the grammar has a message of its own. */
  readonly expected: readonly Expectation[] | null;
  readonly location: { readonly start: { readonly offset: number }; readonly end: { readonly offset: number } };
}

export { GrammarError as SyntaxError };

export function parse(text: string, options: { source: Source }): Declaration[];
export function parse(text: string, options: { source: Source; startRule: 'Calculation' }): Calculation;
export function parse(
  text: string,
  options: { source: Source; startRule: 'Measure' },
): { value: Expression; when: Expression | undefined };
