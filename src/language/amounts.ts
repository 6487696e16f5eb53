/** Holds the numbers and dice of a rules file to the rule of `dice/marks.ts`, as a scenario's are. */

import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Span } from '../base/source.js';
import { type Context, commaIn, type Doubt, doubtIn } from '../dice/marks.js';
import { DiceError, mendOf, parseDice } from '../dice/parse.js';
import type { Declaration, Expression, FieldDeclaration, Row, Statement } from './syntax.js';

const RULE: Context = { place: 'rule' };

/** Whether it is made of nothing but numbers and dice, as a stat block's cell is. */
function isLiteral(node: Expression): boolean {
  if (node.kind === 'arithmetic') return node.operator !== 'mod' && isLiteral(node.right) && isLiteral(node.left);
  if (node.kind === 'negate') return isLiteral(node.operand);
  if (node.kind === 'call') return /^(min|max|floor|ceil)$/.test(node.callee.name) && node.args.every(isLiteral);
  return node.kind === 'number' || (node.kind === 'roll' && isLiteral(node.count) && isLiteral(node.size));
}

/** A default is read as a scenario's value is, unless spaces mark it as a formula. */
function checkDefault({ name, role }: FieldDeclaration, at: Span, text: string): void {
  const typed = text.slice(at.start, at.end);
  const context: Context = { place: / [-/]|[-/] /.test(typed) ? 'rule' : 'value', stat: role === 'track' ? '' : name };
  if (typed.length > LIMITS.diceText || !(doubtIn(typed, context) || name.endsWith('damage'))) return;
  try {
    parseDice(typed, context);
  } catch (error) {
    if (!(error instanceof DiceError)) throw error;
    refuse(error.cause, at, error.mend);
  }
}

/** `level/2d6` is more often half as many dice as levels than a division by 2d6. */
function checkDivisor({ left, right, at }: Extract<Expression, { kind: 'arithmetic' }>, text: string): void {
  const [, count, gap, die] = /^([2-9]|\d\d+)( *)(d.*)$/i.exec(text.slice(right.at.start, right.at.end)) ?? [];
  if (right.kind !== 'roll' || !count || (!gap && text.slice(left.at.end, right.at.start) !== '/')) return;
  const top = text.slice(left.at.start, left.at.end);
  const mend = `For that many dice, write (${top}/${count})${die}. To divide by the dice, write ${top}/(${count}${die}).`;
  refuse(`The slash could divide by ${count}, or by ${count}${die}.`, at, mend);
}

/** `text` is that of the file, with its comments blanked. */
export function checkAmounts(declarations: readonly (Declaration | Statement)[], text: string): void {
  const report = (doubt: Doubt | undefined, at: Span): void => {
    if (doubt) refuse(doubt.cause, at, mendOf(doubt.mends, RULE));
  };
  const checkText = (at: Span): void => {
    if (at.end - at.start <= LIMITS.diceText) report(doubtIn(text.slice(at.start, at.end), RULE), at);
  };
  const checkList = (items: readonly { readonly at: Span }[], canBeDecimal: boolean): void => {
    const gaps = items.slice(0, -1).map(({ at }) => text.indexOf(',', at.end));
    const doubt = commaIn(text, gaps, canBeDecimal);
    if (doubt) report(doubt, { ...items[0]!.at, start: doubt.offset, end: text.indexOf(',', doubt.offset) + 1 });
  };
  const visit = (part: object): void => {
    const node = part as Expression | (Row & { readonly kind?: undefined });
    if (node.kind === 'number' && node.at && /^00+$/.test(text.slice(node.at.start, node.at.end))) {
      refuse('Only in the row of a table is 00 the top of a die.', node.at, 'Write 100, or 0.');
    }
    if (node.kind === 'call') checkList(node.args, true);
    if ('labels' in node && node.labels) checkList(node.labels, false);
    else if ((node.kind === 'arithmetic' || node.kind === 'call') && isLiteral(node)) {
      checkText(node.at);
      return;
    }
    // The 1/2d6 of x * 1/2d6 is no branch of the tree.
    if (node.kind === 'arithmetic' && node.left.kind === 'arithmetic' && node.operator === '/') {
      const { right: top } = node.left;
      if (top.kind === 'number' && node.right.kind === 'roll') checkText({ ...node.at, start: top.at.start });
    }
    if (node.kind === 'arithmetic' && node.operator === '/') checkDivisor(node, text);
    for (const [key, inner] of Object.entries(part)) if (inner instanceof Object && key !== 'at') visit(inner);
  };
  for (const declaration of declarations) {
    for (const field of declaration.kind === 'record' ? declaration.fields : [declaration]) {
      if (field.kind !== 'field' || !field.initial) continue;
      const defaults =
        field.initial.kind === 'each' ? field.initial.entries.map(({ value }) => value) : [field.initial];
      for (const { at } of defaults.filter(isLiteral)) checkDefault(field, at, text);
    }
    visit(declaration);
  }
}
