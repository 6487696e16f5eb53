import { InputError, printable } from '../base/diagnostics.js';
import type { Terminal } from '../report/terminal.js';
import type { Progress } from '../run/backlog.js';
import { WorkerFault } from '../run/worker-fault.js';

export const EXIT = { done: 0, checkFailed: 1, badInput: 2, ourFault: 3, interrupted: 130 } as const;

const CLEAR_LINE = '\r\x1b[K';
const WIDEST = 120;
const BAR_WIDTH = 24;
const REDRAW_MILLISECONDS = 100;

let barShown = false;

function clearBar(): void {
  if (barShown) process.stderr.write(CLEAR_LINE);
  barShown = false;
}

/** How standard output should be laid out. */
export function terminal(): Terminal {
  const { stdout } = process;
  return { width: Math.min(stdout.columns || WIDEST, WIDEST), color: Boolean(stdout.isTTY && stdout.hasColors()) };
}

/** Writes a result to standard output, as whole lines. */
export function print(text: string): void {
  clearBar();
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

/** Writes to standard error what is not a result. */
export function remark(text: string): void {
  clearBar();
  process.stderr.write(`${text.split('\n').map(printable).join('\n')}\n`);
}

/** A runner's `onProgress`: a bar on standard error, if that is a terminal. `print` and `remark` clear it. */
export function progressBar(): ((progress: Progress) => void) | undefined {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return undefined;
  let drawnAt = performance.now();
  return ({ done, total, unit }) => {
    if (performance.now() - drawnAt < REDRAW_MILLISECONDS) return;
    drawnAt = performance.now();
    const bar = '█'.repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '░');
    const line = `${bar} ${Math.floor((100 * done) / total)}% of ${total.toLocaleString('en-US')} ${unit}`;
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    barShown = true;
  };
}

/** Shows what went wrong, and gives the exit status for it. */
export function complain(error: unknown): number {
  const isExpected = error instanceof InputError || error instanceof WorkerFault;
  const details = error instanceof Error ? error.stack : error;
  remark(isExpected ? error.message : `This is a bug in Woundlab, not in your files.\n${details}`);
  return error instanceof InputError ? EXIT.badInput : EXIT.ourFault;
}
