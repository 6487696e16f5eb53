// The small parts that every screen is made of.
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { inWords } from '../../language/definitions.js';
import type { Setting } from '../../language/rule-set.js';
import { counted, fixed } from '../../report/format.js';
import type { Progress } from '../../run/backlog.js';
import { fileName } from '../../scenario/files.js';
import type { Trouble } from '../engine/files.js';
import { useSession } from './context.js';

const ICONS = {
  undo: 'M6 3 3 6l3 3M3 6h6.5a3.5 3.5 0 0 1 0 7H6',
  redo: 'm10 3 3 3-3 3m3-3H6.5a3.5 3.5 0 0 0 0 7H10',
  plus: 'M8 3.5v9M3.5 8h9',
  minus: 'M3.5 8h9',
  close: 'm4 4 8 8m0-8-8 8',
  down: 'm4 6 4 4 4-4',
  up: 'm4 10 4-4 4 4',
  back: 'M10 4 6 8l4 4',
  on: 'm6 4 4 4-4 4',
  clock: 'M8 2.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11M8 5v3l2 1.5',
  pin: 'M5.5 2h5M6.5 2v4.5L4 10h8L9.5 6.5V2M8 10v4.5',
} as const;

export function Icon({ name }: { name: keyof typeof ICONS }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}

interface ButtonProps {
  readonly onClick: () => unknown;
  readonly icon?: keyof typeof ICONS;
  /** For a button that has only an icon, or whose words need more said. */
  readonly label?: string;
  readonly look?: 'strong' | 'quiet' | 'link';
  readonly disabled?: boolean;
  readonly children?: ComponentChildren;
}

