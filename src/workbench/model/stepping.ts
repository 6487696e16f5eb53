import { type Direction, stepOf } from '../../analysis/steps.js';
import { unlessRefused } from '../../base/diagnostics.js';
import type { Setting, Value } from '../../language/rule-set.js';
import { typedLeaf } from '../../scenario/tree.js';
import { readSetting } from '../../scenario/values.js';

/** What a scenario would make of this text, if anything. */
export function valueTyped(setting: Setting, text: string): Value | undefined {
  return unlessRefused(() => readSetting(typedLeaf('', text), setting));
}

/** The text one step up or down, as `weigh` steps: a number by 1, and dice by a size. It stays if there is no step. */
export function stepped(setting: Setting, text: string, direction: Direction): string {
  const value = valueTyped(setting, text || '0');
  const next = value === undefined ? undefined : stepOf(setting, value, direction);
  if (next === undefined) return text || String(Math.max(0, setting.lowest));
  if (typeof next === 'boolean') return next ? 'yes' : 'no';
  return typeof next === 'number' && next >= 0 && text.startsWith('+') ? `+${next}` : String(next);
}

/** Some values round this one, as a sweep or `tune` takes them. */
export function rangeAround(setting: Setting, text: string): string {
  if (setting.type === 'flag') return 'no, yes';
  if (setting.type === 'choice') return setting.choices.join(', ');
  const value = valueTyped(setting, text);
  if (typeof value === 'number') {
    const [middle, reach] = [Math.round(value), Math.max(3, Math.round(Math.abs(value) / 3))];
    const lowest = Math.max(setting.lowest, middle - reach, middle > 0 ? 1 : -Infinity);
    return `${lowest}..${Math.min(setting.highest, middle + reach)}`;
  }
  const [below, above] = [stepped(setting, text, 'down'), stepped(setting, text, 'up')];
  return [...new Set([below, text, above, stepped(setting, above, 'up')])].join(', ');
}
