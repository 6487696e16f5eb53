// The designer's own numbers and questions: variables, measures, and what the report leads with and follows.
import type { JSX } from 'preact';
import { refuse } from '../../base/diagnostics.js';
import { Names } from '../../scenario/names.js';
import type { FormList, ScenarioForm } from '../engine/form.js';
import type { FormValue } from '../engine/form-reader.js';
import { changeNames } from '../model/entering.js';
import { withHpTimeline } from '../model/house-rules.js';
import { dismiss, enter, metricText } from '../model/scenario-edits.js';
import { useSession } from './context.js';
import { Button, NewName, Picker, type PickerChoice, pairOf } from './parts.js';
import { ValueControl } from './value-control.js';

interface NamedProps {
  readonly top: 'variables' | 'measures';
  readonly values: readonly FormValue[];
  /** What a new one starts as. */
  readonly first: string;
}

function NamedValues({ top, values, first }: NamedProps): JSX.Element {
  const session = useSession();
  const { variant } = session.form.value!;
  const noun = top.slice(0, -1);
  const add = (name: string) =>
    session.edit((text) => {
      if (new Names(values.map(({ keys }) => keys[1]!)).find(name))
        refuse(`There is a ${noun} called "${name}" already.`);
      return enter(text, variant, [top, name], first);
    });
  return (
    <>
      <div class={`values ${top}`}>
        {values.map((value) => (
          <div key={value.keys[1]}>
            <div class="term">{value.keys[1]}</div>
            <div class="removable">
              <ValueControl
                value={value}
                label={`${noun} ${value.keys[1]}`}
                kind={top === 'measures' ? 'formula' : 'needed'}
              />
              <Button
                icon="close"
                label={`Delete the ${noun} ${value.keys[1]}`}
                onClick={() => session.edit((text) => dismiss(text, variant, value.keys))}
              />
            </div>
          </div>
        ))}
      </div>
      <div class="adding">
        <NewName prompt={`A new ${noun}`} onAdd={add} />
      </div>
    </>
  );
}

interface ListProps {
  readonly label: string;
  readonly about: string;
  readonly list: FormList;
  readonly choices: readonly PickerChoice[];
}

/** A key that holds a list of names. */
export function NameList({ label, about, list: { key, variant, names }, choices }: ListProps): JSX.Element {
  const session = useSession();
  const pairs = choices.map(pairOf);
  const others = pairs.filter(([name]) => !new Names(names).find(name));
  const change = (how: (names: readonly string[]) => readonly string[]) =>
    session.edit((text) => changeNames(text, { key, variant, names }, how));
  return (
    <div class="names">
      <div class="spread">
        <div class="term">
          {label}
          <small>{about}</small>
        </div>
        {others.length > 0 && (
          <Picker
            prompt="+ Add"
            label={`Add to ${label}`}
            choices={others}
            onPick={(name) => change((now) => [...new Set([...now, name])])}
          />
        )}
      </div>
      {names.map((name) => (
        <span class="tag">
          {pairs.find(([known]) => known === name)?.[1] ?? name}
          <Button
            icon="close"
            label={`Take ${name} from ${label}`}
            onClick={() => change((now) => now.filter((other) => other !== name))}
          />
        </span>
      ))}
    </div>
  );
}

export function VariablesForm({ form }: { form: ScenarioForm }): JSX.Element {
  const name = form.variables[0]?.keys[1] ?? 'tier';
  return (
    <section>
      <h2>Variables</h2>
      <p class="hint">
        Your own numbers, to sweep or tune. A stat or a count can then be a formula, such as =6*{name} + 4.
      </p>
      <NamedValues top="variables" values={form.variables} first="1" />
    </section>
  );
}

export function QuestionForm({ form }: { form: ScenarioForm }): JSX.Element {
  const session = useSession();
  const metrics = session.live.figures.value?.metrics ?? [];
  const side = metrics.find(({ name }) => name.endsWith('.wins'))?.name.slice(0, -'.wins'.length) ?? 'party';
  const figure = (key: string): string => metricText(`${side}.${key}`);
  const { reported, stats } = form.ruleSet;
  const canReportHp = stats.includes('hp') && !reported.includes('hp');
  return (
    <section>
      <h2>Measures</h2>
      <p class="hint">Your own figures, as formulas over one fight, such as rounds when {figure('wins')}.</p>
      <NamedValues top="measures" values={form.measures} first={`${figure('wins')} and ${figure('any_dead')} == 0`} />
      <NameList
        label="show"
        about="The figures that the report leads with"
        list={form.show}
        choices={metrics.map(({ name, label }) => [name, label])}
      />
      <NameList
        label="timeline"
        about="Values that the rules report, charted round by round"
        list={form.timeline}
        choices={reported}
      />
      {canReportHp && (
        <Button
          look="link"
          onClick={() => session.guard(() => session.change(withHpTimeline(session.project.peek(), form)))}
        >
          Report hit points, and chart them
        </Button>
      )}
    </section>
  );
}
