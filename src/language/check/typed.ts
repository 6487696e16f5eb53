/**
 * The typed tree. Every name in it has been resolved to its declaration, and every expression has a type. A mistake
 * leaves a node of its own, and the rest stands. It is plain data, so that it can cross threads.
 */
import type { Span } from '../../base/source.js';
import type { Dice, Operator, Roll } from '../../dice/notation.js';
import type { Field, Hook, Rule } from '../definitions.js';
import type { Comparison, Name, RowLabel } from '../syntax.js';
import type { Type } from './types.js';

/** A parameter, a `let`, or the item of a loop or a query. */
export interface Local extends Name {
  readonly changes: boolean;
}

/** What can be read and changed. A field of the fight has no `holder`. */
export type Place =
  | { readonly kind: 'local'; readonly local: Local }
  | { readonly kind: 'field'; readonly field: Field; readonly holder?: Typed; readonly key?: Typed }
  /** `armor[aim]`: whichever of `armor_head`, `armor_torso` and so on the key picks. */
  | {
      readonly kind: 'family';
      readonly members: ReadonlyMap<string, Field>;
      readonly holder?: Typed;
      readonly key: Typed;
    };

interface TypedOperands {
  readonly left: Typed;
  readonly right: Typed;
}

export type Form =
  | Place
  /** A number, a flag, or a choice by its number. */
  | { readonly kind: 'constant'; readonly value: number }
  /** Or `nothing`, in place of a record. */
  | { readonly kind: 'nobody' }
  /** In a default, the combatant, the side or the record that it is worked out for. */
  | { readonly kind: 'owner' }
  /** One of `PROPERTIES`. */
  | { readonly kind: 'property'; readonly name: string; readonly holder?: Typed }
  | { readonly kind: 'negate' | 'not'; readonly operand: Typed }
  | ({ readonly kind: 'arithmetic'; readonly operator: Operator | 'mod' } & TypedOperands)
  | ({ readonly kind: 'comparison'; readonly operator: Comparison } & TypedOperands)
  | ({ readonly kind: 'logic'; readonly operator: 'and' | 'or' } & TypedOperands)
  | { readonly kind: 'either'; readonly test: Typed; readonly yes: Typed; readonly no: Typed }
  /** Dice that are rolled on the spot, for their total or their faces. `written` is where they stand. */
  | { readonly kind: 'roll' | 'pool'; readonly roll: Roll<Typed>; readonly written: Span }
  | { readonly kind: 'face'; readonly pool: Typed; readonly rank: Typed }
  /** The same faces in the table of this node's type, where a change to the first cannot reach them. */
  | { readonly kind: 'pool copy'; readonly pool: Typed }
  | ({ readonly kind: 'join' } & TypedOperands)
  | { readonly kind: 'reroll'; readonly from: TypedSelection }
  /** The record at a place in a list, from 1. */
  | { readonly kind: 'item'; readonly list: Typed; readonly place: Typed }
  | { readonly kind: DeckAction; readonly deck: Typed }
  /** Where a choice stands among `names`. */
  | { readonly kind: 'rank'; readonly choice: Typed; readonly names: readonly string[] }
  /** A track's default for each key of its index. */
  | { readonly kind: 'each'; readonly values: readonly Typed[] }
  | { readonly kind: 'chance'; readonly odds: Typed; readonly size: Typed }
  | { readonly kind: 'held'; readonly dice: Dice }
  | { readonly kind: 'roll held'; readonly dice: Typed }
  | { readonly kind: 'call'; readonly instance: Instance; readonly args: readonly Typed[] }
  /** One of `BUILT_INS`. */
  | { readonly kind: 'built-in'; readonly name: string; readonly args: readonly Typed[] }
  | { readonly kind: 'query'; readonly name: QueryName; readonly from: TypedSelection; readonly by?: Typed }
  | { readonly kind: 'mistake'; readonly parts: readonly Typed[] };

/** An expression. */
export type Typed = Form & { readonly type: Type; readonly at: Span };

export type TypedOf<Kind extends Form['kind']> = Typed & { readonly kind: Kind };

