import { InvalidArgumentError, Option } from 'commander';
import type { ShardNumber } from '../node/shard-file.js';
import type { Overrides } from '../scenario/scenario.js';

/** Gathers a flag that may be given several times. */
export function repeated(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

/** The path of a flag that writes. With its value forgotten, the next flag would become a file's name. */
export function outputPath(text: string): string {
  if (text === '') throw new InvalidArgumentError('It is empty.');
  if (text.startsWith('-'))
    throw new InvalidArgumentError(`Give a path. For one that starts with a dash, write ./${text}`);
  return text;
}

export const outputPaths = (text: string, earlier?: readonly string[]): string[] => repeated(outputPath(text), earlier);

export function wholeNumber(text: string): number {
  if (!/^\d+([,_]\d{3})*$/.test(text.trim())) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text.replace(/[,_]/g, ''));
}

export function faces(text: string): number[] {
  if (!/^[\s,]*(-?\d+([\s,]+|$))+$/.test(text))
    throw new InvalidArgumentError('Give the faces rolled, such as 18,2,5.');
  // Percentile dice show 100 as 00.
  return text.match(/-?\d+/g)!.map((face) => (face === '00' ? 100 : Number(face)));
}

export function shardNumber(text: string): ShardNumber {
  const [, index, count] = /^\s*(\d+)\s*\/\s*(\d+)\s*$/.exec(text) ?? [];
  if (!index) throw new InvalidArgumentError('Give this part and the number of parts, such as 2/8.');
  return { index: Number(index), count: Number(count) };
}

/** The flags that several commands share. */
export const FLAGS = {
  fights: new Option('--fights <count>', 'fights for each cell, such as 100,000 or 1e6'),
  precision: new Option('--precision <share>', 'run until every share is known this well, such as 0.1%'),
  exact: new Option('--exact', 'work the odds out exactly, instead of sampling').conflicts(['fights', 'precision']),
  seed: new Option('--seed <text>', 'other dice: any text or number'),
  variant: new Option('--variant <name>', 'only this variant (may be repeated)').argParser(repeated),
  set: new Option('--set <path=value>', 'change one value of the scenario (may be repeated)').argParser(repeated),
  threads: new Option('--threads <count>', 'threads to run fights on (default: all cores)').argParser(wholeNumber),
  out: new Option('--out <folder>', 'where reports go').argParser(outputPath).default('reports'),
  json: new Option('--json', 'print the results as JSON, and write no files'),
  svg: new Option('--svg', 'also write each chart as an SVG file').conflicts('json'),
  open: new Option('--open', 'open the report in a browser').conflicts('json'),
};

export interface ScenarioFlags {
  readonly fights?: string;
  readonly precision?: string;
  readonly seed?: string;
  readonly variant?: readonly string[];
  readonly set?: readonly string[];
  readonly exact?: boolean;
  readonly threads?: number;
}

export function overridesOf({ fights, precision, seed, variant, set, exact }: ScenarioFlags): Overrides {
  const given = Object.entries({ fights, precision, seed, variants: variant, set, exact });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}
