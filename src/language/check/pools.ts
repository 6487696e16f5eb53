/** Pools that are held, joined or rerolled. Each pool's faces lie in the table of its type's origin. */
import type { Span } from '../../base/source.js';
import type { ExpressionOf } from '../syntax.js';
import { selection } from './groups.js';
import type { Scope } from './scope.js';
import type { Typed } from './typed.js';

export const poolAt = (origin: Span) => ({ kind: 'pool', origin }) as const;

/** A pool in the table of another origin. Other values are left as they are. */
export const copiedTo = (origin: Span, value: Typed): Typed =>
  value.type.kind === 'pool' ? { kind: 'pool copy', pool: value, type: poolAt(origin), at: value.at } : value;

export function reroll(scope: Scope, node: ExpressionOf<'reroll'>): Typed {
  const { at } = node;
  const [from] = selection(scope, node.from, () => undefined);
  scope.effect(at);
  scope.checker.usage.rerolls = true;
  if (from.group.kind === 'faces') return { kind: 'reroll', from, type: poolAt(at), at };
  return scope.mistake('Only the dice of a pool can be rerolled.', from.at, 'Roll one first: let faces = pool(3d6)');
}
