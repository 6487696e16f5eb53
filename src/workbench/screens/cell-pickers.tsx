import type { JSX } from 'preact';
import type { Askable, CellChoice } from '../engine/engine.js';
import { LabelledPicker } from './parts.js';

const MOST_VALUES = 500;

/** The choice, with the first variant or value in place of any that the scenario lacks. `free` is a path to leave out. */
export function settled({ variants, sweep }: Askable, { variant, at }: CellChoice, free?: string): CellChoice {
  return {
    variant: variants.includes(variant!) ? variant : variants[0],
    at: sweep
      .filter(({ path }) => path !== free)
      .map(({ path, values }) => `${path}=${values.find((value) => at?.includes(`${path}=${value}`)) ?? values[0]}`),
  };
}

interface CellProps {
  readonly askable: Askable;
  /** One that has been `settled`. */
  readonly choice: CellChoice;
  readonly onChoose: (choice: CellChoice) => void;
}

/** Pickers for one variant at one point of the sweep. */
export function CellPickers({ askable: { variants, sweep }, choice, onChoose }: CellProps): JSX.Element {
  return (
    <>
      {variants.length > 1 && (
        <LabelledPicker
          label="Variant"
          choices={variants}
          value={choice.variant}
          onPick={(variant) => onChoose({ ...choice, variant })}
        />
      )}
      {sweep.map(({ path, label, values }) => {
        const held = choice.at!.find((one) => one.startsWith(`${path}=`));
        return (
          held && (
            <LabelledPicker
              label={label}
              choices={values.slice(0, MOST_VALUES).map((value) => [`${path}=${value}`, String(value)])}
              value={held}
              onPick={(other) => onChoose({ ...choice, at: choice.at!.map((one) => (one === held ? other : one)) })}
            />
          )
        );
      })}
    </>
  );
}
