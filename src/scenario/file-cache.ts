import { type Mistakes, refuse } from '../base/diagnostics.js';
import type { Files, Source } from '../base/source.js';
import { suggest } from '../base/suggest.js';
import type { RuleSet } from '../language/rule-set.js';
import { type Bestiary, readBestiaries } from './bestiary.js';
import type { Declared } from './declared.js';
import { pathFrom } from './files.js';
import { Names } from './names.js';
import { loadRuleSet } from './rule-sets.js';
import type { Leaf, TreeNode } from './tree.js';

/** The source of the rule set that `name` gives: a bundled name, or a path. */
export function findRules({ text, at }: Leaf, files: Files): Source {
  if (/[/\\]|\.rules$/i.test(text)) return files.read(text, at);
  const names = files.bundledNames();
  const source = files.bundled(new Names(names).find(text) ?? text);
  const mend = `${suggest(text, names) ?? ''} For a file of your own, write ./${text}.rules.`.trim();
  return source ?? refuse(`There is no bundled rule set called "${text}".`, at, mend);
}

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
    let names: readonly string[] | undefined;
    this.files = {
      read: (path, at) => kept(read, pathFrom(path, at), () => files.read(path, at)),
      bundled: (name) => kept(bundled, name, () => files.bundled(name)),
      bundledNames: () => (names ??= files.bundledNames()),
    };
  }

  ruleSet(name: Leaf): RuleSet {
    const source = findRules(name, this.files);
    return kept(this.ruleSets, source.path, () => loadRuleSet(source, this.files));
  }

  bestiary(paths: readonly TreeNode[], declared: Declared, mistakes: Mistakes): Bestiary {
    return kept(this.bestiaries, `${paths.map(({ at }) => at.start)} ${declared.names('stats')}`, () =>
      readBestiaries(paths, this.files, declared, mistakes),
    );
  }
}
