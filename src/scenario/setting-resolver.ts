import type { Mistakes } from '../base/diagnostics.js';
import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Span } from '../base/source.js';
import type { RuleSet, Setting, Value } from '../language/rule-set.js';
import type { SettingKind } from './declared.js';
import { Memo } from './memo.js';
import { fold, type Names } from './names.js';
import { giveUp, leafAt, type Stack, stackAt } from './tree.js';
import { readSetting } from './values.js';

export interface Settings {
  readonly values: ReadonlyMap<string, Value>;
  /** The required ones that were not given. `values` holds a stand-in for each. */
  readonly missing: readonly string[];
}

function standIn({ type, choices, lowest, highest }: Setting): Value {
  return type === 'choice' ? choices[0]! : type === 'flag' ? false : Math.min(highest, Math.max(lowest, 0));
}

/** Works out stats and options. Cells in which the same patches bear on a combatant share one result. */
export class SettingResolver {
  /** Every combatant that has been on a side, or that one who has is like. */
  readonly used = new Set<string>();
  private readonly results = new Memo<Settings>();
  private readonly values = new Memo<Value>();
  private readonly keys = new Memo<[string, Setting][]>();

  constructor(
    private readonly names: Names,
    private readonly mistakes: Mistakes,
  ) {}

  options(ruleSet: RuleSet, options: Stack): Settings {
    return this.settings(ruleSet, 'options', [options]);
  }

  /** `name` is as it was written `at` that place. */
  stats(ruleSet: RuleSet, combatants: Stack, name: string, at: Span): Settings {
    return this.settings(ruleSet, 'stats', this.lineage(combatants, name, at));
  }

  nameOf(typed: string, at: Span): string {
    return this.names.need(typed, 'combatant', at);
  }

  /** The combatant, then the one that it is `like`, and so on. */
  private lineage(combatants: Stack, name: string, at: Span): Stack[] {
    const line = new Map<string, Stack>();
    for (let next: { text: string; at: Span } | undefined = { text: name, at }; next; ) {
      const [key, known] = [fold(next.text), this.nameOf(next.text, next.at)];
      const stack = stackAt(combatants, key);
      if (stack.length === 0) refuse(`"${known}" has been deleted, or is only in another variant.`, next.at);
      if (stack[0]!.kind !== 'mapping') giveUp();
      if (line.has(known)) refuse(`"like" goes in a circle: ${[...line.keys(), known].join(' → ')}.`, next.at);
      if (line.size > LIMITS.nesting) refuse(`"like" leads through more than ${LIMITS.nesting} combatants.`, at);
      line.set(known, stack);
      this.used.add(known);
      next = leafAt(stack, 'like');
    }
    return [...line.values()];
  }

  /** The first of `stacks` that has a setting gives it. */
  private settings(ruleSet: RuleSet, kind: SettingKind, stacks: readonly Stack[]): Settings {
    const declared = ruleSet[kind];
    return this.results.get([declared, ...stacks.flatMap((stack) => [...stack, null])], () => {
      const keys = this.keys.get([declared], () => Array.from(declared.values(), (one) => [fold(one.name), one]));
      const values = new Map<string, Value>();
      const missing: string[] = [];
      for (const [key, setting] of keys) {
        const value = this.given(stacks, key, setting) ?? setting.default;
        if (value === undefined && setting.formula !== undefined) continue;
        if (value === undefined) missing.push(setting.name);
        values.set(setting.name, value ?? standIn(setting));
      }
      return { values, missing };
    });
  }

  private given(stacks: readonly Stack[], key: string, setting: Setting): Value | undefined {
    const stack = stacks.find((one) => stackAt(one, key).length > 0);
    if (!stack) return undefined;
    const read = (): Value => {
      const leaf = leafAt(stack, key)!;
      return this.values.get([setting, leaf], () => readSetting(leaf, setting));
    };
    return this.mistakes.attempt(read) ?? standIn(setting);
  }
}
