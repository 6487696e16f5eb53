// The questions that can be asked of a fight.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { scalarOf } from '../edits/yaml-text.js';
import type { Askable, CellChoice } from '../engine/engine.js';
import type { ScenarioForm } from '../engine/form.js';
import { dialsOf } from '../model/dials.js';
import { addCheck, remove } from '../model/scenario-edits.js';
import { rangeAround } from '../model/stepping.js';
import { Asking, useAsking } from './asking.js';
import { CellPickers, settled } from './cell-pickers.js';
import { useSession } from './context.js';
import { Button, LabelledPicker, LabelledText } from './parts.js';

interface AskProps {
  readonly form: ScenarioForm;
  readonly askable: Askable;
}

/** The cell to ask about, which starts as the variant that is being edited. */
function useCell({ form, askable }: AskProps, free?: string): [CellChoice, JSX.Element] {
  const [wanted, setWanted] = useState<CellChoice>();
  const choice = settled(askable, wanted ?? { variant: form.variant }, free);
  return [choice, <CellPickers askable={askable} choice={choice} onChoose={setWanted} />];
}

function useMetric({ metrics }: Askable, label: string): [Askable['metrics'][number], JSX.Element] {
  const [wanted, setWanted] = useState<string>();
  const metric = metrics.find(({ name }) => (wanted ? name === wanted : name.endsWith('.wins'))) ?? metrics[0]!;
  const choices = metrics.map(({ name, label }) => [name, label] as const);
  return [metric, <LabelledPicker label={label} choices={choices} value={metric.name} onPick={setWanted} />];
}

/** What is typed for a share would make no sense for a mean, so each kind has its own. */
function useAmount({ isShare }: { isShare: boolean }): [string, (typed: string) => void] {
  const [share, mean] = [useState('50%'), useState('4')];
  return isShare ? share : mean;
}

/** A share that was typed as a bare 50 means 50%. */
const amountFor = ({ isShare }: { isShare: boolean }, typed: string): string =>
  isShare && Number(typed) >= 1 ? `${typed.trim()}%` : typed;

export function Tune(props: AskProps): JSX.Element {
  const { form, askable } = props;
  // Of a side that the sweep chooses, only the head count can be varied.
  const swept = form.sides.filter(({ isSwept }) => isSwept);
  const dials = [
    ...swept.map(({ name }) => ({ path: `sides.${name}.count`, label: `count (${name})`, range: '1..30' })),
    ...dialsOf(form).filter(
      ({ value: { keys } }) => keys[0] !== 'sides' || !swept.some(({ name }) => name === keys[1]),
    ),
  ];
  const [wanted, setWanted] = useState<{ path?: string; range?: string }>({});
  const dial = dials.find(({ path }) => path === wanted.path) ?? dials[0];
  const [wantsEach, setWantsEach] = useState<boolean>();
  const canEach = askable.sweep.some(({ path }) => path !== dial?.path);
  const isEach = canEach && (wantsEach ?? swept.length > 0);
  const [cell, pickers] = useCell(isEach ? { form, askable: { ...askable, sweep: [] } } : props, dial?.path);
  const [metric, metricPicker] = useMetric(askable, 'Until');
  const [target, setTarget] = useAmount(metric);
  if (!dial) return <p class="hint">This scenario has nothing to vary.</p>;
  const range =
    (wanted.path === dial.path ? wanted.range : undefined) ??
    ('range' in dial ? dial.range : rangeAround(dial.value.setting, dial.value.text));
  const question = { vary: `${dial.path}=${range}`, target: `${metric.name}=${amountFor(metric, target)}` };
  return (
    <Asking verb="Find it" inquiry={{ kind: isEach ? 'tune each' : 'tune', ...question, ...cell }}>
      {canEach && (
        <LabelledPicker
          label="In the sweep"
          choices={[
            ['one', 'one point'],
            ['each', 'every point'],
          ]}
          value={isEach ? 'each' : 'one'}
          onPick={(which) => setWantsEach(which === 'each')}
        />
      )}
      {pickers}
      <div class="together">
        <LabelledPicker
          label="Vary"
          choices={dials.map(({ path, label }) => [path, label])}
          value={dial.path}
          onPick={(path) => setWanted({ path })}
        />
        <LabelledText label="Over" value={range} onInput={(range) => setWanted({ path: dial.path, range })} />
      </div>
      <div class="together">
        {metricPicker}
        <LabelledText label="Is" value={target} onInput={setTarget} />
      </div>
    </Asking>
  );
}

export function Weigh(props: AskProps): JSX.Element {
  const [cell, pickers] = useCell(props);
  const [metric, metricPicker] = useMetric(props.askable, 'What moves');
  return (
    <Asking verb="Weigh them" inquiry={{ kind: 'weigh', metric: metric.name, ...cell }}>
      {pickers}
      {metricPicker}
    </Asking>
  );
}

export function Exact(props: AskProps): JSX.Element {
  const [cell, pickers] = useCell(props);
  return (
    <Asking verb="Solve it" inquiry={{ kind: 'exact', ...cell }}>
      {pickers}
    </Asking>
  );
}

export function Checks({ form, askable }: AskProps): JSX.Element {
  const [session, ask] = [useSession(), useAsking()];
  const [metric, metricPicker] = useMetric(askable, 'Figure');
  const [bound, setBound] = useState('above');
  const [amount, setAmount] = useAmount(metric);
  const check = {
    metric: metric.name,
    [bound]: scalarOf(amountFor(metric, amount)),
    ...(form.variant && { variant: form.variant }),
  };
  return (
    <>
      <ul class="intents">
        {form.checks.map((text, place) => (
          <li class="spread">
            {text}
            <Button
              icon="close"
              label={`Delete the check ${text}`}
              onClick={() => session.edit((text) => remove(text, ['checks', place]))}
            />
          </li>
        ))}
      </ul>
      <div class="fields">
        {metricPicker}
        <LabelledPicker label="Must be" choices={['above', 'below']} value={bound} onPick={setBound} />
        <LabelledText label="Bound" value={amount} onInput={setAmount} />
        <Button icon="plus" onClick={() => session.edit((text) => addCheck(text, check))}>
          Add the check
        </Button>
      </div>
      <Asking verb="Run the checks" inquiry={{ kind: 'check', update: false }}>
        <Button
          label="Later checks also fail if a figure drifts from today’s"
          onClick={() => ask({ kind: 'check', update: true })}
        >
          Record a baseline
        </Button>
      </Asking>
    </>
  );
}
