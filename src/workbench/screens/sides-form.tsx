import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Names } from '../../scenario/names.js';
import type { FormSide, ScenarioForm } from '../engine/form.js';
import type { FormSquad } from '../engine/form-reader.js';
import * as edits from '../model/scenario-edits.js';
import { useSession } from './context.js';
import { Button, NameBox, Picker } from './parts.js';
import { ValueControl } from './value-control.js';

function Squad({ side, squad: { name, count, entrance } }: { side: FormSide; squad: FormSquad }): JSX.Element {
  const session = useSession();
  const isGiven = entrance.some(({ origin }) => origin !== 'default');
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <div class="squad removable">
        <ValueControl value={count} kind="count" label={`${name} count in ${side.name}`} />
        <span>{name}</span>
        {!isGiven && (
          <Button icon="clock" label={`When ${name} arrives in ${side.name}`} onClick={() => setIsOpen(!isOpen)} />
        )}
        {side.squads.length > 1 && (
          <Button
            icon="close"
            label={`Take ${name} off ${side.name}`}
            onClick={() => session.edit((text) => edits.dismiss(text, session.form.peek()!.variant, count.keys))}
          />
        )}
      </div>
      {(isOpen || isGiven) && (
        <div class="entrance" onFocusIn={() => setIsOpen(true)}>
          {entrance.map((value) => (
            <div title={value.setting.description}>
              <small>{value.setting.name}</small>
              <ValueControl value={value} label={`${name} ${value.setting.name} in ${side.name}`} />
            </div>
          ))}
        </div>
      )}
    </>
  );
}

const NEWCOMER = '\n';

function SideCard({ form, side }: { form: ScenarioForm; side: FormSide }): JSX.Element {
  const session = useSession();
  const { variant, everyone } = form;
  const present = new Names(side.squads.map(({ name }) => name));
  const absent = everyone.filter((name) => !present.find(name));
  const join = (chosen: string) =>
    session.edit((before) => {
      const { text, name } = chosen === NEWCOMER ? edits.addCombatant(before, form) : { text: before, name: chosen };
      return edits.enter(text, variant, ['sides', side.name, name], '1');
    });
  return (
    <div class="side">
      <NameBox
        name={side.name}
        label={`Name of the side ${side.name}`}
        onRename={(to) => session.edit((text) => edits.rename(text, 'side', side.name, to))}
      />
      {side.isSwept ? (
        <p class="hint">The sweep chooses who is on this side.</p>
      ) : (
        <>
          {side.squads.map((squad) => (
            <Squad key={squad.name} side={side} squad={squad} />
          ))}
          <Picker
            prompt="+ Add"
            label={`Add to ${side.name}`}
            choices={[...absent, [NEWCOMER, 'A new combatant']]}
            onPick={join}
          />
        </>
      )}
    </div>
  );
}

export function SidesForm({ form }: { form: ScenarioForm }): JSX.Element {
  return (
    <section>
      <h2>Sides</h2>
      <div class="sides">
        {form.sides.map((side) => (
          <SideCard form={form} side={side} />
        ))}
      </div>
    </section>
  );
}
