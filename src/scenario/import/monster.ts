/** A monster on its way into a YAML bestiary. */
import { InputError } from '../../base/diagnostics.js';
import { type AttackLine, countOf, isAlike, signed, spellAttacks } from '../bestiary/attacks.js';

export interface ImportedMonster {
  readonly name: string;
  /** Where it starts in the file, from 1. */
  readonly line: number;
  readonly stats: Readonly<Record<string, string>>;
  /** What was not understood, left out or assumed, as sentences. */
  readonly doubts: readonly string[];
}

export class MonsterDraft {
  readonly stats: Record<string, string> = {};
  readonly doubts: string[] = [];

  /** Notes a refusal as a doubt. */
  attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.doubts.push(...error.diagnostics.map(({ cause }) => cause));
    }
  }

  /** Attacks that differ stay one line under `damage`, which rules with a list of attacks can read. */
  setAttacks({ attacks, guesses }: AttackLine): void {
    const { stats, doubts } = this;
    const [first] = attacks;
    doubts.push(...guesses);
    if (!first) return;
    if (attacks.every((attack) => isAlike(attack, first))) {
      if (first.toHit !== undefined) stats.attack = signed(first.toHit);
      if (countOf(attacks) !== 1) stats.attacks = String(countOf(attacks));
      stats.damage = first.damage!;
      return;
    }
    stats.damage = spellAttacks(attacks);
    doubts.push('Its attacks differ, so its scenario needs "with: named-attacks".');
  }

  finish(name: string, line: number): ImportedMonster {
    const lacking = ['hp', 'damage'].filter((stat) => this.stats[stat] === undefined);
    const doubts = [
      ...new Set(this.doubts),
      ...lacking.map((stat) => `No ${stat} was found. Give it some before it fights.`),
    ];
    return { name, line, stats: this.stats, doubts };
  }
}

/** Gives the line of each offset, from 1. They must come in order. */
export function lineCounter(text: string): (offset: number) => number {
  let [line, reached] = [1, 0];
  return (offset) => {
    line += text.slice(reached, offset).split(/\r\n?|\n/).length - 1;
    reached = Math.max(reached, offset);
    return line;
  };
}
