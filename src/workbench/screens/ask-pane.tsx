import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Askable, CellChoice, Inquiry } from '../engine/engine.js';
import type { ScenarioForm } from '../engine/form.js';
import { hasSameFiles } from '../keep/project.js';
import { dialsOf } from '../model/dials.js';
import { enterValue } from '../model/entering.js';
import { withFile } from '../model/history.js';
import { addCheck, remove, scalarOf } from '../model/scenario-edits.js';
import { rangeAround } from '../model/stepping.js';
import { CellPickers, settled } from './cell-pickers.js';
import { useSession } from './context.js';
import { download } from './dialogs.js';
import { Busy, Button, Chips, LabelledPicker, LabelledText, Troubles } from './parts.js';
import { ReportView } from './report-view.js';

const QUESTIONS = {
  tune: ['Tune', 'Find the setting that gives the result you want, as Goal Seek does.'],
  weigh: ['Weigh', 'Rank every stat and option by what one step of it does to a figure.'],
  exact: ['Exact odds', 'Work a small fight out from the chance of every roll, with no luck left in it.'],
  check: ['Checks', 'Say what you intend, and find out if it still holds.'],
  roll: ['A roll', 'The exact odds of dice such as 4d6kh3, of a test such as d20 + 5 >= 15, or of a whole attack.'],
} as const;

interface AskProps {
  readonly form: ScenarioForm;
  readonly askable: Askable;
}

function useAsking(): (inquiry: Inquiry) => Promise<void> {
  const session = useSession();
  return async (inquiry) => {
    const project = session.project.peek();
    const reply = await session.question.start(project, (engine, ticket) => engine.ask(ticket, project, inquiry));
    if (!reply?.file) return;
    const isCurrent = session.project.peek() === project;
    session.change(withFile(session.project.peek(), reply.file.path, reply.file.text));
    if (isCurrent) session.question.result.value = { value: reply, project: session.project.peek() };
  };
}

function Asking(props: { verb: string; inquiry: Inquiry; children?: ComponentChildren }): JSX.Element {
  const ask = useAsking();
  return (
    <form
      class="fields"
      onSubmit={(event) => {
        event.preventDefault();
        void ask(props.inquiry);
      }}
    >
      {props.children}
      <button type="submit" class="button strong">
        {props.verb}
      </button>
    </form>
  );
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

/** A share that was typed as a bare 50 means 50%. */
const amountFor = ({ isShare }: { isShare: boolean }, typed: string): string =>
  isShare && Number(typed) >= 1 ? `${typed.trim()}%` : typed;

function Tune(props: AskProps): JSX.Element {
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
  const [typed, setTyped] = useState<string>();
  if (!dial) return <p class="hint">This scenario has nothing to vary.</p>;
  const range = wanted.range ?? ('range' in dial ? dial.range : rangeAround(dial.value.setting, dial.value.text));
  const target = typed ?? (metric.isShare ? '50%' : '4');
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
      <LabelledPicker
        label="Vary"
        choices={dials.map(({ path, label }) => [path, label])}
        value={dial.path}
        onPick={(path) => setWanted({ path })}
      />
      <LabelledText label="Over" value={range} onInput={(range) => setWanted({ path: dial.path, range })} />
      {metricPicker}
      <LabelledText label="Is" value={target} onInput={setTyped} />
    </Asking>
  );
}

function Weigh(props: AskProps): JSX.Element {
  const [cell, pickers] = useCell(props);
  const [metric, metricPicker] = useMetric(props.askable, 'What moves');
  return (
    <Asking verb="Weigh them" inquiry={{ kind: 'weigh', metric: metric.name, ...cell }}>
      {pickers}
      {metricPicker}
    </Asking>
  );
}

function Exact(props: AskProps): JSX.Element {
  const [cell, pickers] = useCell(props);
  return (
    <Asking verb="Solve it" inquiry={{ kind: 'exact', ...cell }}>
      {pickers}
    </Asking>
  );
}