export function Button({ onClick, icon, label, look, disabled, children }: ButtonProps): JSX.Element {
  const kind = look ?? (children ? 'plain' : 'quiet');
  return (
    <button
      type="button"
      class={`button ${kind}`}
      title={label}
      aria-label={children ? undefined : label}
      disabled={disabled}
      onClick={onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

/** What is being typed, which stands in for the saved value until the box is left or an undo overtakes it. */
export function useDraft(): [string | undefined, (draft: string | undefined) => void] {
  const [draft, setDraft] = useState<string>();
  useLayoutEffect(() => setDraft(undefined), [useSession().upsets.value]);
  return [draft, setDraft];
}

interface NameBoxProps {
  readonly name: string;
  readonly label: string;
  readonly onRename: (name: string) => unknown;
}

/** A name that can be typed over. It changes when the box is left, since half a name may be another's. */
export function NameBox({ name, label, onRename }: NameBoxProps): JSX.Element {
  const [draft, setDraft] = useDraft();
  const settle = (): void => {
    if (draft?.trim() && draft.trim() !== name) onRename(draft.trim());
    setDraft(undefined);
  };
  return (
    <input
      class="name"
      aria-label={label}
      spellcheck={false}
      value={draft ?? name}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onBlur={settle}
      onKeyDown={({ key }) => (key === 'Enter' ? settle() : key === 'Escape' && setDraft(undefined))}
    />
  );
}

/** A box in which to name something new. */
export function NewName({ prompt, onAdd }: { prompt: string; onAdd: (name: string) => Promise<boolean> }): JSX.Element {
  const [name, setName] = useState('');
  return (
    <form
      class="new-name"
      onSubmit={async (event) => {
        event.preventDefault();
        if (await onAdd(name.trim())) setName('');
      }}
    >
      <input
        aria-label={prompt}
        placeholder={`${prompt}’s name`}
        autocapitalize="off"
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
      />
      <button type="submit" class="button plain" disabled={name.trim() === ''}>
        Add
      </button>
    </form>
  );
}

/** The rows of a sheet that are wanted or required, with their places, and a button that unfolds the rest. */
export function useFolding(
  stats: readonly Setting[],
  isWanted: (row: number) => boolean,
): { rows: [number, Setting][]; toggle: JSX.Element | false } {
  const [showsAll, setShowsAll] = useState(false);
  // A row must not vanish while its last value is being typed over.
  const seen = useRef(new Set<string>()).current;
  for (const [row, { name, default: usual, formula }] of stats.entries()) {
    if ((usual === undefined && formula === undefined) || isWanted(row)) seen.add(name);
  }
  // Nor must it move.
  const places = useRef(new Map<string, number>()).current;
  for (const { name } of stats) if (!places.has(name)) places.set(name, places.size);
  const rows = [...stats.entries()]
    .filter(([, { name }]) => showsAll || seen.has(name))
    .sort(([, a], [, b]) => places.get(a.name)! - places.get(b.name)!);
  const toggle = (showsAll || rows.length < stats.length) && (
    <Button look="link" onClick={() => setShowsAll(!showsAll)}>
      {showsAll ? 'Fewer stats' : counted(stats.length - rows.length, 'more stat')}
    </Button>
  );
  return { rows, toggle };
}

export type PickerChoice = string | readonly [value: string, text: string];

export const pairOf = (choice: PickerChoice) => (typeof choice === 'string' ? ([choice, choice] as const) : choice);

interface PickerProps {
  readonly choices: readonly PickerChoice[];
  readonly onPick: (value: string) => unknown;
  readonly value?: string | undefined;
  /** Makes it a menu of things to add, which always shows these words. */
  readonly prompt?: string;
  readonly label?: string;
  readonly id?: string;
}

export function Picker({ choices, onPick, value, prompt, label, id }: PickerProps): JSX.Element {
  const pairs = choices.map(pairOf);
  const options = useMemo(
    () => pairs.map(([known, text]) => <option value={known}>{text}</option>),
    [JSON.stringify(pairs)],
  );
  const isStray = value !== undefined && !pairs.some(([known]) => known === value);
  return (
    <select
      id={id}
      class={prompt && 'menu'}
      aria-label={label}
      value={value ?? ''}
      onChange={({ currentTarget }) => {
        onPick(currentTarget.value);
        if (prompt) currentTarget.value = '';
      }}
    >
      {prompt && <option value="">{prompt}</option>}
      {isStray && <option value={value}>{value}</option>}
      {options}
    </select>
  );
}

/** A control under its label. */
function Labelled({ label, children }: { label: string; children: (id: string) => JSX.Element }): JSX.Element {
  const id = useId();
  return (
    <div class="labelled">
      <label for={id}>{label}</label>
      {children(id)}
    </div>
  );
}

export function LabelledText(props: { label: string; value: string; onInput: (text: string) => void }): JSX.Element {
  return (
    <Labelled label={props.label}>
      {(id) => (
        <input
          id={id}
          spellcheck={false}
          autocapitalize="off"
          value={props.value}
          onInput={({ currentTarget }) => props.onInput(currentTarget.value)}
        />
      )}
    </Labelled>
  );
}

export function LabelledPicker({ label, ...picker }: PickerProps & { label: string }): JSX.Element {
  return <Labelled label={label}>{(id) => <Picker id={id} {...picker} />}</Labelled>;
}

interface ChipsProps<Value> {
  readonly label: string;
  readonly chips: readonly (readonly [value: Value, text: string])[];
  readonly chosen: Value;
  readonly onChoose: (value: Value) => void;
  readonly look?: 'chips' | 'tabs';
  readonly children?: ComponentChildren;
}

/** A row of buttons, of which one is pressed. */
export function Chips<Value>({ label, chips, chosen, onChoose, look, children }: ChipsProps<Value>): JSX.Element {
  return (
    <fieldset class={look ?? 'chips'} aria-label={label}>
      {chips.map(([value, text]) => (
        <button type="button" aria-pressed={value === chosen} onClick={() => onChoose(value)}>
          {text}
        </button>
      ))}
      {children}
    </fieldset>
  );
}

interface ModalProps {
  readonly title: string;
  readonly onClose: () => void;
  /** Whether closing it would lose work, so that a stray click outside must not. */
  readonly holdsWork?: boolean;
  readonly children: ComponentChildren;
}

export function Dialog(props: ModalProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    element.focus();
    // Closing gives the focus back to where it was.
    return () => element.close();
  }, []);
  // The event from that closing comes late, and must not close whichever dialog is open by then.
  const onClosed = ({ target }: Event): void => {
    if ((target as Element).isConnected) props.onClose();
  };
  return (
    <dialog
      ref={dialog}
      aria-label={props.title}
      onClose={onClosed}
      closedby={props.holdsWork ? 'closerequest' : 'any'}
      tabIndex={-1}
    >
      <div class="spread">
        <h2>{props.title}</h2>
        <Button icon="close" label="Close" onClick={props.onClose} />
      </div>
      {props.children}
    </dialog>
  );
}

export function Card(props: { title: string; about: string; onClick: () => unknown }): JSX.Element {
  return (
    <button type="button" class="tile" onClick={props.onClick}>
      <b>{props.title}</b>
      <span>{props.about}</span>
    </button>
  );
}

function progressText(progress: Progress | undefined): string {
  if (!progress) return 'Working…';
  return `${fixed(progress.done)} of ${counted(progress.total, progress.unit.slice(0, -1))}`;
}

export function Busy({ progress, onStop }: { progress: Progress | undefined; onStop: () => void }): JSX.Element {
  return (
    <span class="busy">
      {progress ? (
        <progress key="known" aria-label="Progress" max={progress.total} value={progress.done} />
      ) : (
        <progress aria-label="Progress" />
      )}
      <span>{progressText(progress)}</span>
      <Button look="link" onClick={onStop}>
        Stop
      </Button>
    </span>
  );
}

export function Troubles({ troubles }: { troubles: readonly Trouble[] }): JSX.Element {
  const session = useSession();
  const isInFile = ({ at }: Trouble): boolean => !!at && (!!at.bundledText || session.project.value.files.has(at.path));
  return (
    <ul class="troubles">
      {troubles.map((trouble) => (
        <li>
          <b>{trouble.cause}</b> <span style={{ whiteSpace: 'pre-wrap' }}>{trouble.mend}</span>{' '}
          {isInFile(trouble) && (
            <Button look="link" onClick={() => session.goTo(trouble.at!)}>
              {fileName(trouble.at!.path)}, line {trouble.at!.line}
            </Button>
          )}
        </li>
      ))}
    </ul>
  );
}

/** A key as a label: `max_rounds` and `campaign.rest_days` have spaces. */
export const labelOf = (name: string): string => inWords(name).replace('.', ' ');
