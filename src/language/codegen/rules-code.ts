import { LIMITS } from '../../base/limits.js';
import { fixedVariable, resultVariable } from '../../ir/builder.js';
import { load, NOBODY, not, scratchTable } from '../../ir/ops.js';
import type { Expr, Func, Table, Variable } from '../../ir/program.js';
import { DEAD } from '../../state/combatants.js';
import type { FightState } from '../../state/fight-state.js';
import type { Instance, Typed, TypedBody, TypedRules } from '../check/typed.js';
import { type Type, typeKey } from '../check/types.js';
import {
  asWritten,
  type Definitions,
  type Field,
  type FieldOwner,
  type Hook,
  isGivenRecords,
  keyOf,
  type Moment,
  recordIn,
} from '../definitions.js';
import type { RuleSet } from '../rule-set.js';
import type { Owner } from '../syntax.js';
import { cast } from './choices.js';
import { fillDeck } from './decks.js';
import { expire, expiresFirst } from './expiry.js';
import { value } from './expressions.js';
import { type FieldStorage, Frame, type FrameContext, type Generator, type Phase, type PoolTables } from './frame.js';
import { slotOf, widthOf } from './places.js';
import { copyPool, keepPool } from './pools.js';
import { type RecordRoom, RecordStore } from './records.js';
import { statement } from './statements.js';

interface Generated {
  readonly func: Func;
  /** Whether its last parameter is the caller's `passes`. */
  readonly takesPasses: boolean;
}

/** Generates IR from a rule set's typed tree: a function for each instance of a rule, when the schedule first needs it. */
export class RulesCode implements Generator {
  readonly isLineLost: Variable;
  readonly storage = new Map<Field, FieldStorage>();
  private readonly byKey = new Map<string, Field>();
  readonly definitions: Definitions;
  private readonly typed: TypedRules;
  private readonly pools = new Map<string, PoolTables>();
  private readonly records: ReadonlyMap<string, RecordStore>;
  /** A function for each deck, which puts all its cards back. */
  private readonly shufflers = new Map<Field, (holder: Expr) => void>();
  private readonly functions = new Map<Instance | Field, Map<string, Generated>>();
  private entrantsFunction: (() => void) | undefined;

  constructor(
    readonly state: FightState,
    readonly ruleSet: RuleSet,
    room: RecordRoom,
    private readonly isSimultaneous: boolean,
  ) {
    const { b, combatants } = state;
    const { definitions, typed } = ruleSet;
    this.definitions = definitions;
    this.typed = typed;
    this.records = new Map(definitions.records.map((kind) => [kind, new RecordStore(kind, combatants, room)]));
    this.isLineLost = b.global('is_line_lost');
    for (const field of definitions.fields) {
      const { name, owner, timing } = field;
      const [{ type }, width, about] = [typed.fields.get(field)!, widthOf(field), `"${asWritten(name)}"`];
      const table = this.tableFor(owner, name, width, about);
      const overridden = timing === 'live' && { overridden: this.tableFor(owner, `${name}_overridden`, 1) };
      const heldTable = (part: string): Table =>
        this.tableFor(owner, `${name}_${part}`, width * LIMITS.heldPool, about);
      const pool = type.kind === 'pool' && { pool: this.poolTables(heldTable) };
      const given = isGivenRecords(field) && {
        given: field.holds!.isList ? table : this.tableFor(owner, `${name}_given`, 1),
      };
      this.storage.set(field, { type, table, ...overridden, ...pool, ...given });
      if (field.cards)
        this.shufflers.set(
          field,
          b.func(`shuffle_${name}`, ['holder'], (holder) => fillDeck(this, field, holder)),
        );
      this.byKey.set(keyOf(field), field);
    }
  }

  hooks(moment: Moment, owner: Owner): Hook[] {
    return this.definitions.hooks.filter((hook) => hook.name === moment && hook.owner === owner);
  }

