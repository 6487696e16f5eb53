/** The built-in functions. An entry is all that the checker, the code generator and an editor know of one. */
import { LIMITS } from '../base/limits.js';
import type { Span } from '../base/source.js';
import { and, below, between, ceil, floor, load, max, min, negate, not, round, times } from '../ir/ops.js';
import type { Expr } from '../ir/program.js';
import { DEAD, DOWN, FLED, STATUSES } from '../state/combatants.js';
import type { DiceFact } from '../state/dice-book.js';
import type { FightState } from '../state/fight-state.js';
import { shown } from '../state/story.js';
import type { PlainKind } from './check/types.js';

/** Where a built-in is called. */
export interface CallSite extends FightState {
  readonly at: Span;
  /** Whether it is in the aftermath or a rest. */
  readonly isAfterFight: boolean;
  /** Counts steps for going through so many combatants, if this is inside a loop. */
  spendOnGroup(size: Expr): void;
  /** Runs `setup` for those who have just entered. */
  setUpEntrants(): void;
}

export interface BuiltIn {
  readonly about: string;
  /** Each by the name that messages give it. A combatant has been checked not to be nobody. */
  readonly parameters: Readonly<Record<string, PlainKind>>;
  /** Whether the last parameter may be given many times. */
  readonly isVariadic?: true;
  readonly result: PlainKind;
  /** Given if it changes the fight. One that `declares` is allowed only on a turn. */
  readonly effect?: 'changes' | 'maims' | 'declares';
  /** Writes its steps, and gives its result, or 0 if it has none. An argument that is used twice must be held first. */
  generate(site: CallSite, ...args: Expr[]): Expr;
}

const ofNumber = (about: string, generate: BuiltIn['generate']): BuiltIn => ({
  about,
  parameters: { number: 'number' },
  result: 'number',
  generate,
});

const ofNumbers = (about: string, pick: (a: Expr, b: Expr) => Expr): BuiltIn => ({
  about,
  parameters: { a: 'number', b: 'number' },
  isVariadic: true,
  result: 'number',
  generate: (_, ...args) => args.reduce((a, b) => pick(a, b)),
});

const ofDice = (about: string, fact: DiceFact): BuiltIn => ({
  about,
  parameters: { dice: 'dice' },
  result: 'number',
  generate: ({ held }, dice) => held.fact(fact, dice),
});

const action = (about: string, write: (site: CallSite, seat: Expr) => void): BuiltIn => ({
  about,
  parameters: { combatant: 'combatant' },
  result: 'nothing',
  effect: 'changes',
  generate(site, seat) {
    write(site, seat);
    return 0;
  },
});

const worsen = (about: string, status: number): BuiltIn =>
  action(about, ({ b, combatants, story, recorder, isAfterFight }, seat) =>
    b.if(below(load(combatants.status, seat), status), () => {
      story.note(
        'change',
        shown('combatant', seat),
        status === FLED ? ' is out of the fight' : ` is ${STATUSES[status]}`,
      );
      if (status >= DOWN && !isAfterFight) {
        b.if(combatants.hasNotFallen(seat), () => recorder.firstFall(seat));
      }
      combatants.worsen(seat, status, isAfterFight);
    }),
  );

function revive({ b, combatants, story, spendOnGroup }: CallSite, seat: Expr): void {
  b.if(between(load(combatants.status, seat), FLED, DOWN), () => {
    story.note('change', shown('combatant', seat), ' is back in the fight');
    spendOnGroup(load(combatants.size, combatants.sideOf(seat)));
    combatants.revive(seat);
  });
}

function enter({ b, combatants, arrivals, spendOnGroup, setUpEntrants }: CallSite, seat: Expr): void {
  b.if(arrivals?.isWaiting(seat) ?? 0, () => {
    arrivals!.admit(seat);
    spendOnGroup(combatants.headCount());
    combatants.muster(combatants.sideOf(seat));
    setUpEntrants();
  });
}

const mark = (about: string, fate: 'injured' | 'maimed', value: 0 | 1): BuiltIn =>
  action(about, ({ b, combatants, story }, seat) => {
    const old = load(combatants[fate], seat);
    const isChange = and(value ? not(old) : old, not(combatants.is(seat, DEAD)));
    story.noteIf(isChange, 'change', shown('combatant', seat), ` is ${value ? '' : 'no longer '}${fate}`);
    b.store(combatants[fate], seat, value);
  });

const declare: BuiltIn = {
  about: 'On a turn, declares a blow for "resolve" to settle.',
  parameters: { target: 'combatant', number: 'number' },
  result: 'nothing',
  effect: 'declares',
  generate({ b, blows, combatants, at }, target, amount) {
    const cause = (): string => `One group of turns declared more than ${LIMITS.blows} blows for each combatant.`;
    const held = b.hold(amount, 'amount');
    b.require(below(blows.count, times(combatants.headCount(), LIMITS.blows)), { at, cause });
    blows.declare(target, held);
    return 0;
  },
};

const absolute = (a: Expr): Expr => max(a, negate(a));

/** A rule of the same name hides one of these, unless it is `RESERVED` in `check/rule-set.ts`. So a new one breaks no file. */
export const BUILT_INS: ReadonlyMap<string, BuiltIn> = new Map(
  Object.entries({
    min: ofNumbers('The lowest of some numbers.', min),
    max: ofNumbers('The highest of some numbers.', max),
    floor: ofNumber('Rounds down.', (_, a) => floor(a)),
    ceil: ofNumber('Rounds up.', (_, a) => ceil(a)),
    round: ofNumber('Rounds to the nearest whole number, and halves away from zero.', (_, a) => round(a)),
    abs: ofNumber('The number without its sign.', ({ b }, a) => absolute(b.hold(a))),
    highest: ofDice('The most that held dice can roll.', 'highest'),
    lowest: ofDice('The least that held dice can roll.', 'lowest'),
    bonus: ofDice('The flat part of held dice: 2 for 1d8+2.', 'bonus'),
    flee: worsen('Takes someone who is fighting out of the fight.', FLED),
    drop: worsen('Puts someone down, unless they are dead.', DOWN),
    kill: worsen('Kills someone.', DEAD),
    revive: action('Puts anyone but the dead back in the fight.', revive),
    enter: action('Brings a waiting latecomer into the fight, and runs its "setup".', enter),
    injure: mark('Marks someone as injured.', 'injured', 1),
    heal: mark('Clears an injury, but never a maiming.', 'injured', 0),
    maim: { ...mark('Marks someone as maimed.', 'maimed', 1), effect: 'maims' },
    declare,
  } satisfies Record<string, BuiltIn>),
);
