import type { Span } from '../base/source.js';
import type { Operator, Roll } from '../dice/notation.js';

interface Node {
  readonly at: Span;
}

/** Always in lower case. */
export interface Name extends Node {
  readonly name: string;
}

export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';

export type Expression = Node &
  (
    | { readonly kind: 'number'; readonly value: number }
    | ({ readonly kind: 'name'; readonly name: string } & MayBeDice)
    | { readonly kind: 'member'; readonly of: Expression; readonly member: Name }
    | { readonly kind: 'index'; readonly of: Expression; readonly index: Expression }
    | Roll<Expression>
    | { readonly kind: 'chance'; readonly odds: Expression; readonly size: Expression }
    | { readonly kind: 'negate' | 'not'; readonly operand: Expression }
    | ({ readonly kind: 'arithmetic'; readonly operator: Operator | 'mod' } & Operands)
    | ({ readonly kind: 'comparison'; readonly operator: Comparison } & Operands & MayBeDice)
    | ({ readonly kind: 'logic'; readonly operator: 'and' | 'or' } & Operands)
    | { readonly kind: 'either'; readonly test: Expression; readonly yes: Expression; readonly no: Expression }
    | { readonly kind: 'call'; readonly callee: Name; readonly args: readonly Expression[] }
    | { readonly kind: 'query'; readonly callee: Name; readonly from: Selection; readonly by: Expression | null }
    | { readonly kind: 'reroll'; readonly from: Selection }
    /** Only as an argument. */
    | { readonly kind: 'text'; readonly text: Template }
    /** Only as the default of something indexed, or the cards of a deck. */
    | { readonly kind: 'each'; readonly entries: readonly KeyedValue[] }
  );

/** `d6e` is dice if nothing has that name, and `1d6!>=5` is dice where a comparison cannot stand. */
interface MayBeDice {
  readonly asDice?: Expression;
}

/** `head, torso: 2`, or with no labels an item of `[4, 3, 2]`. */
export interface KeyedValue {
  readonly labels: readonly RowLabel[] | null;
  readonly value: Expression;
}

interface Operands {
  readonly left: Expression;
  readonly right: Expression;
}

export type ExpressionOf<Kind> = Extract<Expression, { readonly kind: Kind }>;

/** `ally in fighting allies(self) where ally.medic`, or `n in 1..3`. */
export interface Selection {
  readonly item: Name;
  /** The 3 of `random 3 of targets(self)`. */
  readonly sample: Expression | null;
  readonly fighting: boolean;
  /** Whether it goes through those who have yet to arrive, and not those who have. */
  readonly waiting: boolean;
  readonly group: Expression;
  readonly upTo: Expression | null;
  readonly where: Expression | null;
}

export type Template = readonly (string | Expression)[];

export type RowLabel = Node &
  (
    | { readonly kind: 'numbers'; readonly lowest: number; readonly highest: number }
    | { readonly kind: 'choice'; readonly name: string }
    | { readonly kind: 'else' }
  );

export interface Row {
  readonly labels: readonly RowLabel[];
  readonly body: Body;
}

export type Statement = Node &
  (
    | { readonly kind: 'let'; readonly local: Name; readonly value: Expression }
    | {
        readonly kind: 'assign';
        readonly target: Expression;
        readonly operator: Operator | null;
        readonly value: Expression;
      }
    | { readonly kind: 'if'; readonly test: Expression; readonly yes: Body; readonly no: Body }
    | { readonly kind: 'while'; readonly test: Expression; readonly body: Body }
    | { readonly kind: 'repeat'; readonly times: Expression; readonly body: Body }
    | { readonly kind: 'for'; readonly from: Selection; readonly body: Body }
    | { readonly kind: 'table'; readonly value: Expression; readonly rows: readonly Row[] }
    | { readonly kind: 'stop' }
    | { readonly kind: 'return'; readonly value: Expression | null }
    /** It `isBare` if a name stands in place of the quotes. */
    | { readonly kind: 'say'; readonly text: Template; readonly isBare?: true }
    | { readonly kind: 'count'; readonly text: Template; readonly isBare?: true }
    | { readonly kind: 'fail'; readonly text: string }
    | { readonly kind: 'do'; readonly action: Expression }
  );

export type StatementOf<Kind> = Extract<Statement, { readonly kind: Kind }>;
export type Body = readonly Statement[];

export type Owner = 'combatant' | 'side' | 'fight';

/** `fades at turn_end`. The name is the moment's. */
export interface Expiry extends Name {
  readonly verb: 'fades' | 'resets';
}

/** One item of a `report`: a stat or a track, or `NAME = FORMULA`. */
export interface Reported extends Name {
  readonly formula: Expression | null;
}

export interface FieldDeclaration extends Name, Marked {
  readonly kind: 'field';
  readonly role: 'stat' | 'option' | 'track';
  readonly owner: Owner;
  readonly holdsDice: boolean;
  readonly lasting: boolean;
  readonly index: Name | RowLabel | null;
  /** The kind of record that it holds. The parser knows only lists, since one record is written as a set is. */
  readonly holds: (Name & { readonly isList: boolean }) | null;
  readonly choices: readonly Name[] | null;
  readonly bounds: { readonly lowest: number; readonly highest: number } | null;
  /** Whether scenarios must give it whole numbers. */
  readonly whole: boolean;
  /** Whether a stat's formula follows its inputs, or is worked out once whatever becomes of them. */
  readonly timing: 'live' | 'starting' | null;
  readonly initial: Expression | null;
  readonly description: string | null;
  readonly expiry: Expiry | null;
}

export interface RecordDeclaration extends Name {
  readonly kind: 'record';
  readonly fields: readonly FieldDeclaration[];
}

export interface DeckDeclaration extends Name, Marked {
  readonly kind: 'deck';
  readonly owner: Owner;
  readonly lasting: boolean;
  readonly set: Name | null;
  readonly cards: ExpressionOf<'each'> | null;
  readonly description: string | null;
}

export interface RuleDeclaration extends Name, Marked {
  readonly parameters: readonly Name[];
  readonly body: Body;
  /** The locals and arguments that its body changes. */
  readonly changed: readonly string[];
}

/** Some statements, and then the value whose odds are wanted, unless they `return` it. */
export interface Calculation extends Pick<RuleDeclaration, 'changed'> {
  readonly lines: Body;
  readonly result: Expression | null;
}

export type Remark = 'rules' | 'about' | 'source' | 'assume' | 'withdraw' | 'injured' | 'maimed';

/** `new` or `replace` before a declaration. See `hygiene.ts`. */
export interface Marked {
  readonly mark?: 'new' | 'replace' | undefined;
}

export type Declaration = Marked & UnmarkedDeclaration;

type UnmarkedDeclaration =
  | FieldDeclaration
  | RecordDeclaration
  | DeckDeclaration
  | (RuleDeclaration & { readonly kind: 'rule' })
  | (RuleDeclaration & { readonly kind: 'moment'; readonly owner: Owner; readonly also: boolean })
  | (Node & { readonly kind: 'remark'; readonly remark: Remark; readonly text: string })
  | (Name & { readonly kind: 'extends' | 'use'; readonly isPath: boolean })
  | (Name & { readonly kind: 'initiative'; readonly refusal: string | null })
  | (Name & { readonly kind: 'choices'; readonly choices: readonly Name[] })
  | { readonly kind: 'report'; readonly names: readonly Reported[] };