  /** The tracks that fade or reset at a moment, those of the owner's records included. */
  expiring(moment: Moment, owner: Owner): Field[] {
    return this.definitions.fields.filter(
      (field) =>
        field.role === 'track' &&
        field.expiry?.name === moment &&
        (field.owner === owner || this.holdersOf(field, owner).length > 0),
    );
  }

  /** The stats or options of an owner that are given records with this field. */
  private holdersOf(field: Field, owner: Owner): Field[] {
    const holders = this.definitions.fields.filter((one) => one.owner === owner && isGivenRecords(one));
    return holders.filter(({ holds }) => holds!.name === recordIn(field.owner));
  }

  /** Runs one moment for one holder: a combatant, a side or the fight. */
  runMoment(moment: Moment, owner: Owner, holder: Expr, days: Expr, phase: Phase = this.phaseOf(moment)): void {
    const { b, blows, combatants } = this.state;
    const [hooks, expiring] = [this.hooks(moment, owner), this.expiring(moment, owner)];
    const frame = this.outermost(phase, '', holder);
    const expireAll = (isFirst: boolean): void => {
      for (const field of expiring.filter((one) => expiresFirst(one, moment) === isFirst)) {
        const expireFor = (own: Expr): void =>
          expire(frame, field, own, (place) => this.startingValue(field, own, place));
        if (field.owner === owner) expireFor(holder);
        for (const list of this.holdersOf(field, owner)) this.eachRecord(list, holder, expireFor);
      }
    };
    // Whoever one hook kills is spared the next, but a turn that has begun is taken whole.
    const isTakenWhole = moment === 'turn' || moment === 'turn_while_down' || phase === 'opening';
    if (moment.startsWith('turn')) b.set(blows.declarer, holder);
    expireAll(true);
    for (const hook of hooks) {
      const mayHaveDied = hook !== hooks[0] && owner === 'combatant' && !isTakenWhole;
      const args = [holder, days].slice(0, hook.parameters.length);
      b.if(mayHaveDied ? not(combatants.is(holder, DEAD)) : 1, () =>
        this.call(frame, this.typed.hooks.get(hook)!, args),
      );
    }
    expireAll(false);
  }

  /** A `setup` may call in others in its turn. They are left to the loop that is running it, since no function can call itself. */
  setUpEntrants(frame: Frame): void {
    if (frame.context.phase === 'entering') return;
    const { b, combatants, arrivals } = this.state;
    this.entrantsFunction ??= b.func('set_up_entrants', [], () =>
      b.loop((done) => {
        const found = b.variable('found', 0);
        arrivals!.eachToSetUp((seat) => {
          b.set(found, 1);
          b.if(not(combatants.is(seat, DEAD)), () => this.runMoment('setup', 'combatant', seat, 0, 'entering'));
        });
        b.exitUnless(found, done);
      }),
    );
    this.entrantsFunction();
  }

  /** Asks the rule set who acts after `last`, under `chosen` initiative. */
  nextActor(last: Expr): Expr {
    return this.call(this.outermost('fight', ''), this.typed.nextActor!, [last]);
  }

  /** Asks the rule set whether a side with nobody fighting is in the fight all the same. */
  stillInFight(side: Expr): Expr {
    return this.call(this.outermost('resolve', ''), this.typed.stillInFight, [side]);
  }

  /** Runs an instance that no moment calls. `settle` writes what happens before its last line. */
  calculate({ parameters, body }: Instance, args: readonly Expr[], settle: () => void): Expr {
    const { b } = this.state;
    const variable = b.result('result');
    b.block((done) => {
      const frame = this.outermost('fight', '').with({ result: { variable, done }, isCalculation: true });
      for (const [place, { local }] of parameters.entries()) frame.bind(local, args[place]!);
      this.run(frame, body.slice(0, -1));
      settle();
      this.run(frame, body.slice(-1));
    });
    return variable;
  }

  /** A stat or a track that every combatant has. */
  readNamed(name: string, seat: Expr): Expr {
    return this.read(this.outermost('fight', name), this.fieldNamed('combatant', name), seat);
  }

