/** Checks what the types of the IR cannot say. Tests run it after every pass. */
import type { AnyStep, Block, Func, Label, Program, Variable } from './program.js';
import { blocksOf, visitExprs } from './walk.js';

class Validator {
  readonly problems: string[] = [];
  /** The functions so far, with whether each rolls dice in its caller's stream. */
  private readonly rolls = new Map<Func, boolean>();
  private readonly declared = new Set<Variable>();
  private readonly assigned = new Set<Variable>();
  private readonly inScope = new Set<Variable | Label>();
  private func: Func | undefined;
  private isInStream = false;

  constructor({ main, functions }: Program<AnyStep>) {
    const globals = main.flatMap((step) => (step.kind === 'declare' && step.variable.isGlobal ? [step.variable] : []));
    for (const [func, body] of functions) {
      this.func = func;
      const own = func.result ? [...func.parameters, func.result] : func.parameters;
      for (const variable of own) this.declare(variable);
      for (const variable of func.parameters) this.assign(variable);
      for (const variable of globals) this.inScope.add(variable);
      this.block(body);
      this.rolls.set(func, this.rolls.get(func) ?? false);
      this.inScope.clear();
    }
    this.func = undefined;
    this.block(main);
  }

  private require(holds: boolean, problem: string): void {
    if (!holds) this.problems.push(`In ${this.func?.name ?? 'main'}, ${problem}.`);
  }

  private use(thing: Variable | Label): void {
    this.require(this.inScope.has(thing), `"${thing.name}" is out of scope`);
  }

  private declare(variable: Variable): void {
    this.require(!this.declared.has(variable), `"${variable.name}" is declared twice`);
    this.declared.add(variable);
    this.inScope.add(variable);
  }

  private assign(variable: Variable): void {
    this.use(variable);
    this.require(variable.changes || !this.assigned.has(variable), `"${variable.name}" must be set only once`);
    this.assigned.add(variable);
  }

  private roll(): void {
    if (this.isInStream) return;
    this.require(this.func !== undefined, 'a die is rolled outside any stream');
    if (this.func) this.rolls.set(this.func, true);
  }

  private block(block: Block<AnyStep>): void {
    for (const step of block) this.step(step);
    for (const step of block) if (step.kind === 'declare') this.inScope.delete(step.variable);
  }

  private step(step: AnyStep): void {
    visitExprs(step, (part) => part.op === 'variable' && this.use(part));
    if (step.kind === 'declare' || step.kind === 'for') this.declare(step.variable);
    if (step.kind !== 'declare' && 'variable' in step) this.assign(step.variable);
    if ('into' in step && step.into) this.assign(step.into);
    if (step.kind === 'die') this.roll();
    if (step.kind === 'exit') this.use(step.label);
    if (step.kind === 'store' || step.kind === 'copy') {
      this.require(!step.table.given, `the given table "${step.table.name}" is written`);
    }
    if (step.kind === 'call') {
      const { callee, args, into } = step;
      this.require(this.rolls.has(callee), `"${callee.name}" is called before it is defined`);
      this.require(args.length === callee.parameters.length, `"${callee.name}" is given the wrong arguments`);
      this.require(!into || callee.result !== undefined, `"${callee.name}" has no result`);
      if (this.rolls.get(callee)) this.roll();
    }
    this.inside(step);
  }

  private inside(step: AnyStep): void {
    const label = step.kind !== 'exit' && 'label' in step ? step.label : undefined;
    const wasInStream = this.isInStream;
    this.require(!wasInStream || step.kind !== 'stream', 'a stream is inside another');
    this.isInStream ||= step.kind === 'stream';
    if (label) this.inScope.add(label);
    for (const inner of blocksOf(step)) this.block(inner);
    if (label) this.inScope.delete(label);
    if (step.kind === 'for') this.inScope.delete(step.variable);
    this.isInStream = wasInStream;
  }
}

/** Gives a sentence for each way in which the program is malformed. */
export const validate = (program: Program<AnyStep>): string[] => new Validator(program).problems;