function Checks({ form, askable }: AskProps): JSX.Element {
  const [session, ask] = [useSession(), useAsking()];
  const [metric, metricPicker] = useMetric(askable, 'Figure');
  const [bound, setBound] = useState('above');
  const [amount, setAmount] = useState('50%');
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

const EXAMPLE_ATTACK = `Sword: let natural = d20
if natural == 20 then 4d6+4
else if natural + 7 >= 15 then 2d6+4
else 0`;

function RollOdds({ askable }: { askable: Askable | undefined }): JSX.Element {
  const session = useSession();
  const [rolls, setRolls] = useState<readonly string[]>(['4d6kh3']);
  const [wanted, setCell] = useState<CellChoice>();
  const [isInFight, setInFight] = useState(false);
  const fight = isInFight ? askable : undefined;
  const cell = fight && settled(fight, wanted ?? { variant: session.form.value?.variant });
  const typed = rolls.filter((roll) => roll.trim() !== '');
  const add = (roll: string): void => setRolls([...typed, roll]);
  const inquiry = { kind: 'roll', rolls: typed.length > 0 ? typed : [''], isInFight: Boolean(fight), ...cell } as const;
  return (
    <>
      <ul class="rolls">
        {rolls.map((roll, place) => (
          <li>
            <textarea
              aria-label={`Roll ${place + 1}`}
              rows={Math.max(roll.split('\n').length, Math.ceil(roll.length / 40))}
              spellcheck={false}
              autocapitalize="off"
              value={roll}
              onInput={({ currentTarget }) => setRolls(rolls.with(place, currentTarget.value))}
            />
            {rolls.length > 1 && (
              <Button
                icon="close"
                label={`Delete roll ${place + 1}`}
                onClick={() => setRolls(rolls.toSpliced(place, 1))}
              />
            )}
          </li>
        ))}
      </ul>
      <div class="fields">
        <Button icon="plus" onClick={() => setRolls([...rolls, ''])}>
          Another roll
        </Button>
        <Button icon="plus" onClick={() => add(EXAMPLE_ATTACK)}>
          An example attack
        </Button>
        {askable && (
          <Button
            icon="plus"
            onClick={() => {
              setInFight(true);
              add(`strike(${askable.opponents.join(', ')})`);
            }}
          >
            An attack from this fight
          </Button>
        )}
      </div>
      <Asking verb="Show the odds" inquiry={inquiry}>
        {askable && (
          <LabelledPicker
            label="Rolls may use"
            choices={[
              ['dice', 'Dice alone'],
              ['fight', 'This fight’s rules and combatants'],
            ]}
            value={fight ? 'fight' : 'dice'}
            onPick={(use) => setInFight(use === 'fight')}
          />
        )}
        {fight && <CellPickers askable={fight} choice={cell!} onChoose={setCell} />}
      </Asking>
    </>
  );
}

const FORMS = { tune: Tune, weigh: Weigh, exact: Exact, check: Checks };

function Replied({ isOfFiles }: { isOfFiles: boolean }): JSX.Element | null {
  const session = useSession();
  const { result, troubles, isBusy, progress } = session.question;
  if (isBusy.value) return <Busy progress={progress.value} onStop={() => session.question.stop()} />;
  if (!result.value) return <Troubles troubles={troubles.value} />;
  const { value, project } = result.value;
  const { found } = value;
  const isStale = isOfFiles && !hasSameFiles(project, session.project.value);
  const variant = session.form.value?.variants.find((name) => name === found?.variant);
  const dial =
    found && session.form.value && dialsOf(session.form.value).find(({ path }) => path === found.keys.join('.'));
  const apply = async ({ text: setting }: NonNullable<typeof found>): Promise<void> => {
    if (!(await session.edit((text) => enterValue(text, variant, dial!.value, setting)))) return;
    session.choose(variant);
    session.show('results');
  };
  return (
    <>
      {isStale && <p class="caution">The files have changed since this answer. Ask again.</p>}
      {value.csv && !isStale && <Button onClick={() => download('tuning.csv', value.csv!)}>Save as CSV</Button>}
      {found && dial && !isStale && (
        <Button onClick={() => apply(found)}>
          Set {found.keys.slice(-2).join('.')} to {found.text}
          {variant && ` in “${variant}”`}
        </Button>
      )}
      <div class={isStale ? 'stale' : undefined}>
        <ReportView html={value.html} />
      </div>
    </>
  );
}

export function AskPane(): JSX.Element {
  const session = useSession();
  const [kind, setKind] = useState<keyof typeof QUESTIONS>('tune');
  const [form, askable] = [session.form.value, session.live.figures.value];
  const Fields = kind === 'roll' ? undefined : FORMS[kind];
  return (
    <div class="scroller ask">
      <Chips
        label="Question"
        chips={Object.entries(QUESTIONS).map(([key, [name]]) => [key as typeof kind, name])}
        chosen={kind}
        onChoose={(other) => {
          setKind(other);
          session.question.clear();
        }}
      />
      <p class="hint">{QUESTIONS[kind][1]}</p>
      {!Fields ? (
        <RollOdds askable={askable} />
      ) : form && askable ? (
        <Fields form={form} askable={askable} />
      ) : (
        <p>The fight must run first.</p>
      )}
      <div class="reply" aria-live="polite">
        <Replied isOfFiles={kind !== 'roll'} />
      </div>
    </div>
  );
}
