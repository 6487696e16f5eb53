/** Formulas such as `=19 - AC` and `=(tier)d6 + 2`: arithmetic on numbers, dice and named values. */
import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { suggest } from '../base/suggest.js';
import { commaInCall } from '../dice/marks.js';
import type { Dice } from '../dice/notation.js';
import { calculateDice, DiceError } from '../dice/parse.js';
import { partOf } from './numbers.js';
import type { Leaf } from './tree.js';

type FormulaPart =
  | { readonly kind: 'notation'; readonly text: string }
  | { readonly kind: 'name'; readonly name: Leaf; readonly isSubtracted: boolean }
  | { readonly kind: 'call'; readonly name: string; readonly args: readonly (readonly FormulaPart[])[] };

export interface Formula {
  readonly leaf: Leaf;
  /** Every name that it reads, as typed. */
  readonly names: readonly Leaf[];
  readonly parts: readonly FormulaPart[];
}

/** A function that reads its arguments as they were typed, such as `hit_dice`. */
export interface TextFunction {
  readonly mostArguments: number;
  apply(args: readonly Leaf[]): Leaf;
}

export interface FormulaScope {
  /** Undefined for a blank, which makes the whole formula blank. */
  lookUp(name: Leaf): Leaf | undefined;
  /** The value as a number or dice, in their standard spelling. `isSubtracted` if a minus sign stands before its name. */
  amountOf(value: Leaf, isSubtracted: boolean): string;
  readonly functions?: ReadonlyMap<string, TextFunction>;
}

const ARITHMETIC = ['min', 'max', 'floor', 'ceil', 'round'];
const TOKEN =
  /`[^`]*`|\[[^\]]*\]|\d*d\{[^}]*\}\w*|[-+*/(),;−×÷]|[^-+*/(),;−×÷`[\s](?:[^-+*/(),;−×÷`[]*[^-+*/(),;−×÷`[\s])?|\S/gi;
const NOTATION = /^([-+*/(),−×÷]|[\d.]+(e\d+)?|\d*d([\d%{][^ ]*|f)?)$/i;

export const isNotation = (text: string): boolean => NOTATION.test(text);

export const isFormula = ({ text }: Leaf): boolean => text.startsWith('=');

/** A formula's marks are all arithmetic, but for the comma of `min(50, 1,000)` and the slash of `level/2d6`. */
function checkMarks(leaf: Leaf, tokens: readonly Leaf[]): void {
  const comma = commaInCall(leaf.text);
  if (comma) refuse(comma.cause, leaf.at, comma.mends.join(' '));
  for (const [place, { text, at }] of tokens.entries()) {
    const [, count, die] = /^([2-9]|\d\d+) ?(d[\d%].*)$/i.exec(text) ?? [];
    if (!count || !/^[/÷]$/.test(tokens[place - 1]?.text ?? '')) continue;
    const mend = `For that many dice, write (floor(…/${count}))${die}. For a part of one die, write 1${die}/${count}. To divide by the dice, put them in brackets.`;
    refuse(`The slash could divide by ${count}, or by ${count}${die}.`, at, mend);
  }
}

/** `functions` are those beyond min, max, floor, ceil and round. A name with marks in it goes in backticks. */
export function parseFormula(leaf: Leaf, functions: ReadonlyMap<string, TextFunction> = new Map()): Formula {
  if (leaf.text.length > LIMITS.diceText) refuse(`A formula has at most ${LIMITS.diceText} characters.`, leaf.at);
  const tokens = Array.from(leaf.text.slice(1).matchAll(TOKEN), ({ 0: text, index }) =>
    partOf(leaf, index + 1, index + 1 + text.length),
  );
  checkMarks(leaf, tokens);
  const names: Leaf[] = [];
  let next = 0;

  const call = (token: Leaf): FormulaPart => {
    const [name, known] = [token.text.toLowerCase(), [...ARITHMETIC, ...functions.keys()]];
    if (!known.includes(name)) {
      const mend = `${suggest(name, known) ?? ''} A name with brackets in it goes in \`backticks\`.`;
      refuse(`There is no function called "${token.text}".`, token.at, mend.trim());
    }
    const args: FormulaPart[][] = [];
    while (tokens[next++]?.text !== ')') {
      if (next > tokens.length) refuse('A bracket is never closed.', leaf.at, 'Add ")".');
      args.push(sequence(true));
    }
    const most = functions.get(name)?.mostArguments ?? (name === 'round' ? 1 : Infinity);
    if (args.length > most) refuse(`${name} takes at most ${most} in its brackets.`, token.at);
    return { kind: 'call', name, args };
  };

  const sequence = (isArgument: boolean): FormulaPart[] => {
    const parts: FormulaPart[] = [];
    for (let depth = 0; next < tokens.length; ) {
      const token = tokens[next]!;
      if (isArgument && depth === 0 && /^[),;]$/.test(token.text)) break;
      depth += Number(token.text === '(') - Number(token.text === ')');
      next++;
      if (isNotation(token.text)) parts.push({ kind: 'notation', text: token.text });
      else if (tokens[next]?.text === '(') parts.push(call(token));
      else {
        const name = { ...token, text: token.text.replace(/^[`[](.*)[`\]]$/, '$1').trim() };
        names.push(name);
        parts.push({ kind: 'name', name, isSubtracted: /^[-−]$/.test(tokens[next - 2]?.text ?? '') });
      }
    }
    return parts.length > 0 ? parts : refuse('A value is missing from this formula.', leaf.at);
  };

  const formula = { leaf, parts: sequence(false), names };
  calculate(
    formula,
    notationOf(
      formula.parts,
      () => '1d1',
      (amount) => `floor(${amount})`,
    )!,
    true,
  );
  return formula;
}

