import { fold } from '../scenario/names.js';

/** What is left of some text without the differences that a scenario ignores: letter case and spacing. */
export function normalized(text: string): string {
  return fold(text).replace(/_?([^\p{L}\p{N}_])_?/gu, '$1');
}

/** For each current name that has one, its recorded name: the very same if it can be, or else another spelling. */
export function matchNames(current: readonly string[], recorded: Iterable<string>): Map<string, string> {
  const [wanted, known] = [new Set(current), new Set(recorded)];
  const spare = new Map([...known].filter((name) => !wanted.has(name)).map((name) => [normalized(name), name]));
  const matches = new Map<string, string>();
  for (const name of current) {
    const match = known.has(name) ? name : spare.get(normalized(name));
    if (match === undefined) continue;
    matches.set(name, match);
    if (match !== name) spare.delete(normalized(name));
  }
  return matches;
}
