import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { hasSameFiles } from '../keep/project.js';
import { dialsOf } from '../model/dials.js';
import { enterValue } from '../model/entering.js';
import { Checks, Exact, Tune, Weigh } from './ask-forms.js';
import { useSession } from './context.js';
import { download } from './dialogs.js';
import { Busy, Button, Chips, Troubles } from './parts.js';
import { ReportView } from './report-view.js';
import { RollOdds } from './roll-form.js';

const QUESTIONS = {
  tune: ['Tune', 'Find the setting that gives the result you want, as Goal Seek does.'],
  weigh: ['Weigh', 'Rank every stat and option by what one step of it does to a figure.'],
  exact: ['Exact odds', 'Work a small fight out from the chance of every roll, with no luck left in it.'],
  check: ['Checks', 'Say what you intend, and find out if it still holds.'],
  roll: ['A roll', 'The exact odds of dice such as 4d6kh3, of a test such as d20 + 5 >= 15, or of a whole attack.'],
} as const;

const FORMS = { tune: Tune, weigh: Weigh, exact: Exact, check: Checks };

/** An answer stays while the next is found, so that the page keeps its place. One that `isLive` is replaced unasked. */
function Replied({ isLive }: { isLive: boolean }): JSX.Element | null {
  const session = useSession();
  const { result, troubles, isBusy, isOfSubject } = session.question;
  if (!result.value) return isBusy.value ? null : <Troubles troubles={troubles.value} />;
  const { value, project } = result.value;
  const { found } = value;
  const isOfFiles = value.isOfDiceAlone || hasSameFiles(project, session.project.value);
  const isStale = isBusy.value || !isOfFiles || !isOfSubject.value;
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
      {isStale && !isBusy.value && !isLive && (
        <p class="caution">{isOfFiles ? 'The question has' : 'The files have'} changed since this answer. Ask again.</p>
      )}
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
  const { question } = session;
  const Fields = kind === 'roll' ? undefined : FORMS[kind];
  return (
    <div class="scroller ask">
      <Chips
        label="Question"
        chips={Object.entries(QUESTIONS).map(([key, [name]]) => [key as typeof kind, name])}
        chosen={kind}
        onChoose={(other) => {
          if (other !== kind) question.clear();
          setKind(other);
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
        {question.isBusy.value && <Busy progress={question.progress.value} onStop={() => question.stop()} />}
        <Replied isLive={kind === 'roll'} />
      </div>
    </div>
  );
}
