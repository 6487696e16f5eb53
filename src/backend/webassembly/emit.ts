import type { Block, Func, MachineStep } from '../../ir/program.js';
import type { Analyzed } from '../../ir/range-analysis.js';
import { assemble, PAGE, type Signature, type WasmFunction } from './binary.js';
import { FunctionWriter } from './functions.js';
import { type Binary, IMPORTS } from './instance.js';
import { Storage } from './storage.js';

export const MAIN = { parameters: [], result: undefined };

/** The last function is the one that is run. */
export function binaryOf(storage: Storage, functions: readonly WasmFunction[]): Binary {
  const globals = Array.from(storage.globals.values(), ({ type }) => type);
  const bytes = assemble({ imports: IMPORTS, globals, functions });
  return { bytes, pages: Math.ceil(storage.bytes / PAGE), tables: [...storage.tables.values()] };
}

/**
 * Unlike JavaScript, WebAssembly is fast from its first fight, and V8 never drops its optimized code when a rare branch
 * is first taken.
 */
export function toWebAssembly({ main, functions: bodies, ranges }: Analyzed<MachineStep>): Binary {
  const storage = new Storage(ranges);
  const callees = new Map<Func, Signature & { index: number }>();
  const write = (func: Omit<Func, 'name'>, body: Block<MachineStep>): WasmFunction => {
    const writer = new FunctionWriter(storage, callees);
    return writer.func(func, () => writer.block(body));
  };
  const functions = Array.from(bodies, ([func, body]) => {
    const written = write(func, body);
    callees.set(func, { ...written, index: IMPORTS.length + callees.size });
    return written;
  });
  return binaryOf(storage, [...functions, write(MAIN, main)]);
}
