import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Direction } from '../../analysis/steps.js';
import { fold } from '../../scenario/names.js';
import type { FormValue } from '../engine/form-reader.js';
import { enterValue } from '../model/entering.js';
import { stepped, valueTyped } from '../model/stepping.js';
import { useSession } from './context.js';
import { Button, Icon, labelOf, Picker, useDraft } from './parts.js';

/** In pixels, for each step of a drag. */
const STRIDE = 10;

interface ValueProps {
  readonly value: FormValue;
  readonly label: string;
  /**
   * A `count` always shows its buttons. It cannot be left empty, nor can an amount that is `needed`, or a `formula`.
   * `text` is no amount, and holds for every variant.
   */
  readonly kind?: 'amount' | 'needed' | 'count' | 'formula' | 'text';
  /** For a value that has others inside it. */
  readonly isOpen?: boolean;
  readonly onOpen?: () => void;
}

function useEntering({ value, kind = 'amount' }: ValueProps): (typed: string) => void {
  const session = useSession();
  return (typed) => {
    const variant = kind === 'text' ? undefined : session.form.peek()!.variant;
    if (typed.trim() !== '' || kind === 'amount' || kind === 'text') {
      void session.edit((text) => enterValue(text, variant, value, typed), [variant, ...value.keys].join());
    }
  };
}

/** A box whose number or dice can be typed, stepped with the arrow keys or its buttons, or dragged sideways. */
function AmountBox(props: ValueProps): JSX.Element {
  const { value, label } = props;
  const kind = props.kind === 'formula' ? 'text' : props.kind === 'needed' ? 'amount' : (props.kind ?? 'amount');
  const { live } = useSession();
  const [draft, setDraft] = useDraft();
  const put = useEntering(props);
  const box = useRef<HTMLInputElement>(null);
  const drag = useRef<{ from: number } | undefined>(undefined);
  const type = (typed: string): void => {
    setDraft(typed);
    put(typed);
  };
  const step = (direction: Direction): void => {
    // The box is ahead of the form while steps come quickly.
    box.current!.value = stepped(value.setting, box.current!.value || value.text, direction);
    type(box.current!.value);
  };
  const stepper = (direction: Direction, icon: 'up' | 'down' | 'plus' | 'minus'): JSX.Element => (
    <button
      type="button"
      class={`step ${direction}`}
      tabIndex={-1}
      aria-label={`${label}: ${direction === 'up' ? 'more' : 'less'}`}
      onClick={() => step(direction)}
      onBlur={() => setDraft(undefined)}
      onPointerLeave={() => setDraft(undefined)}
    >
      <Icon name={icon} />
    </button>
  );
  const stepping: JSX.IntrinsicElements['input'] = {
    onKeyDown(event) {
      if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
      event.preventDefault();
      step(event.key === 'ArrowUp' ? 'up' : 'down');
    },
    onPointerDown(event) {
      if (event.pointerType !== 'mouse' || event.button !== 0 || document.activeElement === box.current) return;
      event.preventDefault();
      box.current!.setPointerCapture(event.pointerId);
      drag.current = { from: event.clientX };
    },
    onPointerMove({ clientX }) {
      for (const now = drag.current; now && Math.abs(clientX - now.from) >= STRIDE; ) {
        step(clientX > now.from ? 'up' : 'down');
        now.from += Math.sign(clientX - now.from) * STRIDE;
      }
    },
    onPointerUp() {
      if (drag.current) box.current!.focus();
      drag.current = undefined;
    },
  };
  const isWrong =
    kind !== 'text' &&
    !/^(=|called$)/.test(value.text) &&
    value.origin !== 'default' &&
    valueTyped(value.setting, value.text) === undefined;
  return (
    <span class={kind} style={{ '--letters': value.origin === 'default' ? 0 : value.text.length }}>
      {kind === 'count' && stepper('down', 'minus')}
      <input
        ref={box}
        aria-label={label}
        aria-invalid={isWrong && live.stage.value === 'troubled'}
        spellcheck={false}
        autocapitalize="off"
        autocomplete="off"
        value={draft ?? (value.origin === 'default' ? '' : value.text)}
        placeholder={value.origin === 'own' ? '' : value.text}
        onInput={({ currentTarget }) => type(currentTarget.value)}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onBlur={() => setDraft(undefined)}
        {...(kind !== 'text' && stepping)}
      />
      {kind === 'count' && stepper('up', 'plus')}
      {kind === 'amount' && [stepper('up', 'up'), stepper('down', 'down')]}
    </span>
  );
}

function Control(props: ValueProps): JSX.Element {
  const session = useSession();
  const put = useEntering(props);
  const { value, label } = props;
  const { setting, text, onlyAt } = value;
  if (onlyAt) {
    return (
      <Button look="link" label={`Edit ${label} as text`} onClick={() => session.goTo(onlyAt)}>
        {text || 'edit as text'}
      </Button>
    );
  }
  if (value.parts ?? value.holding) {
    return (
      <button
        type="button"
        class="opener"
        aria-label={`${label}: ${text}`}
        title={text}
        aria-expanded={props.isOpen}
        onClick={props.onOpen}
      >
        <span>{text}</span>
        <Icon name={props.isOpen ? 'up' : 'down'} />
      </button>
    );
  }
  const read = valueTyped(setting, text);
  if (setting.type === 'choice') {
    const choices = setting.choices.map((choice) => [choice, labelOf(choice)] as const);
    return <Picker label={label} choices={choices} value={typeof read === 'string' ? read : text} onPick={put} />;
  }
  // A flag may be a chance too, such as 2-in-6.
  if (setting.type !== 'flag' || typeof read !== 'boolean') return <AmountBox {...props} />;
  return <input type="checkbox" aria-label={label} checked={read} onChange={() => put(read ? 'no' : 'yes')} />;
}

/** The control that suits a value. What no control can show leads to its place in the text. */
export function ValueControl(props: ValueProps): JSX.Element {
  const { variant, sweep } = useSession().form.value!;
  const { origin, keys } = props.value;
  const isSwept = sweep.some(({ path }) => fold(path) === fold(keys.join('.')));
  const isPatched = variant !== undefined && origin === 'own' && props.kind !== 'text';
  // An edit brings a whole new form, in which nearly every value is as it was.
  const control = useMemo(() => <Control {...props} />, [JSON.stringify(props)]);
  return (
    <div
      class={`value ${origin}${isPatched ? ' patched' : ''}${isSwept ? ' swept' : ''}`}
      title={isSwept ? 'The sweep sets this.' : undefined}
    >
      {control}
    </div>
  );
}
