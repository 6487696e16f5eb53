import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { realPath } from '../node/paths.js';
import { remark } from './terminal.js';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };
/** An opener that has not failed by then may be the browser itself, which runs on. */
const PATIENCE_MILLISECONDS = 2_000;

/** A command's words, which may be in quotes. A program's own path needs none, though it has spaces. */
function wordsOf(command: string): string[] {
  if (existsSync(command)) return [command];
  const words = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

/** Shows a file in the browser that `BROWSER` names, or else in the system's own. There, `%s` stands for the file. */
export function openInBrowser(path: string): void {
  const command = process.env.BROWSER?.trim() || OPENERS[process.platform] || 'xdg-open';
  const [opener, ...words] = wordsOf(command);
  const hasPlace = words.some((word) => word.includes('%s'));
  const args = (hasPlace ? words : [...words, '%s']).map((word) => word.split('%s').join(realPath(path)));
  const giveUp = (cause: string): void => remark(`${cause}. Open ${path} in a browser yourself.`);
  const child = spawn(opener || command, args, { detached: true, stdio: 'ignore' })
    .on('error', () => giveUp(`Could not start ${opener}`))
    // Windows' Explorer exits with 1 whatever happens.
    .on('exit', (status) => status !== 0 && command !== OPENERS.win32 && giveUp(`${opener} failed`));
  setTimeout(() => child.unref(), PATIENCE_MILLISECONDS).unref();
}
