import { refuse } from '../base/diagnostics.js';
import type { Span } from '../base/source.js';
import { suggest } from '../base/suggest.js';

/** What is left of a name without its letter case, its kind of spaces and apostrophes, or its British spelling. */
export function fold(name: string): string {
  return name
    .normalize('NFC')
    .trim()
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[\s_]+|(?<=\p{L})\p{Pd}(?=\p{L})/gu, '_')
    .replaceAll('armour', 'armor')
    .replaceAll('defence', 'defense');
}

/** Names that can be found however they are typed. Of two that fold alike, the first is found. */
export class Names implements Iterable<string> {
  private readonly byFold = new Map<string, string>();

  constructor(names: Iterable<string>) {
    for (const name of names) {
      const folded = fold(name);
      if (!this.byFold.has(folded)) this.byFold.set(folded, name);
    }
  }

  find(typed: string): string | undefined {
    return this.byFold.get(fold(typed));
  }

  /** As `find`, but an unknown name is refused, with the nearest known one. `kind` is what it should name. */
  need(typed: string, kind: string, at?: Span): string {
    return this.find(typed) ?? refuse(`There is no ${kind} called "${typed}".`, at, suggest(typed, this));
  }

  [Symbol.iterator](): Iterator<string> {
    return this.byFold.values();
  }
}
