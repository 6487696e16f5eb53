// A bestiary may be older than a stat that is marked `new`, and have a column of that name for something else.

import { Mistakes } from '../base/diagnostics.js';
import type { CsvTable } from './csv.js';
import type { Declared } from './declared.js';
import { Names } from './names.js';
import { entriesOf } from './tree.js';
import { readAsAny } from './values.js';

export const isNewStat = (declared: Declared, name: string): boolean =>
  declared.find('stats', name)?.every(({ isNew }) => isNew) ?? false;

/** The new stats to which some combatant gives a value that fits. An `area` column of place names is only a note. */
export function newStatsIn(read: (noted: Mistakes) => CsvTable[], declared: Declared): Names {
  if (!declared.names('stats').some((name) => isNewStat(declared, name))) return new Names([]);
  // Its mistakes are left to the reading that counts.
  const ignored = new Mistakes();
  const tables = ignored.attempt(() => read(ignored)) ?? [];
  const cells = tables.flatMap(({ combatants }) => combatants).flatMap(({ value }) => entriesOf(value));
  const fitting = cells.filter(({ name, value }) => {
    if (value.kind !== 'leaf' || !isNewStat(declared, name)) return false;
    const asStat = () => readAsAny({ ...value, inBestiary: true }, declared.find('stats', name)!);
    return new Mistakes().attempt(asStat) !== undefined;
  });
  return new Names(fitting.map(({ name }) => name));
}
