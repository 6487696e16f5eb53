import { below, plus } from '../../ir/ops.js';
import type { Block, Expr, For, Func, HostCall, Label, MachineStep, Table, Variable } from '../../ir/program.js';
import { visitExprs, visitSteps } from '../../ir/walk.js';
import { I32, INT, MEMORY_COPY, OP, type Signature, type ValueType, VOID, type WasmFunction } from './binary.js';
import { WasmWriter } from './expressions.js';
import { IMPORTS } from './instance.js';
import type { Storage } from './storage.js';

/** V8 refuses a function of 50,000 locals, and is slow long before. Nothing recurses, so globals serve for the rest. */
const MOST_LOCALS = 2_000;

type Callees = ReadonlyMap<Func, Signature & { readonly index: number }>;

/** A longer block frees each local at its last use, since V8's memory grows with the locals times the branches. */
const LONG_BLOCK = 100;

/** For each step of a block, those of the block's own variables that are dead after it. */
function deathsIn(block: Block<MachineStep>): Variable[][] {
  const declared = block.flatMap((step) => (step.kind === 'declare' ? [step.variable] : []));
  // A global may be used by any call.
  const living = new Set<Expr | undefined>(declared.filter(({ isGlobal }) => !isGlobal));
  const deathsAt = (step: MachineStep): Variable[] => {
    const dead: Variable[] = [];
    const use = (part: Expr | undefined): unknown => living.delete(part) && dead.push(part as Variable);
    visitSteps([step], (inner) => {
      use('variable' in inner ? inner.variable : 'into' in inner ? inner.into : undefined);
      visitExprs(inner, use);
    });
    return dead;
  };
  return block.toReversed().map(deathsAt).reverse();
}

export class FunctionWriter extends WasmWriter {
  /** The constructs that are open, outermost first. */
  private readonly open: (Label | undefined)[] = [];

  constructor(
    storage: Storage,
    private readonly callees: Callees = new Map(),
  ) {
    super(storage);
  }

  func({ parameters, result }: Omit<Func, 'name'>, write: () => void): WasmFunction {
    for (const parameter of parameters) this.registers.set(parameter, this.borrow(this.storage.typeOf(parameter)));
    if (result) this.registers.set(result, this.borrow(this.storage.typeOf(result)));
    write();
    if (result) this.get(this.registerOf(result));
    return {
      parameters: this.localTypes.slice(0, parameters.length),
      result: result && this.registerOf(result).type,
      locals: this.localTypes.slice(parameters.length),
      code: this.code.written,
    };
  }

  block(block: Block<MachineStep>): void {
    if (block.length <= LONG_BLOCK) {
      for (const step of block) this.step(step);
      for (const step of block) if (step.kind === 'declare') this.giveBack(this.registerOf(step.variable));
      return;
    }
    for (const [place, dead] of deathsIn(block).entries()) {
      this.step(block[place]!);
      for (const variable of dead) this.giveBack(this.registerOf(variable));
    }
  }

  nested(opcode: number, label: Label | undefined, write: () => void): void {
    this.code.put(opcode, VOID);
    this.open.push(label);
    write();
    this.open.pop();
    this.code.put(OP.end);
  }

  branch(opcode: number, label: Label): void {
    this.code.put(opcode).integer(this.open.length - 1 - this.open.lastIndexOf(label));
  }

  /** A global that no other function has used is a local after all, since `main` is written last. */
  private declare(variable: Variable, type: ValueType, value: Expr): void {
    if (this.localTypes.length > MOST_LOCALS) this.storage.global(variable, type);
    if (!this.storage.globals.has(variable)) this.registers.set(variable, this.borrow(type));
    this.set(variable, value);
  }

  private set(variable: Variable, value: Expr): void {
    const { type } = this.registerOf(variable);
    this.write(value, type);
    this.take(type, variable);
  }

  /** Takes the value that is left, which is of this type. */
  take(type: ValueType, into: Variable | undefined): void {
    const register = into && this.registerOf(into);
    if (!register) {
      this.code.put(OP.drop);
      return;
    }
    this.convert(type, register.type);
    this.put(register);
  }

  private call(callee: Signature & { index: number }, { args, into }: Pick<HostCall, 'args'> & { into?: Variable }) {
    for (const [place, arg] of args.entries()) this.write(arg, callee.parameters[place]!);
    this.code.put(OP.call).integer(callee.index);
    if (callee.result) this.take(callee.result, into);
  }

  /** The test is at the loop's foot as well as before it, which leaves one branch for each pass. */
  private count({ label, variable, from, to, body }: For<MachineStep>): void {
    this.declare(variable, this.storage.typeOf(variable, plus(variable, 1)), from);
    this.write(below(from, to), I32);
    this.nested(OP.if, label, () =>
      this.nested(OP.loop, undefined, () => {
        this.block(body);
        this.set(variable, plus(variable, 1));
        this.write(below(variable, to), I32);
        this.code.put(OP.brIf, 0);
      }),
    );
    this.giveBack(this.registerOf(variable));
  }

  private address(table: Table, index: Expr): void {
    const placed = this.storage.place(table);
    this.offset(placed, index);
    this.code.put(INT.const).integer(placed.address).put(INT.add);
  }

  step(step: MachineStep): void {
    switch (step.kind) {
      case 'declare':
        this.declare(step.variable, this.storage.typeOf(step.variable), 0);
        break;
      case 'set':
        this.set(step.variable, step.value);
        break;
      case 'store': {
        const table = this.storage.place(step.table);
        this.offset(table, step.index);
        this.write(step.value, table.type);
        this.access('store', table);
        break;
      }
      case 'copy':
        this.address(step.table, step.to);
        this.address(step.table, step.from);
        this.offset(this.storage.place(step.table), step.count);
        this.code.put(...MEMORY_COPY);
        break;
      case 'if':
        this.write(step.test, I32);
        this.nested(OP.if, undefined, () => {
          this.block(step.yes);
          if (step.no.length > 0) this.code.put(OP.else);
          this.block(step.no);
        });
        break;
      case 'block':
        this.nested(OP.block, step.label, () => this.block(step.body));
        break;
      case 'loop':
        this.nested(OP.block, step.label, () =>
          this.nested(OP.loop, undefined, () => {
            this.block(step.body);
            this.code.put(OP.br, 0);
          }),
        );
        break;
      case 'for':
        this.count(step);
        break;
      case 'exit':
        this.branch(OP.br, step.label);
        break;
      case 'call':
        this.call(this.callees.get(step.callee)!, step);
        break;
      case 'host':
        this.call(IMPORTS.find(({ name }) => name === step.name)!, step);
        if (step.name === 'fail') this.code.put(OP.unreachable);
        break;
    }
  }
}
