import * as z from 'zod';
import type { Description } from '../analysis/changes.js';
import { type Estimate, OF_NOBODY } from '../analysis/results.js';
import { refuse } from '../base/diagnostics.js';
import type { Source } from '../base/source.js';
import type { Baseline, RecordedCell } from './baseline.js';
import type { RecordedDefinition } from './definitions.js';

export const BASELINE_ENDING = '.baseline.json';
export const SCENARIO_ENDING = /\.(ya?ml|json)$/i;

export function baselinePathOf(scenario: string): string {
  return scenario.replace(SCENARIO_ENDING, '') + BASELINE_ENDING;
}
const FORMAT = 2;
const ABOUT =
  'Written by `woundlab check --update`. Each metric is [value, low, high]; each setup is what differs from the cell before.';

type Patch = Record<string, string | null>;

function patchBetween(from: Description, to: Description): Patch {
  const dropped = Object.keys(from).filter((path) => !Object.hasOwn(to, path));
  const changed = Object.entries(to).filter(([path, value]) => from[path] !== value);
  return Object.fromEntries([...changed, ...dropped.map((path) => [path, null])]);
}

function patched(from: Description, patch: Patch): Description {
  const entries = Object.entries({ ...from, ...patch });
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null));
}

/** A line for each file: `rule wound 0a1b2c3d, on turn 4e5f6a7b`. */
function linesOf(definitions: readonly RecordedDefinition[]): Record<string, string> {
  const lines = new Map<string, string[]>();
  for (const { name, file, fingerprint } of definitions)
    lines.set(file, [...(lines.get(file) ?? []), `${name} ${fingerprint}`]);
  return Object.fromEntries(Array.from(lines, ([file, items]) => [file, items.join(', ')]));
}

function definitionsIn(lines: Record<string, string>): RecordedDefinition[] {
  return Object.entries(lines).flatMap(([file, line]) =>
    Array.from(line.matchAll(/([^ ,][^,]*) (\w+)/g), (match) => ({ name: match[1]!, file, fingerprint: match[2]! })),
  );
}

/** One line for each figure and each stat, and nothing that varies from run to run. */
export function baselineText({ seed, rules, cells }: Baseline): string {
  const file = {
    format: FORMAT,
    about: ABOUT,
    seed,
    rules: Object.fromEntries(Array.from(rules, ([fingerprint, definitions]) => [fingerprint, linesOf(definitions)])),
    cells: cells.map(({ variant, sweep, fights, checksum, setup, metrics }, index) => ({
      variant,
      sweep,
      fights,
      checksum,
      setup: patchBetween(cells[index - 1]?.setup ?? {}, setup),
      metrics: Object.fromEntries(
        Array.from(metrics, ([name, { value, low, high }]) => [name, value === null ? null : [value, low, high]]),
      ),
    })),
  };
  return `${JSON.stringify(file, null, 2).replace(/\[\n +([-\d].*)\n +(.*)\n +(.*)\n +\]/g, '[$1 $2 $3]')}\n`;
}

const FIGURE = z
  .tuple([z.number(), z.number(), z.number()])
  .refine(([value, low, high]) => low <= value && value <= high);

const CELL = z.object({
  variant: z.string(),
  sweep: z.record(z.string(), z.union([z.number(), z.boolean(), z.string()])),
  fights: z.int().nonnegative(),
  setup: z.record(z.string(), z.string().nullable()),
  metrics: z.record(z.string(), FIGURE.nullable()),
});

const FILE = z.object({
  format: z.literal(FORMAT),
  seed: z.string(),
  rules: z.record(z.string(), z.record(z.string(), z.string())),
  cells: z.array(CELL.extend({ checksum: z.string() })).nonempty(),
});

const FILE_1 = z.object({
  format: z.literal(1),
  seed: z.string(),
  rules: z.record(z.string(), z.string()),
  cells: z.array(CELL).nonempty(),
});

type BaselineFile = z.infer<typeof FILE | typeof FILE_1>;

function estimateFrom(figure: z.infer<typeof FIGURE> | null): Estimate {
  return figure ? { value: figure[0], low: figure[1], high: figure[2] } : OF_NOBODY;
}

function rulesFrom({ format, rules }: BaselineFile): Pick<Baseline, 'rules' | 'unnamedRules'> {
  if (format === FORMAT)
    return { rules: new Map(Object.entries(rules).map(([key, lines]) => [key, definitionsIn(lines)])) };
  const unnamedRules = new Map(Object.entries(rules).map(([name, line]) => [name, new Set(line.split(' '))]));
  return { rules: new Map(), unnamedRules };
}

function baselineFrom(file: BaselineFile): Baseline {
  let setup: Description = {};
  return {
    seed: file.seed,
    ...rulesFrom(file),
    cells: file.cells.map((cell): RecordedCell => {
      setup = patched(setup, cell.setup);
      const metrics = Object.entries(cell.metrics).map(([name, figure]) => [name, estimateFrom(figure)] as const);
      // A cell of format 1 has no checksum, and is always judged by its figures.
      return { checksum: '', ...cell, setup, metrics: new Map(metrics) };
    }),
  };
}

/** The baseline, or what is wrong with it. One of a newer format is refused: it is not ours to replace. */
export function parseBaseline({ path, text }: Source): Baseline | { readonly damage: string } {
  let json: { format?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    return { damage: /^<{7} /m.test(text) ? 'it holds a merge conflict' : 'it is cut off, or is not JSON' };
  }
  if (typeof json?.format === 'number' && json.format > FORMAT) {
    const cause = `${path} is a baseline of format ${json.format}, which is newer than this Woundlab's ${FORMAT}.`;
    refuse(cause, undefined, 'Upgrade Woundlab.');
  }
  const { data, error } = (json?.format === 1 ? FILE_1 : FILE).safeParse(json);
  if (data) return baselineFrom(data);
  const place = error.issues[0]!.path.join('.');
  return { damage: place ? `${place} is missing or wrong` : 'it is not a baseline' };
}
