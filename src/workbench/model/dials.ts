import { inWords } from '../../language/definitions.js';
import type { FormValue, ScenarioForm } from '../engine/form.js';

/** A value that a sweep or `tune` can vary. */
export interface Dial {
  readonly path: string;
  readonly label: string;
  readonly value: FormValue;
}

export function dialsOf({ sides, options, combatants }: ScenarioForm): Dial[] {
  const dial = (value: FormValue, label: string): Dial => ({ path: value.keys.join('.'), label, value });
  const named = ({ setting }: FormValue): string => inWords(setting.name);
  return [
    ...sides
      .toReversed()
      .flatMap(({ name, counts }) => counts.map((one) => dial(one, `${one.keys[2]} count (${name})`))),
    ...options.map((option) => dial(option, `option: ${named(option)}`)),
    ...combatants.flatMap(({ name, stats }) => stats.map((stat) => dial(stat, `${name}: ${named(stat)}`))),
  ].filter(({ value }) => !value.onlyAt);
}
