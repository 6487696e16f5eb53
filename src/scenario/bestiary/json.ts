import type { Mistakes } from '../../base/diagnostics.js';
import { refuse } from '../../base/diagnostics.js';
import { LIMITS } from '../../base/limits.js';
import type { Source } from '../../base/source.js';
import { fold } from '../names.js';
import type { MappingEntry, TreeNode } from '../tree.js';
import { givenTwice, readYaml } from '../yaml.js';

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** The tree that `readYaml` would give, many times sooner if the text is sound JSON. */
export function readData(source: Source, mistakes: Mistakes): TreeNode {
  const text = source.text.replace(/^\ufeff/, ' ');
  if (!isJson(text)) return readYaml(source, mistakes);
  const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]|[^\s,:{}[\]]+/g;
  const folded = new Map<string, string>();

  /** Undefined at a closing bracket. */
  const next = (depth: number): TreeNode | undefined => {
    const { 0: token, index: start } = tokens.exec(text)!;
    const at = { source, start, end: tokens.lastIndex };
    if (depth > LIMITS.nesting) refuse(`This nests more than ${LIMITS.nesting} deep.`, at);
    if (token === ']' || token === '}') return undefined;
    if (token === 'null') return { kind: 'null', at };
    if (token !== '[' && token !== '{')
      return { kind: 'leaf', text: token[0] === '"' ? JSON.parse(token).trim() : token, at };
    const items: TreeNode[] = [];
    for (let item = next(depth + 1); item; item = next(depth + 1)) items.push(item);
    if (token === '[') return { kind: 'list', items, at };
    const entries = new Map<string, MappingEntry>();
    for (const [place, key] of items.entries()) {
      if (place % 2 === 1 || key.kind !== 'leaf') continue;
      if (!folded.has(key.text)) folded.set(key.text, fold(key.text));
      const entry = { name: key.text, at: key.at, value: items[place + 1]! };
      const earlier = entries.get(folded.get(key.text)!);
      if (earlier) mistakes.add(givenTwice(earlier, entry));
      else entries.set(folded.get(key.text)!, entry);
    }
    return { kind: 'mapping', entries, at };
  };
  return next(0)!;
}
