import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { RecentlyUsed } from '../base/recently-used.js';
import { BUNDLED, type Files, type Source, type Span } from '../base/source.js';
import { nearest, suggest } from '../base/suggest.js';
import { parseRules } from './parse.js';
import { fingerprintOf } from './rule-set.js';
import type { Declaration } from './syntax.js';

export interface RulesFile {
  readonly source: Source;
  /** Whether it comes with Woundlab. */
  readonly isBundled: boolean;
  /** Whether it is the core library, which every rule set starts from. */
  readonly isCore: boolean;
  /** What it extends and uses, and whether by `new use`. */
  readonly buildsOn: readonly { readonly path: string; readonly isNew: boolean }[];
  readonly declarations: readonly Declaration[];
}

type ParsedRules = Pick<RulesFile, 'source' | 'declarations'>;

type Link = Extract<Declaration, { kind: 'extends' | 'use' }>;

/** `own` says how a file of the designer's own would be named there. */
export function refuseUnknownPart(name: string, at: Span, files: Files, own: string): never {
  const near = nearest(name, files.bundledNames('library/'));
  return refuse(`The library has no part called "${name}".`, at, near ? `Did you mean "${near}"? ${own}` : own);
}

export function follow({ kind, name, isPath, at }: Link, files: Files): Source {
  if (isPath) return files.read(name, at);
  const found = files.bundled(`${kind === 'use' ? 'library/' : ''}${name.toLowerCase()}`);
  if (found) return found;
  const own = `For a file of your own, write: ${kind} "./${name}.rules"`;
  if (kind === 'use') refuseUnknownPart(name, at, files, own);
  return refuse(`No bundled rule set is called "${name}".`, at, `${suggest(name, files.bundledNames())} ${own}`);
}

/** Rule sets share most of the library, and an edit leaves most files as they were. */
const parsed = new RecentlyUsed<ParsedRules>(64);

function parse(source: Source, files: Files): ParsedRules {
  const ahead = source.path.startsWith(BUNDLED) ? (files.parsed?.(source) as ParsedRules | undefined) : undefined;
  return ahead ?? { source, declarations: parseRules(source) };
}

/** A file that a scenario lays over its rules, and where it does so. */
export interface RulesLayer {
  readonly source: Source;
  readonly at: Span;
}

/** Every file that goes into a rule set, once each, and each after those that it builds on. */
export function gather(own: Source, files: Files, layers: readonly RulesLayer[] = []): RulesFile[] {
  const gathered = new Map<string, RulesFile>();
  const visit = (read: Source, trail: readonly string[], isBundled: boolean): void => {
    if (gathered.has(read.path)) return;
    // The source that was parsed stands for its equals, since spans are compared by it.
    const { source, declarations } = parsed.get(fingerprintOf([read]), () => parse(read, files));
    const links = declarations.filter((item): item is Link => item.kind === 'extends' || item.kind === 'use');
    const [, second] = links.filter(({ kind }) => kind === 'extends');
    if (second) refuse('A rule set extends only one other.', second.at, 'Add more parts with "use".');
    const buildsOn = links.map((link) => {
      const next = follow(link, files);
      const onward = [...trail, next.path];
      if (trail.includes(next.path))
        refuse(`These files build on each other in a cycle: ${onward.join(' → ')}`, link.at);
      if (trail.length > LIMITS.nesting) refuse(`Files build on each other more than ${LIMITS.nesting} deep.`, link.at);
      visit(next, onward, isBundled || !link.isPath);
      return { path: next.path, isNew: link.mark === 'new' };
    });
    gathered.set(source.path, { source, isBundled, isCore: gathered.size === 0, buildsOn, declarations });
  };
  for (const source of [files.bundled('library/core')!, own])
    visit(source, [source.path], source !== own || own.path.startsWith(BUNDLED));
  for (const { source, at } of layers) {
    const below = new Set(gathered.keys());
    if (below.has(source.path)) continue;
    visit(source, [source.path], source.path.startsWith(BUNDLED));
    const added = [...gathered.values()].filter((file) => !below.has(file.source.path));
    // Its turn and its attack would take the place of the designer's own.
    const common = files.bundled('library/common')!.path;
    if (source.path.startsWith(BUNDLED) && added.some((file) => file.source.path === common)) {
      const mend = `Put "use common" at the top of ${own.path}, where your own rules then replace what they need to.`;
      refuse(`This part is for rules that use "common", and ${own.path} does not.`, at, mend);
    }
    const links = added
      .flatMap(({ declarations }) => declarations)
      .filter((item): item is Link => item.kind === 'extends');
    const foreign = links.find((link) => !below.has(follow(link, files).path));
    if (foreign) {
      const mend = 'Name it under "rules", or take out its "extends" line.';
      refuse(`${source.path} extends ${foreign.name}, so it cannot be added to other rules.`, at, mend);
    }
  }
  return [...gathered.values()];
}
