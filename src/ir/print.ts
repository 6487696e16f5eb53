/** Writes a program of any stage as text, for people to read. */
import { printable } from '../base/diagnostics.js';
import type { AnyStep, Block, Expr, Func, Label, Program, Table, Variable } from './program.js';

const INFIX = new Set(['+', '-', '*', '/', '==', '<', '<=', 'and', 'or']);

class Printer {
  readonly lines: string[] = [];
  private readonly names = new Map<object, string>();
  private readonly uses = new Map<string, number>();

  /** Things that share a name are told apart by a number. */
  private name(thing: Variable | Table | Label | Func): string {
    if (!this.names.has(thing)) {
      const name = thing.name.replaceAll(' ', '_');
      const earlier = this.uses.get(name) ?? 0;
      this.uses.set(name, earlier + 1);
      this.names.set(thing, earlier ? `${name}.${earlier}` : name);
    }
    return this.names.get(thing)!;
  }

  private list(exprs: readonly Expr[]): string {
    return exprs.map((expr) => this.expr(expr)).join(', ');
  }

  private operand(expr: Expr): string {
    return typeof expr === 'object' && INFIX.has(expr.op) ? `(${this.expr(expr)})` : this.expr(expr);
  }

  private expr(expr: Expr): string {
    if (typeof expr === 'number') return String(expr);
    if (expr.op === 'variable') return this.name(expr);
    if (expr.op === 'nobody') return 'nobody';
    if (expr.op === 'load') return `${this.name(expr.table)}[${this.expr(expr.a)}]`;
    if (!('b' in expr)) return `${expr.op}(${this.expr(expr.a)})`;
    if (INFIX.has(expr.op)) return `${this.operand(expr.a)} ${expr.op} ${this.operand(expr.b)}`;
    return `${expr.op}(${this.list('c' in expr ? [expr.a, expr.b, expr.c] : [expr.a, expr.b])})`;
  }

  private head(step: AnyStep): string {
    switch (step.kind) {
      case 'declare':
        return `${step.variable.isGlobal ? 'global' : 'let'} ${this.name(step.variable)}`;
      case 'set':
        return `${this.name(step.variable)} = ${this.expr(step.value)}`;
      case 'store':
        return `${this.name(step.table)}[${this.expr(step.index)}] = ${this.expr(step.value)}`;
      case 'copy':
        return `copy(${this.name(step.table)}, ${this.list([step.to, step.from, step.count])})`;
      case 'forget':
        return `forget(${this.name(step.table)}, ${this.list([step.index, step.end])})`;
      case 'die': {
        const predicate = step.onlyIf === undefined ? '' : ` if ${this.expr(step.onlyIf)}`;
        return `${this.name(step.variable)} = die(${this.expr(step.size)})${predicate}`;
      }
      case 'call':
      case 'host': {
        const callee = step.kind === 'call' ? this.name(step.callee) : `host.${step.name}`;
        return `${step.into ? `${this.name(step.into)} = ` : ''}${callee}(${this.list(step.args)})`;
      }
      case 'if':
        return `if ${this.expr(step.test)}`;
      case 'block':
      case 'loop':
        return this.name(step.label);
      case 'for':
        return `${this.name(step.label)} ${this.name(step.variable)} from ${this.expr(step.from)} below ${this.expr(step.to)}`;
      case 'stream':
        return `stream(${this.list(step.keys)})`;
      case 'exit':
        return `exit ${this.name(step.label)}`;
      case 'fail':
        return `fail(${this.expr(step.value)})  # ${printable(step.fault.cause(0))}`;
      case 'spend':
        return `spend(${this.expr(step.value)})`;
      case 'add':
      case 'bin':
      case 'peak':
        return `${step.kind}(${this.list([step.index, step.value])})`;
      case 'note':
        return `note ${step.note.kind}(${this.list(step.args)})`;
      case 'meet':
      case 'reset-steps':
        return step.kind;
    }
  }

  private nested(head: string, body: Block<AnyStep>, indent: string, otherwise: Block<AnyStep> = []): void {
    this.lines.push(`${indent}${head} {`);
    this.block(body, `${indent}  `);
    if (otherwise.length > 0) this.nested('} else', otherwise, indent);
    else this.lines.push(`${indent}}`);
  }

  private block(block: Block<AnyStep>, indent: string): void {
    for (const [place, step] of block.entries()) {
      const last = block[place - 1];
      const isInitializer = last?.kind === 'declare' && 'variable' in step && step.variable === last.variable;
      if (step.kind === 'if') this.nested(this.head(step), step.yes, indent, step.no);
      else if ('body' in step) this.nested(this.head(step), step.body, indent);
      else if (isInitializer) this.lines.push(this.lines.pop()!.replace(/\S+$/, () => this.head(step)));
      else this.lines.push(indent + this.head(step));
    }
  }

  program({ main, functions }: Program<AnyStep>): void {
    for (const [func, body] of functions) {
      const head = `function ${this.name(func)}(${this.list(func.parameters)})`;
      this.nested(func.result ? `${head} -> ${this.name(func.result)}` : head, body, '');
      this.lines.push('');
    }
    this.nested('main', main, '');
  }
}

export function printProgram(program: Program<AnyStep>): string {
  const printer = new Printer();
  printer.program(program);
  return printer.lines.join('\n');
}
