/** The text of a file, and the path by which messages name it. */
export interface Source {
  readonly path: string;
  readonly text: string;
}

/** A stretch of a source, as offsets into its text. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

/** The text of a span, on one line. */
export const textOf = ({ source, start, end }: Span): string => source.text.slice(start, end).replace(/\s+/g, ' ');

/** Where sources come from: the disk, a shard that carries its own, or a browser. */
export interface Files {
  /**
   * Reads `path`, which is relative to the file that names it `at` that span, if one does.
   * Throws an `InputError` if it cannot. One file always comes back under one path.
   */
  read(path: string, at?: Span): Source;
  /** A bundled rules file, such as `hit-points` or `library/core`. */
  bundled(name: string): Source | undefined;
  /** A bundled file with its declarations, if it was parsed ahead of time. */
  parsed?(source: Source): object | undefined;
  /** The rule sets, or else the parts of the library. */
  bundledNames(folder?: '' | 'library/'): readonly string[];
}

/** What takes the place of a stretch of a text. In a list of changes, all offsets are those of the old text. */
export interface TextChange {
  readonly from: number;
  readonly to: number;
  readonly insert: string;
}

/** How the path of every bundled file starts. */
export const BUNDLED = 'woundlab:rules/';
