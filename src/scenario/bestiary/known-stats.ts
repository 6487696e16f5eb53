import { unlessRefused } from '../../base/diagnostics.js';
import type { RecordSetting, Setting } from '../../language/rule-set.js';
import type { Declared } from '../declared.js';
import { fold } from '../names.js';
import type { Leaf } from '../tree.js';
import { readAsAny } from '../values.js';
import { bareCell } from './shorthand.js';

/** A stat that is a list of records with dice for damage, and the fields that an attack fills. */
export interface AttackList {
  readonly name: string;
  readonly damage: string;
  readonly toHit: string | undefined;
  readonly times: string | undefined;
}

/** The stats that together give a combatant's attacks. */
export const ATTACK_STATS = ['damage', 'attack', 'attacks'];

/** A column of one of these is never a note, whatever it holds. */
export const CORE_STATS = ['hp', 'ac', ...ATTACK_STATS];

function attackListOf({ name, isList, fields }: RecordSetting): AttackList[] {
  const dice = [...fields.values()].filter(({ type }) => type === 'dice').map((field) => field.name);
  const damage = dice.includes('damage') ? 'damage' : dice.find((field) => /damage|dmg|harm/.test(field));
  const toHit = ['to_hit', 'attack', 'attack_bonus', 'bonus'].find((field) => fields.has(field));
  const times = ['times', 'attacks', 'count'].find((field) => fields.has(field));
  return isList && damage && !/spell/.test(name) ? [{ name, damage, toHit, times }] : [];
}

interface StatFacts {
  readonly settings: readonly Setting[];
  readonly isDeclared: boolean;
  /** Whether it holds records, or has numbered parts. */
  readonly isOfMany: boolean;
}

/** What a bestiary's columns can be for. Every name here is folded. */
export class KnownStats {
  readonly attackList: AttackList | undefined;
  /** Whether every rule set of the scenario has that list. */
  readonly allList: boolean;
  private readonly known = new Map<string, StatFacts>();

  constructor(readonly declared: Declared) {
    const holders = declared.ruleSets.flatMap((ruleSet) => [...ruleSet.holders.stats.values()]);
    const lists = holders.filter(({ name, used }) => used && declared.findHolders('stats', name)).flatMap(attackListOf);
    const list = lists.find(({ name }) => /attack/.test(name)) ?? lists[0];
    this.attackList = list;
    this.allList = declared.ruleSets.every((ruleSet) => list && ruleSet.holders.stats.has(list.name));
  }

  isDeclared(stat: string): boolean {
    return this.facts(stat).isDeclared;
  }

  takes(stat: string): boolean {
    return stat === 'like' || this.isDeclared(stat) || (!!this.attackList && ATTACK_STATS.includes(stat));
  }

  /** Whether it is one number, roll, flag or choice. */
  isSingle(stat: string): boolean {
    return this.facts(stat).settings.length > 0;
  }

  /** Whether a list or an object cannot be for it. */
  isOnlySingle(stat: string): boolean {
    return (this.isSingle(stat) || ATTACK_STATS.includes(stat)) && !this.facts(stat).isOfMany;
  }

  isIdle(stat: string): boolean {
    return this.isSingle(stat) && this.isOnlySingle(stat) && !this.isUsed(stat) && !CORE_STATS.includes(stat);
  }

  /** They are asked for at every cell, and folding a name is slow. */
  private facts(stat: string): StatFacts {
    const { declared, known } = this;
    if (!known.has(stat)) {
      const isOfMany = !!(declared.findHolders('stats', stat) ?? declared.findParts('stats', stat));
      known.set(stat, {
        settings: declared.find('stats', stat) ?? [],
        isDeclared: declared.takes('stats', stat),
        isOfMany,
      });
    }
    return known.get(stat)!;
  }

  isUsed(stat: string): boolean {
    return this.facts(stat).settings.some(({ used }) => used);
  }

  /** A bestiary may be older than such a stat, and have a column of that name for something else. */
  isNew(stat: string): boolean {
    return this.declared.find('stats', stat)?.every(({ isNew }) => isNew) ?? false;
  }

  required(): string[] {
    const isRequired = (name: string): boolean =>
      this.declared.find('stats', name)!.every((one) => one.default === undefined && one.formula === undefined);
    return this.declared.names('stats').filter(isRequired).map(fold);
  }

  /** Whether `ac` rises from 10 or so, as it does in the bundled rules. */
  get hasAscendingArmor(): boolean {
    return this.declared.find('stats', 'ac')?.some((one) => one.used && Number(one.default) >= 10) ?? false;
  }

  fits(cell: Leaf, stat: string): boolean {
    const settings = this.declared.find('stats', stat);
    const read = () => readAsAny(bareCell({ ...cell, inBestiary: true }, stat), settings!);
    return settings !== undefined && unlessRefused(read) !== undefined;
  }
}
