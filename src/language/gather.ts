import { LIMITS } from '../limits.js';
import { refuse } from './diagnostics.js';
import { parseRules } from './parse.js';
import type { Files, Source } from './source.js';
import { suggest } from './suggest.js';
import type { Declaration } from './syntax.js';

export interface RulesFile {
  readonly source: Source;
  /** Whether it was taken in by a bundled name. */
  readonly isBundled: boolean;
  readonly declarations: readonly Declaration[];
}

type Link = Extract<Declaration, { kind: 'extends' | 'use' }>;

function follow({ kind, name, isPath, at }: Link, files: Files): Source {
  if (isPath) return files.read(name, at);
  const found = files.bundled(`${kind === 'use' ? 'library/' : ''}${name.toLowerCase()}`);
  if (found) return found;
  const own = `For a file of your own, write: ${kind} "./${name}.rules"`;
  if (kind === 'use') refuse(`The library has no part called "${name}".`, at, own);
  return refuse(`No bundled rule set is called "${name}".`, at, `${suggest(name, files.bundledNames())} ${own}`);
}

/** The rule sets of one scenario share most of the library, which need only be parsed once. */
const parsed = new WeakMap<Source, Declaration[]>();

/** Every file that goes into a rule set, once each, and each after those that it builds on. */
export function gather(own: Source, files: Files): RulesFile[] {
  const gathered = new Map<string, RulesFile>();
  const visit = (source: Source, trail: readonly string[], isBundled: boolean): void => {
    if (gathered.has(source.path)) return;
    const declarations = parsed.get(source) ?? parseRules(source);
    parsed.set(source, declarations);
    const links = declarations.filter((item): item is Link => item.kind === 'extends' || item.kind === 'use');
    const [, second] = links.filter(({ kind }) => kind === 'extends');
    if (second) refuse('A rule set extends only one other.', second.at, 'Take in further parts with "use".');
    for (const link of links) {
      const next = follow(link, files);
      const onward = [...trail, next.path];
      if (trail.includes(next.path))
        refuse(`These files build on each other in a circle: ${onward.join(' → ')}`, link.at);
      if (trail.length > LIMITS.nesting) refuse(`Files build on each other more than ${LIMITS.nesting} deep.`, link.at);
      visit(next, onward, isBundled || !link.isPath);
    }
    gathered.set(source.path, { source, isBundled, declarations });
  };
  for (const source of [files.bundled('library/core')!, own]) visit(source, [source.path], source !== own);
  return [...gathered.values()];
}
