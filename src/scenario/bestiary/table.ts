import type { Diagnostic } from '../../base/diagnostics.js';
import type { Span } from '../../base/source.js';
import type { Leaf, TreeNode } from '../tree.js';

/** A row of a sheet, or an object of JSON or YAML. */
export interface BestiaryRow {
  readonly at: Span;
  /** Its key, where objects are listed by name. */
  readonly key?: Leaf;
  /** What is wrong with the row as a whole. */
  readonly problem?: Diagnostic | undefined;
  /** What stands under a folded heading, or at a path such as `actions.0.name`. */
  cell(heading: string): TreeNode | undefined;
}

/** A header and the rows under it, or a file's objects. */
export interface BestiaryTable {
  readonly isSheet: boolean;
  /** For objects, every key that any has. */
  readonly headings: readonly Leaf[];
  readonly rows: readonly BestiaryRow[];
}

/** How a header is told from other rows. */
export interface HeaderWords {
  /** Whether it is a stat's heading, that of the names, or one that `columns` names. */
  isKnown(heading: string): boolean;
  /** Also true of the usual headings of monster tables. */
  isUsual(heading: string): boolean;
  isName(heading: string): boolean;
}
