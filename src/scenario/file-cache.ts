import { type Mistakes, refuse } from '../base/diagnostics.js';
import type { Files, Source } from '../base/source.js';
import { suggest } from '../base/suggest.js';
import { gather, refuseUnknownPart } from '../language/gather.js';
import type { RuleSet } from '../language/rule-set.js';
import { type Bestiary, readBestiaries } from './bestiary.js';
import type { Declared } from './declared.js';
import { pathFrom } from './files.js';
import { fold, Names } from './names.js';
import { loadRuleSet, type RulesChoice } from './rule-sets.js';
import { singleValue } from './shape.js';
import type { Leaf, TreeNode } from './tree.js';

const isPath = (text: string): boolean => /[/\\]|\.rules$/i.test(text);

/** The source of the rule set that `name` gives: a bundled name, or a path. */
export function findRules({ text, at }: Leaf, files: Files): Source {
  if (isPath(text)) return files.read(text, at);
  const names = files.bundledNames();
  const source = files.bundled(new Names(names).find(text) ?? text);
  const mend = `${suggest(text, names) ?? ''} For a file of your own, write ./${text}.rules.`.trim();
  return source ?? refuse(`There is no bundled rule set called "${text}".`, at, mend);
}

/** The source of an item of `with`: a part of the library, or a path. */
export function findLayer({ text, at }: Leaf, files: Files): Source {
  if (isPath(text)) return files.read(text, at);
  const part = files.bundled(`library/${fold(text).replaceAll('_', '-')}`);
  if (part) return part;
  if (new Names(files.bundledNames()).find(text)) refuse(`${text} is a whole rule set.`, at, `Write rules: ${text}`);
  return refuseUnknownPart(text, at, files, `For a file of your own, write ./${text}.rules.`);
}

/** The parts of the library that can be added to any rules that use `common`, each after those that it brings. */
const ADDABLE = ['area-attacks', 'named-attacks', 'damage-types', 'ranks', 'surprise', 'finishing-off'];

function kept<Value>(map: Map<string, Value>, key: string, make: () => Value): Value {
  if (!map.has(key)) map.set(key, make());
  return map.get(key)!;
}

/** The files that a scenario names, each read once however many times the scenario is built. */
export class FileCache {
  private readonly files: Files;
  private readonly ruleSets = new Map<string, RuleSet>();
  private readonly bestiaries = new Map<string, Bestiary>();

  constructor(files: Files) {
    const read = new Map<string, Source>();
    const bundled = new Map<string, Source | undefined>();
    const names = new Map<string, readonly string[]>();
    this.files = {
      parsed: (source) => files.parsed?.(source),
      read: (path, at) => kept(read, pathFrom(path, at), () => files.read(path, at)),
      bundled: (name) => kept(bundled, name, () => files.bundled(name)),
      bundledNames: (folder = '') => kept(names, folder, () => files.bundledNames(folder)),
    };
  }

  ruleSet(choice: RulesChoice): RuleSet {
    const source = findRules(choice.rules, this.files);
    const layers = choice.layers.map((item) => ({
      source: findLayer(singleValue({ name: 'Each item of with', at: item.at, value: item }), this.files),
      at: item.at,
    }));
    const key = [source, ...layers.map((layer) => layer.source)].map(({ path }) => path).join('\n');
    return kept(this.ruleSets, key, () => loadRuleSet(source, this.files, layers));
  }

  /** The part that would give these rules a stat of that name. */
  partWith(stat: string, { sources }: RuleSet): string | undefined {
    const has = (path: string): boolean => sources.some((source) => source.path === path);
    if (!has(this.files.bundled('library/common')!.path)) return undefined;
    return ADDABLE.find((part) =>
      gather(this.files.bundled(`library/${part}`)!, this.files)
        .flatMap(({ source, declarations }) => (has(source.path) ? [] : declarations))
        .some((item) => item.kind === 'field' && item.role !== 'track' && item.name === fold(stat)),
    );
  }

  bestiary(paths: readonly TreeNode[], declared: Declared, mistakes: Mistakes): Bestiary {
    return kept(this.bestiaries, `${paths.map(({ at }) => at.start)} ${declared.names('stats')}`, () =>
      readBestiaries(paths, this.files, declared, mistakes),
    );
  }
}