export type DeckAction = 'draw' | 'shuffle' | 'left';

export type QueryName =
  | 'count'
  | 'any'
  | 'first'
  | 'random'
  | 'sum'
  | 'best'
  | 'worst'
  | 'random_best'
  | 'random_worst'
  | 'highest'
  | 'lowest';

export type GroupName = 'allies' | 'enemies' | 'members' | 'targets' | 'blows';

export type TypedGroup =
  | { readonly kind: GroupName; readonly of: Typed }
  | { readonly kind: 'everyone' }
  | { readonly kind: 'range'; readonly from: Typed; readonly to: Typed }
  | { readonly kind: 'choices'; readonly names: readonly string[] }
  | { readonly kind: 'records'; readonly list: Typed }
  /** `random 3 of …`. The filter belongs to `from`. */
  | { readonly kind: 'sample'; readonly size: Typed; readonly from: TypedSelection }
  /** A pool, or a mistake. */
  | { readonly kind: 'faces'; readonly pool: Typed };

export interface TypedSelection {
  readonly item: Local;
  readonly itemType: Type;
  readonly group: TypedGroup;
  readonly fighting: boolean;
  readonly waiting: boolean;
  readonly where?: Typed;
  /** That of the group. */
  readonly at: Span;
}

export type TypedTemplate = readonly (string | Typed)[];

export interface TypedRow {
  readonly labels: readonly RowLabel[];
  readonly body: TypedBody;
}

export type StatementForm =
  | { readonly kind: 'let'; readonly local: Local; readonly value: Typed }
  /** The target's type is what the value must fit. */
  | { readonly kind: 'assign'; readonly target: Typed; readonly operator: Operator | null; readonly value: Typed }
  | { readonly kind: 'if'; readonly test: Typed; readonly yes: TypedBody; readonly no: TypedBody }
  | { readonly kind: 'while'; readonly test: Typed; readonly body: TypedBody }
  | { readonly kind: 'repeat'; readonly times: Typed; readonly body: TypedBody }
  | { readonly kind: 'for'; readonly from: TypedSelection; readonly body: TypedBody }
  /** It is `exhaustive` if some row is sure to match. */
  | { readonly kind: 'table'; readonly value: Typed; readonly rows: readonly TypedRow[]; readonly exhaustive: boolean }
  | { readonly kind: 'stop' }
  | { readonly kind: 'return'; readonly value?: Typed }
  | { readonly kind: 'say'; readonly text: TypedTemplate }
  | { readonly kind: 'count'; readonly text: TypedTemplate }
  | { readonly kind: 'fail'; readonly text: string }
  | { readonly kind: 'do'; readonly action: Typed };

export type TypedStatement = StatementForm & { readonly at: Span };

export type TypedStatementOf<Kind extends StatementForm['kind']> = TypedStatement & { readonly kind: Kind };

export type TypedBody = readonly TypedStatement[];

/** Rules declare no types, so each is checked once for each set of argument types that it is called with. */
export interface Instance {
  readonly rule: Rule;
  readonly parameters: readonly { readonly local: Local; readonly type: Type }[];
  readonly body: TypedBody;
  readonly result: Type;
}

export interface TypedField {
  readonly type: Type;
  readonly initial: Typed | undefined;
}

/** A reported value, and where `report` names it. */
export interface ReportedField {
  readonly field: Field;
  readonly at: Span;
}

/** All that code generation needs of a rule set, beside its definitions. */
export interface TypedRules {
  readonly fields: ReadonlyMap<Field, TypedField>;
  readonly hooks: ReadonlyMap<Hook, Instance>;
  readonly reports: readonly ReportedField[];
  readonly stillInFight: Instance;
  /** Without it, the rules cannot be played under `chosen` initiative. */
  readonly nextActor: Instance | undefined;
  readonly readsActed: boolean;
  /** The dice that the rules themselves hold. */
  readonly dice: readonly Dice[];
  /** Whether any pool is rerolled, for which all must keep the size of each die. */
  readonly rerolls: boolean;
}