  /** A reported value of a combatant, a side or the fight. */
  readReported(field: Field, holder: Expr): Expr {
    return this.read(this.outermost('fight', field.name), field, holder);
  }

  /** Gives `use` a combatant's stat, unless its formula meets a fault. */
  readIfAble(field: Field, seat: Expr, use: (value: Expr) => void): void {
    const { b } = this.state;
    b.block((wayOut) => use(this.read(this.outermost('fight', field.name).with({ wayOut }), field, seat)));
    b.set(this.isLineLost, 0);
  }

  fieldNamed(owner: FieldOwner, name: string): Field {
    return this.byKey.get(keyOf({ owner, name }))!;
  }

  recordsOf(kind: string): RecordStore {
    return this.records.get(kind)!;
  }

  /** Goes through the records that a holder was given for a field. */
  eachRecord(field: Field, holder: Expr, write: (record: Expr, place: Expr) => void): void {
    const [{ b }, store] = [this.state, this.recordsOf(field.holds!.name)];
    const count = load(this.storageOf(field).given!, holder);
    b.for(0, count, (place) => write(b.hold(store.at(field, holder, place), store.kind), place));
  }

  start(field: Field, holder: Expr): void {
    const { b } = this.state;
    const { table, type, pool } = this.storageOf(field);
    if (field.cards) {
      this.shufflers.get(field)!(holder);
      return;
    }
    b.for(0, widthOf(field), (place) => {
      const [value, slot] = [this.startingValue(field, holder, place), slotOf(field, holder, place)];
      b.store(
        table,
        slot,
        pool ? keepPool(this.outermost('fight', ''), pool, slot, b.hold(value), type, field.at) : value,
      );
    });
  }

  /** What is at a place of a field to start with. A pool is left in the tables of the field's type. */
  private startingValue(field: Field, holder: Expr, place: Expr): Expr {
    const { type, initial } = this.typed.fields.get(field)!;
    if (!initial) return NOBODY;
    const frame = this.outermost('fight', '').with({ place });
    const value = this.initial(field, holder, frame);
    return type.kind === 'pool' ? copyPool(frame, value, initial.type, type) : value;
  }

  /** Evaluates a field's default for one holder. */
  initial(field: Field, holder: Expr, outer: Frame = this.outermost('fight', '')): Expr {
    const { type, initial } = this.typed.fields.get(field)!;
    const frame = outer.with({
      name: field.name,
      owner: holder,
      roller: field.owner === 'combatant' ? holder : NOBODY,
    });
    const given = this.state.story.from(initial!.at, () => frame.value(initial!));
    return cast(frame, given, initial!.type, type, initial!.at);
  }

  storageOf(field: Field): FieldStorage {
    return this.storage.get(field)!;
  }

  /** It is no temporary, since a pool may be passed to another rule. */
  poolOf(pool: Type): PoolTables {
    const key = typeKey(pool);
    const tableOf = (part: string): Table => ({
      ...scratchTable(`pool_${part}`, LIMITS.diceCount),
      about: 'the faces of a pool',
    });
    if (!this.pools.has(key)) this.pools.set(key, this.poolTables(tableOf));
    return this.pools.get(key)!;
  }

  value(frame: Frame, node: Typed): Expr {
    return value(frame, node);
  }

  run(frame: Frame, body: TypedBody): void {
    for (const node of body) {
      this.state.story.from(node.kind === 'if' ? node.test.at : node.kind === 'for' ? node.from.at : node.at, () =>
        statement(frame, node),
      );
    }
  }

  /** A live stat is worked out at each reading, so it cannot go stale. */
  read(frame: Frame, field: Field, slot: Expr): Expr {
    if (field.isReport) return this.initial(field, slot, frame);
    const { table, overridden } = this.storageOf(field);
    if (!overridden) return load(table, slot);
    const seat = fixedVariable('seat');
    return this.invoke(frame, field, '', [slot], { name: field.name, parameters: [seat], hasResult: true }, (inner) => {
      const { b } = inner;
      const now = b.either(
        load(overridden, seat),
        () => load(table, seat),
        () => this.initial(field, seat, inner),
      );
      b.set(inner.context.result!.variable!, now);
    });
  }

