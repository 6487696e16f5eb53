import type { JSX } from 'preact';
import { unlessRefused } from '../../base/diagnostics.js';
import { Names } from '../../scenario/names.js';
import type { ScenarioForm } from '../engine/form.js';
import { dialsOf } from '../model/dials.js';
import * as edits from '../model/scenario-edits.js';
import { rangeAround } from '../model/stepping.js';
import { useSession } from './context.js';
import { Button, Picker, useDraft } from './parts.js';

function SweepRow({ path, text, label }: { path: string; text: string; label: string }): JSX.Element {
  const session = useSession();
  const [draft, setDraft] = useDraft();
  const type = (typed: string): void => {
    setDraft(typed);
    // Half-typed brackets are no mistake yet.
    const values = typed.trim() && unlessRefused(() => edits.sweepValues(typed));
    if (values !== undefined && values !== '')
      void session.edit((text) => edits.write(text, ['sweep', path], values), path);
  };
  return (
    <div>
      <div class="term">{label}</div>
      <div class="value removable">
        <input
          aria-label={`Values of ${label}`}
          spellcheck={false}
          value={draft ?? text}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onBlur={() => setDraft(undefined)}
        />
        <Button
          icon="close"
          label={`Stop sweeping ${label}`}
          onClick={() => session.edit((text) => edits.enter(text, undefined, ['sweep', path], ''))}
        />
      </div>
    </div>
  );
}

export function SweepForm({ form }: { form: ScenarioForm }): JSX.Element {
  const session = useSession();
  const dials = new Map(dialsOf(form).map((dial) => [dial.path, dial]));
  const unswept = [...dials.values()].filter(({ path }) => !form.sweep.some((axis) => axis.path === path));
  const sides = new Map(form.sides.map((side) => [`sides.${side.name}`, side]));
  const matchups = [...sides].filter(([, { isSwept }]) => !isSwept).toReversed();
  // The first side is the designer's own, so it goes through the scenario's combatants and not the bestiary's.
  const own = form.combatants.flatMap(({ name, isLocal }) => (isLocal ? name : []));
  const takesMonsters = (path: string): boolean =>
    form.hasBestiary && (sides.get(path) !== form.sides[0] || own.length === 0);
  const addSide = (path: string) => {
    const taken = new Names(
      form.sides.flatMap((side) => (side === sides.get(path) ? [] : side.squads.map(({ name }) => name))),
    );
    const values = takesMonsters(path) ? 'each monster' : own.filter((name) => !taken.find(name));
    return session.edit((text) => edits.write(text, ['sweep', path], values));
  };
  const add = (path: string) => {
    if (sides.has(path)) return addSide(path);
    const { setting, text: now } = dials.get(path)!.value;
    return session.edit((text) => edits.write(text, ['sweep', path], edits.sweepValues(rangeAround(setting, now))));
  };
  return (
    <section>
      <div class="spread">
        <h2>Sweep</h2>
        <Picker
          prompt="+ Sweep"
          label="Add to the sweep"
          choices={[
            ...matchups.map(
              ([path, { name }]) =>
                [path, `${name}: each ${takesMonsters(path) ? 'monster' : 'combatant'} in turn`] as const,
            ),
            ...unswept.map(({ path, label }) => [path, label] as const),
          ]}
          onPick={add}
        />
      </div>
      <div class="values">
        {form.sweep.map(({ path, text }) => (
          <SweepRow
            key={path}
            path={path}
            text={text}
            label={dials.get(path)?.label ?? sides.get(path)?.name ?? path}
          />
        ))}
      </div>
      <p class="hint">
        Chart a range of values, such as 1..6, or a list, such as 1d4, 1d6, 1d8. A side takes a list such as orc, 4
        goblin.
      </p>
    </section>
  );
}
