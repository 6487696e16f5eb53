import { positionOf } from '../../base/diagnostics.js';
import type { Span } from '../../base/source.js';
import type { WatchedLine } from '../../sampler/told-fight.js';

/** The names of the combatants' stats and tracks that change in the course of a fight, which are those worth a column. */
export function changingFields(lines: readonly WatchedLine[]): string[] {
  const first = new Map<string, string>();
  const changing = new Set<string>();
  for (const { name: who, fields } of new Set(lines.flatMap(({ state }) => state.combatants))) {
    for (const { name, value } of fields) {
      const key = `${who}\n${name}`;
      if (!first.has(key)) first.set(key, value);
      else if (first.get(key) !== value) changing.add(name);
    }
  }
  return [...changing];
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