  call(frame: Frame, instance: Instance, args: readonly Expr[]): Expr {
    const { phase, owner } = frame.context;
    // The solver needs to know whether a `resolve` looks only at its own combatant's blows.
    const ownerAt = phase === 'resolve' ? args.indexOf(owner!) : -1;
    const { rule, result } = instance;
    // Nobody has a turn in a calculation, so a blow belongs to whomever the rule is called for.
    if (frame.context.isCalculation && instance.parameters[0]?.type.kind === 'combatant')
      this.state.b.set(this.state.blows.declarer, args[0]!);
    const parameters = instance.parameters.map(({ local }) => fixedVariable(local.name));
    const signature = { name: rule.name, parameters, hasResult: result.kind !== 'nothing' };
    return this.invoke(frame, instance, `${phase} ${ownerAt}`, args, signature, (outer) => {
      for (const [place, { local }] of instance.parameters.entries()) outer.bind(local, parameters[place]!);
      const [first] = instance.parameters;
      const roller = first?.type.kind === 'combatant' ? outer.context.locals.get(first.local)! : NOBODY;
      this.run(outer.with({ roller, owner: parameters[ownerAt] }), instance.body);
    });
  }

  private poolTables(tableOf: (part: keyof PoolTables) => Table): PoolTables {
    return { faces: tableOf('faces'), sizes: this.typed.rerolls ? tableOf('sizes') : undefined };
  }

  private tableFor(owner: FieldOwner, name: string, width: number, about?: string): Table {
    const [{ combatants }, record] = [this.state, recordIn(owner)];
    if (record) return this.recordsOf(record).table(`${record}_${name}`, width, about);
    if (owner === 'fight') return { ...scratchTable(name, width), about };
    return combatants[owner === 'side' ? 'sideTable' : 'seatTable'](name, width, about);
  }

  private phaseOf(moment: Moment): Phase {
    if (moment === 'aftermath' || moment === 'rest') return 'after';
    if (moment === 'resolve') return 'resolve';
    return this.isSimultaneous && moment.startsWith('turn') ? 'opening' : 'fight';
  }

  private outermost(phase: Phase, name: string, owner?: Expr): Frame {
    return new Frame(this, { phase, name, owner, roller: NOBODY, locals: new Map(), passes: () => 1 });
  }

  /** Calls the function that `source` has for this `variant`, which `write` writes the first time. */
  private invoke(
    caller: Frame,
    source: Instance | Field,
    variant: string,
    args: readonly Expr[],
    { name, parameters, hasResult }: { name: string; parameters: Variable[]; hasResult: boolean },
    write: (frame: Frame) => void,
  ): Expr {
    const { b } = this.state;
    const { phase, wayOut } = caller.context;
    const variants = this.functions.get(source) ?? new Map<string, Generated>();
    const key = `${variant} ${wayOut !== undefined}`;
    this.functions.set(source, variants);
    if (!variants.has(key)) {
      const [passes, variable] = [fixedVariable('passes'), hasResult ? resultVariable(name) : undefined];
      const all = [...parameters];
      const askPasses = (): Expr => {
        if (!all.includes(passes)) all.push(passes);
        return passes;
      };
      const func = b.define({ name, parameters: all, result: variable }, () =>
        b.block((done) => {
          const context: FrameContext = { phase, name, roller: NOBODY, locals: new Map(), passes: askPasses };
          write(new Frame(this, { ...context, result: { variable, done }, wayOut: wayOut && done }));
        }),
      );
      variants.set(key, { func, takesPasses: all.includes(passes) });
    }
    const { func, takesPasses } = variants.get(key)!;
    const result = b.call(func, takesPasses ? [...args, caller.context.passes()] : args);
    if (wayOut) b.if(this.isLineLost, () => b.exit(wayOut));
    return result;
  }
}
