import type { Span } from '../base/source.js';
import type { FightBuilder } from '../ir/builder.js';
import { and } from '../ir/ops.js';
import type { Expr, NoteTemplate } from '../ir/program.js';

/** How a replay shows a value. A `roller` is a combatant who is named only outside its own turn. */
export type Format = 'number' | 'flag' | 'choice' | 'dice' | 'combatant' | 'roller' | 'side' | 'record';

export interface Shown {
  readonly format: Format;
  readonly value: Expr;
  /** For a `record`, its kind. The value is then the number of its name, or -1 for nothing. */
  readonly of?: string;
}

export const shown = (format: Format, value: Expr): Shown => ({ format, value });

/** Stands for the dice that have been rolled since the last line. */
export const FACES = { format: 'faces' } as const;

export type NotePart = string | Shown | typeof FACES;

/** A line of a replay, with gaps for its values. */
export interface Note extends NoteTemplate {
  /** A `heading` or a `pause` is told only if something happens beneath it. A `seat` says where a squad sits, and `seated` that all have their stats. */
  readonly kind:
    | 'encounter'
    | 'heading'
    | 'pause'
    | 'turn'
    | 'roll'
    | 'say'
    | 'change'
    | 'event'
    | 'outcome'
    | 'seat'
    | 'seated';
  readonly parts: readonly (string | { readonly format: Format | 'faces'; readonly of?: string })[];
  /** The rules that make it, if the fight is watched. */
  readonly at?: Span;
}

/** Writes the notes from which a fight is narrated. */
export class Story {
  private at: Span | undefined;

  /** `isTold` is 0 in a program that never narrates, which then gets no notes at all. */
  constructor(
    private readonly b: FightBuilder,
    readonly isTold: Expr,
    readonly isWatched = false,
  ) {}

  /** The notes that `write` makes come from the rules at this place. */
  from<T>(at: Span, write: () => T): T {
    const outer = this.at;
    if (this.isWatched) this.at = at;
    const result = write();
    this.at = outer;
    return result;
  }

  note(kind: Note['kind'], ...parts: readonly NotePart[]): void {
    this.noteIf(1, kind, ...parts);
  }

  noteIf(test: Expr, kind: Note['kind'], ...parts: readonly NotePart[]): void {
    this.b.if(and(this.isTold, test), () => {
      const note: Note = {
        kind,
        parts: parts.map((part) =>
          typeof part === 'string' ? part : { format: part.format, ...('of' in part && { of: part.of }) },
        ),
        ...(this.at && { at: this.at }),
      };
      const args = parts.flatMap((part) => (typeof part === 'object' && 'value' in part ? [part.value] : []));
      this.b.emit({ kind: 'note', note, args });
    });
  }
}
