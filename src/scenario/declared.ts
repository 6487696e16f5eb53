import { type Mistakes, refuse } from '../base/diagnostics.js';
import type { Span } from '../base/source.js';
import { suggest } from '../base/suggest.js';
import type { RuleSet, Setting } from '../language/rule-set.js';
import { fold } from './names.js';
import { entriesOf, giveUp, leafOf, type TreeNode, valueAt } from './tree.js';
import { readAsAny } from './values.js';

export type SettingKind = 'stats' | 'options';

const MISPLACED: Record<SettingKind, string> = {
  stats: 'It is an option: put it under options.',
  options: 'It is a stat: give it to a combatant.',
};

/** The stats and options that any rule set of a scenario declares. */
export class Declared {
  private readonly byFold = { stats: new Map<string, Setting[]>(), options: new Map<string, Setting[]>() };

  /** If some rule set could not be loaded, they are not `complete`, and no name can be called unknown. */
  constructor(
    readonly ruleSets: readonly RuleSet[],
    readonly complete: boolean,
  ) {
    for (const kind of ['stats', 'options'] as const) {
      for (const setting of ruleSets.flatMap((ruleSet) => [...ruleSet[kind].values()])) {
        this.byFold[kind].set(fold(setting.name), [...(this.find(kind, setting.name) ?? []), setting]);
      }
    }
  }

  names(kind: SettingKind): string[] {
    return Array.from(this.byFold[kind].values(), ([first]) => first!.name);
  }

  find(kind: SettingKind, name: string): readonly Setting[] | undefined {
    return this.byFold[kind].get(fold(name));
  }

  need(kind: SettingKind, name: string, at: Span): readonly Setting[] {
    const found = this.find(kind, name);
    if (found) return found;
    if (!this.complete) giveUp();
    const misplaced = this.find(kind === 'stats' ? 'options' : 'stats', name);
    const known = [...this.names(kind), ...(kind === 'stats' ? ['like'] : [])];
    const owners = this.ruleSets.map((ruleSet) => ruleSet.name).join(' or ');
    const cause = `There is no ${kind.slice(0, -1)} called "${name}" in ${owners}.`;
    return refuse(cause, at, misplaced ? MISPLACED[kind] : suggest(name, known));
  }

  /** Checks every stat and option that a patch gives, whether or not any cell comes to use it. */
  check(patch: TreeNode, mistakes: Mistakes): void {
    const stats = entriesOf(valueAt(patch, 'combatants')).flatMap(({ value }) => entriesOf(value));
    const given = [
      ['stats', stats.filter(({ name }) => fold(name) !== 'like')],
      ['options', entriesOf(valueAt(patch, 'options'))],
    ] as const;
    for (const [kind, entries] of given) {
      for (const { name, at, value } of entries) {
        mistakes.attempt(() => {
          const settings = this.need(kind, name, at);
          if (value.kind !== 'null') readAsAny(leafOf(value), settings);
        });
      }
    }
  }
}
