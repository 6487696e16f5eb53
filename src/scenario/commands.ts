import { formatDiagnostic } from '../base/diagnostics.js';
import { assignmentsOf } from '../fight/cell.js';
import type { FightFault } from '../sampler/fault.js';
import type { Overrides, Scenario } from './scenario.js';

/** A word as a shell must be given it. */
export function shellWord(word: string): string {
  if (/^[\p{L}\p{N}_./=+,:%@-]+$/u.test(word)) return word;
  return /["$`\\!]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}

/** `woundlab VERB FILE WORDS…`, ready to paste. */
export function command(verb: string, path: string, words: readonly string[]): string {
  return ['woundlab', verb, path, ...words].map(shellWord).join(' ');
}

function flags(flag: string, values: readonly (string | number | undefined)[] = []): string[] {
  return values.flatMap((value) => (value === undefined ? [] : [flag, String(value)]));
}

/** The options that give a command these overrides. */
export function overrideWords({ set, variants, fights, precision, seed, exact }: Overrides): string[] {
  return [
    ...flags('--variant', variants),
    ...flags('--set', set),
    ...flags('--fights', [fights]),
    ...flags('--precision', [precision]),
    ...flags('--seed', [seed]),
    ...(exact ? ['--exact'] : []),
  ];
}

/** The command that narrates one fight of a scenario, as that was loaded. */
export function replayCommand(scenario: Omit<Scenario, 'with'>, cell: number, fight: number): string {
  const { variant, sweep } = scenario.cells[cell]!;
  const { seed, set } = scenario.overrides;
  return command('replay', scenario.sources[0]!.path, [
    ...(variant === 'base' && scenario.variants.length === 1 ? [] : ['--variant', variant]),
    ...flags('--at', assignmentsOf(sweep)),
    ...overrideWords({ set, seed }),
    ...flags('--fight', [fight]),
  ]);
}

export function withReplayCommand(fault: FightFault, scenario: Scenario, cell: number = fault.cell): FightFault {
  const cause = `To see it happen: ${replayCommand(scenario, cell, fault.fight)}`;
  fault.message += `\n  ${formatDiagnostic({ cause })}`;
  return fault;
}
