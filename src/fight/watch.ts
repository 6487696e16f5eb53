/** The ports through which a watched fight's state is read as it runs. */
import { min, plus } from '../ir/ops.js';
import type { Block, Program, Step, Table } from '../ir/program.js';
import { mapBlocks, mapBodies } from '../ir/walk.js';
import { type Field, keyOf } from '../language/definitions.js';
import type { Stage } from './stage.js';

/** Of each side. The state is read at every line, so a horde would take too long and too much memory. */
export const MOST_WATCHED = 100;

export const FATES = ['injured', 'maimed'] as const;

export const statePort = (of: Field | 'status' | (typeof FATES)[number]): string =>
  `state of ${typeof of === 'string' ? of : keyOf(of)}`;

/** For each seat, whether the port of a live stat holds its value. */
export const knownPort = (field: Field): string => `${statePort(field)} known`;

/** For each record of a kind, the number of its name. */
export const namesPort = (kind: string): string => `names of ${kind}`;

const exposed = (table: Table, port: string): Table => Object.assign(table, { port });

/** Whether the host may read the state at this step. */
const isSeen = ({ kind }: Step): boolean => kind === 'note' || kind === 'fail';

/** The steps that work out a live stat for everyone. There are none if that could add a line or end the fight. */
function refresh({ b, combatants, rules }: Stage, field: Field): Block {
  const [values, known] = [statePort(field), knownPort(field)].map((port) => exposed(combatants.seatTable(port), port));
  const call = b.func(`watch_${field.name}`, [], () =>
    b.for(0, 2, (side) => {
      const first = combatants.firstSeat(side);
      b.for(first, min(combatants.endSeat(side), plus(first, MOST_WATCHED)), (seat) => {
        b.store(known!, seat, 0);
        rules.readIfAble(field, seat, (value) => {
          b.store(values!, seat, value);
          b.store(known!, seat, 1);
        });
      });
    }),
  );
  const { steps } = b.capture(call);
  return b.reaches(steps, isSeen) ? [] : steps;
}

/** A stage's program, with its state in ports that are up to date wherever the host can look at them. */
export function watchedProgram(stage: Stage): Program {
  const { b, combatants, rules } = stage;
  for (const name of ['status', ...FATES] as const) exposed(combatants[name], statePort(name));
  const refreshing: Step[] = [];
  for (const [field, { table }] of rules.storage) {
    if (field.timing !== 'live') exposed(table, statePort(field));
    else if (field.owner === 'combatant') refreshing.push(...refresh(stage, field));
  }
  for (const kind of rules.definitions.records) exposed(rules.recordsOf(kind).names, namesPort(kind));
  const again = (): Step[] => refreshing.map((step) => ({ ...step }));
  const refreshed = (block: Block): Block =>
    block.flatMap((step) => (isSeen(step) ? [...again(), step] : mapBlocks(step, refreshed)));
  b.append(again());
  // A function must come after those that it calls, and any that is seen from outside now calls the last ones.
  const { main, functions } = b.program();
  const rank = (body: Block): number => Number(b.reaches(body, isSeen));
  const ordered = [...functions].sort(([, one], [, other]) => rank(one) - rank(other));
  return mapBodies({ main, functions: new Map(ordered) }, refreshed);
}
