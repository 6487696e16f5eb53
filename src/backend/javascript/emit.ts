import type { Block, Expr, Func, MachineStep, Variable } from '../../ir/program.js';
import { isInt32 } from '../../ir/range.js';
import type { Analyzed } from '../../ir/range-analysis.js';
import { connect, headerOf, type Machine } from '../machine.js';
import { evaluate, JavaScriptWriter } from './expressions.js';

class StepWriter extends JavaScriptWriter {
  readonly globals: string[] = [];

  block(block: Block<MachineStep>): string {
    return `{\n${block.map((step) => this.step(step)).join('\n')}\n}`;
  }

  func(func: Func, body: Block<MachineStep>): string {
    const result = func.result ? this.name(func.result) : 'result';
    return `function ${this.name(func)}(${this.list(func.parameters)}) { let ${result} = 0; ${this.block(body)} return ${result}; }`;
  }

  private list(exprs: readonly Expr[]): string {
    return exprs.map((expr) => this.value(expr)).join(', ');
  }

  private call(callee: string, args: readonly Expr[], into: Variable | undefined): string {
    return `${into ? `${this.name(into)} = ` : ''}${callee}(${this.list(args)});`;
  }

  private step(step: MachineStep): string {
    switch (step.kind) {
      case 'declare':
        if (step.variable.isGlobal) this.globals.push(this.name(step.variable));
        return `${step.variable.isGlobal ? '' : 'let '}${this.name(step.variable)} = 0;`;
      case 'set':
        return `${this.name(step.variable)} = ${this.value(step.value)};`;
      case 'store':
        return `${this.name(step.table)}[${this.value(step.index)}] = ${this.value(step.value)};`;
      case 'copy':
        return this.copy(step);
      case 'if':
        return `if (${this.test(step.test)}) ${this.block(step.yes)} else ${this.block(step.no)}`;
      case 'block':
      case 'loop':
        return `${this.name(step.label)}: ${step.kind === 'loop' ? 'for (;;) ' : ''}${this.block(step.body)}`;
      case 'for': {
        const index = this.name(step.variable);
        const head = `let ${index} = ${this.value(step.from)}; ${index} < ${this.value(step.to)}; ${index}++`;
        return `${this.name(step.label)}: for (${head}) ${this.block(step.body)}`;
      }
      case 'exit':
        return `break ${this.name(step.label)};`;
      case 'call':
        return this.call(this.name(step.callee), step.args, step.into);
      case 'host':
        return this.call(`host.${step.name}`, step.args, step.into);
    }
  }
}

/** Makes a machine of a lowered program, as JavaScript over typed arrays. It is for where WebAssembly cannot run. */
export function toJavaScript({ main, functions, ranges }: Analyzed<MachineStep>): Machine {
  const writer = new StepWriter();
  const code = [...Array.from(functions, ([func, body]) => writer.func(func, body)), writer.block(main)];
  const { tables, globals } = writer;
  const arrays = tables.map((table) => new (isInt32(ranges.contents(table)) ? Int32Array : Float64Array)(table.size));
  const source = `let host, ${globals.join(', ')};
const [${tables.map((table) => writer.name(table))}] = arrays;
${code.slice(0, -1).join('\n')}
return (given) => { host = given; ${code.at(-1)} };`;
  const ports = connect(tables.map((table, place) => [headerOf(table), arrays[place]!]));
  return { ports, run: evaluate(source, { arrays }) };
}
