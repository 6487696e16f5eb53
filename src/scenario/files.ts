import { refuse } from '../base/diagnostics.js';
import { BUNDLED, type Files, type Source, type Span } from '../base/source.js';

/** The path of a bundled file is the same wherever the package is installed, and names nothing on the disk. */
export const bundledPath = (name: string): string => `${BUNDLED}${name}.rules`;

export const isBundled = ({ path }: Source): boolean => path.startsWith(BUNDLED);

export const fileName = (path: string): string => path.split(/[/\\]/).at(-1)!;

/** `path` from the folder of the file that names it, with forward slashes. Only the disk knows where `..` leads. */
export function pathFrom(path: string, at: Span | undefined): string {
  const isAbsolute = /^([a-z]:)?[/\\]/i.test(path);
  const folder = at && !isAbsolute ? at.source.path.split(/[/\\]/).slice(0, -1) : [];
  const steps: string[] = [];
  for (const step of [...folder, ...path.split(/[/\\]/)]) {
    if (step !== '.' && (step !== '' || !steps.some(Boolean))) steps.push(step);
  }
  return steps.join('/');
}

/** A path from `pathFrom`, with each `..` cancelling the step before it, as it does where there are no links. */
export function plainPath(path: string): string {
  const steps: string[] = [];
  for (const step of path.split('/')) {
    if (step === '..' && steps.at(-1) && steps.at(-1) !== '..') steps.pop();
    else steps.push(step);
  }
  return steps.join('/');
}

/** Files that are already in memory, such as a scenario's `sources`, from which it can be loaded again anywhere. */
export function memoryFiles(sources: readonly Source[]): Files {
  const exact = sources.map((source) => [pathFrom(source.path, undefined), source] as const);
  const byPath = new Map([...exact.map(([path, source]) => [plainPath(path), source] as const), ...exact]);
  return {
    read(path, at) {
      const full = pathFrom(path, at);
      const wanted = byPath.has(full) ? full : plainPath(full);
      // A file that the disk gave under two paths is among the sources under the first only.
      const namesakes = (): Source[] =>
        sources.filter((one) => !isBundled(one) && fileName(one.path) === fileName(wanted));
      const found = byPath.has(wanted) ? [byPath.get(wanted)!] : namesakes();
      return found.length === 1 ? found[0]! : refuse(`There is no file ${wanted}.`, at);
    },
    bundled: (name) => byPath.get(bundledPath(name)),
    bundledNames: (folder = '') =>
      sources
        .filter(({ path }) => path.startsWith(BUNDLED + folder))
        .map(({ path }) => path.slice((BUNDLED + folder).length, -'.rules'.length))
        .filter((name) => !name.includes('/')),
  };
}
