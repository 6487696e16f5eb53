import { positionOf } from '../../base/diagnostics.js';
import type { Span } from '../../base/source.js';
import type { WatchedLine } from '../../sampler/told-fight.js';

/** The stats and then the tracks that change in a fight, which are those worth a column. The most changed lead. */
export function changingFields(lines: readonly WatchedLine[]): string[] {
  const valuesOf = new Map<string, Set<string>>();
  const changes = new Map<string, number>();
  const stats = new Set<string>();
  for (const { name: who, fields } of new Set(lines.flatMap(({ state }) => state.combatants))) {
    for (const { name, value, role } of fields) {
      if (role === 'stat') stats.add(name);
      const key = `${who}\n${name}`;
      const values = valuesOf.get(key) ?? new Set([value]);
      if (!values.has(value)) changes.set(name, (changes.get(name) ?? 0) + 1);
      valuesOf.set(key, values.add(value));
    }
  }
  return [...changes.keys()].sort(
    (a, b) => Number(stats.has(b)) - Number(stats.has(a)) || changes.get(b)! - changes.get(a)!,
  );
}

/** The line on which a span starts, between its neighbors. */
export function linesAround(at: Span, reach: number): { number: number; text: string; isIt: boolean }[] {
  const { line } = positionOf(at);
  const first = Math.max(1, line - reach);
  return at.source.text
    .split(/\r\n?|\n/)
    .slice(first - 1, first + 2 * reach)
    .map((text, place) => ({ number: first + place, text, isIt: first + place === line }));
}

/** The step at which what was looked for happens: an event's own line, or else the start. */
export function stepFound(lines: readonly WatchedLine[], find: string | undefined): number {
  const event = find?.replace(/^events\./, '');
  return Math.max(0, event ? lines.findIndex(({ kind, text }) => kind === 'event' && text.includes(event)) : 0);
}
