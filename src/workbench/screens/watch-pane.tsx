import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Span } from '../../base/source.js';
import { fixed } from '../../report/format.js';
import type { WatchedLine, WatchedState } from '../../sampler/told-fight.js';
import { fileName } from '../../scenario/files.js';
import type { WatchedFight } from '../engine/engine.js';
import { destinationOf } from '../engine/files.js';
import type { WatchChoice } from '../model/session.js';
import { changingFields, linesAround, stepFound } from '../model/watching.js';
import { CellPickers, settled } from './cell-pickers.js';
import { useSession } from './context.js';
import { Busy, Button, LabelledPicker, labelOf, Troubles } from './parts.js';

/** A fight can have a million lines and thousands in it, so only so many are on the page at once. */
const PAGE_LINES = 400;
const MOST_COMBATANTS = 100;

function Everyone(props: { state: WatchedState; before: WatchedState; names: readonly string[] }): JSX.Element {
  const { state, before, names } = props;
  const cellsOf = ({ combatants }: WatchedState, place: number): (string | undefined)[] => {
    const { status, fates, fields } = combatants[place] ?? { fates: [], fields: [] };
    return [[status, ...fates].join(', '), ...names.map((name) => fields.find((one) => one.name === name)?.value)];
  };
  const shared = [...state.sides, { name: 'fight', fields: state.fields }].flatMap(({ name, fields }) =>
    fields.filter(({ role }) => role === 'track').map((field) => `${name} ${labelOf(field.name)}: ${field.value}`),
  );
  return (
    <section class="everyone" aria-label="Everyone’s state" tabIndex={0}>
      <table>
        <thead>
          <tr>
            {['who', 'status', ...names].map((name) => (
              <th scope="col">{labelOf(name)}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {state.combatants.slice(0, MOST_COMBATANTS).map(({ name, side, status }, place, all) => (
            <tr class={`${status}${place > 0 && all[place - 1]!.side !== side ? ' foes' : ''}`}>
              <th scope="row">{name}</th>
              {cellsOf(state, place).map((text, column) => (
                <td class={text === cellsOf(before, place)[column] ? undefined : 'changed'}>{text}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {shared.length > 0 && (
        <details>
          <summary>The sides and the fight</summary>
          <p class="hint">{shared.join(' · ')}</p>
        </details>
      )}
    </section>
  );
}

function RulesBehind({ at }: { at: Span | undefined }): JSX.Element {
  const session = useSession();
  return (
    <div class="behind-step">
      {at ? (
        <>
          <Button look="link" onClick={() => session.goTo(destinationOf(at))}>
            {fileName(at.source.path)}
          </Button>
          <pre>
            {linesAround(at, 2).map(({ number, text, isIt }) => (
              <div class={isIt ? 'it' : undefined}>
                <i>{number}</i>
                {text}
              </div>
            ))}
          </pre>
        </>
      ) : (
        <p class="hint">Step through the fight. The rule behind each step is shown here.</p>
      )}
    </div>
  );
}

const KEYS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 };

function Story(props: { lines: readonly WatchedLine[]; step: number; onStep: (step: number) => void }): JSX.Element {
  const { lines, step, onStep } = props;
  const list = useRef<HTMLDivElement>(null);
  const first = Math.max(0, Math.floor(step / (PAGE_LINES / 2) - 0.5) * (PAGE_LINES / 2));
  useLayoutEffect(() => {
    const [box, line] = [list.current!, list.current!.children[step - first] as HTMLElement | undefined];
    const isNearEdge =
      line && Math.abs(line.offsetTop - box.scrollTop - box.clientHeight / 2) > box.clientHeight * 0.42;
    if (isNearEdge) box.scrollTop = line.offsetTop - box.clientHeight / 2;
  }, [step, lines]);
  return (
    <div
      ref={list}
      class="story"
      role="listbox"
      aria-label="Steps of the fight"
      aria-activedescendant={`step-${step}`}
      tabIndex={0}
      onClick={({ target }) => (target as Element).id && onStep(Number((target as Element).id.slice('step-'.length)))}
      onKeyDown={(event) => {
        if (!Object.hasOwn(KEYS, event.key)) return;
        event.preventDefault();
        onStep(step + KEYS[event.key]!);
      }}
    >
      {lines.slice(first, first + PAGE_LINES).map(({ kind, text }, place) => (
        <div
          id={`step-${first + place}`}
          role="option"
          tabIndex={-1}
          class={kind}
          aria-selected={first + place === step}
        >
          {text}
        </div>
      ))}
    </div>
  );
}

function Stepper({ fight }: { fight: WatchedFight }): JSX.Element {
  const { lines } = fight;
  const [wanted, setWanted] = useState(() => stepFound(lines, fight.choice.find));
  const names = useMemo(() => changingFields(lines), [lines]);
  const step = Math.min(wanted, lines.length - 1);
  const go = (to: number): void => setWanted(Math.max(0, Math.min(to, lines.length - 1)));
  const { state, at } = lines[step]!;
  return (
    <>
      <div class="transport">
        <b>Fight {fixed(fight.fight)}</b>
        <Button icon="back" label="Step back" onClick={() => go(step - 1)} />
        <input
          type="range"
          aria-label="Step"
          max={lines.length - 1}
          value={step}
          onInput={({ currentTarget }) => go(currentTarget.valueAsNumber)}
        />
        <Button icon="on" label="Step on" onClick={() => go(step + 1)} />
      </div>
      <div class="stage">
        <Story lines={lines} step={step} onStep={go} />
        <div class="beside">
          <Everyone state={state} before={lines[step - 1]?.state ?? state} names={names} />
          <RulesBehind at={at} />
        </div>
      </div>
    </>
  );
}

export function WatchPane(): JSX.Element {
  const session = useSession();
  const { replay, watching } = session;
  const askable = session.live.figures.value;
  const wanted = watching.value;
  const project = (wanted.isPinned && session.pin.value) || session.project.value;
  const cell = askable ? settled(askable, { variant: session.form.value?.variant, ...wanted }) : wanted;
  const { fight, find } = wanted;
  const choose = (more: WatchChoice): void => {
    watching.value = { ...wanted, ...cell, fight: undefined, ...more };
  };
  const subject = JSON.stringify([cell, fight, find]);
  useLayoutEffect(() => {
    replay.subject.value = subject;
    // Each keystroke would otherwise start a worker.
    const start = () => replay.start(project, (engine) => engine.watch(project, { ...cell, fight, find }));
    const timer = setTimeout(start, replay.result.peek() && replay.result.peek()!.project !== project ? 300 : 0);
    return () => clearTimeout(timer);
  }, [project, subject]);
  const result = replay.result.value;
  return (
    <div class="watch">
      <div class="fields">
        {askable && <CellPickers askable={askable} choice={cell} onChoose={choose} />}
        <LabelledPicker
          label={wanted.isPinned && session.pin.value ? 'A pinned fight with' : 'A fight with'}
          choices={[['', 'anything'], ...(askable?.metrics.map(({ name, label }) => [name, label] as const) ?? [])]}
          value={find ?? ''}
          onPick={(name) => choose({ find: name || undefined })}
        />
        <Button disabled={!result} onClick={() => choose({ fight: result!.value.fight + 1 })}>
          Next fight
        </Button>
        {replay.isBusy.value && <Busy progress={undefined} onStop={() => replay.stop()} />}
      </div>
      <Troubles troubles={result?.value.troubles ?? replay.troubles.value} />
      {result && result.value.lines.length > 0 && (
        <div class={`stepper${result.project === project && replay.isOfSubject.value ? '' : ' stale'}`}>
          <Stepper key={JSON.stringify(result.value.choice)} fight={result.value} />
        </div>
      )}
    </div>
  );
}
