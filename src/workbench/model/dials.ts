import { inWords } from '../../language/definitions.js';
import type { ScenarioForm } from '../engine/form.js';
import type { FormValue } from '../engine/form-reader.js';

/** A value that a sweep or `tune` can vary. */
export interface Dial {
  readonly path: string;
  readonly label: string;
  readonly value: FormValue;
}

/** Those of a value, or of all that is inside it. */
function dialsIn(value: FormValue, owner: string): Dial[] {
  const { keys, setting, parts, holding, onlyAt } = value;
  if (parts) return parts.flatMap((part) => dialsIn(part, owner));
  if (holding)
    return holding.records.flatMap(({ name, stats }) => stats.flatMap((stat) => dialsIn(stat, `${owner}’s ${name}`)));
  return onlyAt ? [] : [{ path: keys.join('.'), label: `${owner}: ${inWords(setting.name)}`, value }];
}

export function dialsOf({ variables, sides, options, combatants, catalog }: ScenarioForm): Dial[] {
  const squads = sides.toReversed().flatMap(({ name: side, squads }) => squads.map((squad) => ({ side, ...squad })));
  return [
    ...squads.flatMap(({ side, name, count }) =>
      dialsIn(count, '').map((dial) => ({ ...dial, label: `${name} count (${side})` })),
    ),
    ...variables.flatMap((variable) => dialsIn(variable, 'variable')),
    ...options.flatMap((option) => dialsIn(option, 'option')),
    ...combatants.flatMap(({ name, stats }) => stats.flatMap((stat) => dialsIn(stat, name))),
    ...catalog.flatMap(({ records }) =>
      records.flatMap(({ name, stats }) => stats.flatMap((stat) => dialsIn(stat, `every ${name}`))),
    ),
    ...squads.flatMap(({ side, name, entrance }) => dialsIn(entrance[0]!, `${name} (${side})`)),
  ];
}
