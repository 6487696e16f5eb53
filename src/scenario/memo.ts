import { InputError } from '../base/diagnostics.js';
import { giveUp } from './tree.js';

/** Remembers a result by the identity of what it was made from. A mistake is thrown in full only once. */
export class Memo<Result> {
  private further: Map<unknown, Memo<Result>> | undefined;
  private result: (() => Result) | undefined;

  get(parts: readonly unknown[], make: () => Result): Result {
    let memo: Memo<Result> = this;
    for (const part of parts) {
      memo.further ??= new Map();
      if (!memo.further.has(part)) memo.further.set(part, new Memo());
      memo = memo.further.get(part)!;
    }
    if (memo.result) return memo.result();
    try {
      const result = make();
      memo.result = () => result;
      return result;
    } catch (error) {
      if (error instanceof InputError) memo.result = giveUp;
      throw error;
    }
  }
}
