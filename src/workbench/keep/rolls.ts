// The rolls under Ask belong to no project. They are the tab's own, and outlast a reload.
import { signal } from '@preact/signals';

const KEY = 'woundlab-rolls';

interface Rolls {
  readonly texts: readonly string[];
  /** Whether they may use the fight's rules and combatants. */
  readonly isInFight: boolean;
}

// Storage that is full or blocked is left for the project's next save to report.

function stored(): Rolls | null {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? 'null');
  } catch {
    return null;
  }
}

export const keptRolls = signal<Rolls>(stored() ?? { texts: ['4d6kh3'], isInFight: false });

export function keepRolls(change: Partial<Rolls>): void {
  keptRolls.value = { ...keptRolls.peek(), ...change };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(keptRolls.peek()));
  } catch {}
}
