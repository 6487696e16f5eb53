/** The ports through which a watched fight's state is read as it runs. */
import type { Table } from '../ir/program.js';
import { type Field, keyOf } from '../language/definitions.js';
import type { Stage } from './stage.js';

export const FATES = ['injured', 'maimed'] as const;

export const statePort = (of: Field | 'status' | (typeof FATES)[number]): string =>
  `state of ${typeof of === 'string' ? of : keyOf(of)}`;

export const overriddenPort = (field: Field): string => `${statePort(field)} overridden`;

/** To be called once the program is written, and before any pass. */
export function exposeState({ combatants, rules }: Stage): void {
  const expose = (table: Table, port: string): Table => Object.assign(table, { port });
  for (const name of ['status', ...FATES] as const) expose(combatants[name], statePort(name));
  for (const [field, { table, overridden }] of rules.storage) {
    expose(table, statePort(field));
    if (overridden) expose(overridden, overriddenPort(field));
  }
}