/** `spell` gives a name or a function of text as an amount. */
function notationOf(
  parts: readonly FormulaPart[],
  spell: (part: FormulaPart) => string | undefined,
  round: (amount: string) => string,
): string | undefined {
  const pieces = parts.map((part) => {
    if (part.kind === 'notation') return part.text;
    const isArithmetic = part.kind === 'call' && ARITHMETIC.includes(part.name);
    const inner = isArithmetic ? part.args.map((arg) => notationOf(arg, spell, round)) : [spell(part)];
    if (inner.includes(undefined)) return undefined;
    if (!isArithmetic) return `(${inner})`;
    return part.name === 'round' ? `(${round(inner.join())})` : `(${part.name}(${inner.join(', ')}))`;
  });
  return pieces.includes(undefined) ? undefined : pieces.join('');
}

function calculate({ leaf }: Formula, notation: string, isTrial = false): Dice | undefined {
  try {
    return calculateDice(notation);
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    if (!error.isSyntax)
      return isTrial ? undefined : refuse(`${leaf.text} cannot be worked out. ${error.cause}`, leaf.at);
    return refuse('This formula cannot be read.', leaf.at, 'Write one such as =19 - AC, =2*(level + 1) or =(level)d8.');
  }
}

/** Halves go away from zero, as in the rules and in a spreadsheet. Dice have only `floor` and `ceil` to say so. */
function rounded(formula: Formula, amount: string): string {
  const { lowest, highest } = calculate(formula, amount)!;
  if (lowest > -0.5) return `floor(${amount}+0.5)`;
  if (highest < 0.5) return `ceil(${amount}-0.5)`;
  return refuse('round cannot take dice that roll both below and above 0.', formula.leaf.at, 'Use floor or ceil.');
}

/** What a formula comes to. A lone name, or a lone function of text, gives its value as it stands. */
export function evaluate(formula: Formula, scope: FormulaScope): Leaf | undefined {
  const isText = (part: FormulaPart): boolean =>
    part.kind === 'name' || (part.kind === 'call' && !ARITHMETIC.includes(part.name));
  const resultOf = (parts: readonly FormulaPart[]): Leaf | undefined => {
    const [only] = parts;
    if (parts.length === 1 && only?.kind === 'name') return scope.lookUp(only.name);
    if (parts.length === 1 && only?.kind === 'call' && isText(only)) {
      const args = only.args.map(resultOf);
      return args.every((arg) => arg !== undefined) ? scope.functions!.get(only.name)!.apply(args) : undefined;
    }
    let at = formula.leaf.at;
    const spell = (part: FormulaPart): string | undefined => {
      const value = resultOf([part]);
      if (value?.inBestiary) at = value.at;
      return value && scope.amountOf(value, part.kind === 'name' && part.isSubtracted);
    };
    const notation = notationOf(parts, spell, (amount) => rounded(formula, amount));
    if (notation === undefined) return undefined;
    return { kind: 'leaf', text: calculate({ ...formula, leaf: { ...formula.leaf, at } }, notation)!.text, at };
  };
  return resultOf(formula.parts);
}
