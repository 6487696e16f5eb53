import * as z from 'zod';
import { refuse } from '../../language/diagnostics.js';
import type { Source } from '../../language/source.js';
import type { Description } from '../changes.js';
import { type Estimate, OF_NOBODY } from '../results.js';
import type { Baseline, RecordedCell } from './baseline.js';

export const BASELINE_ENDING = '.baseline.json';
const FORMAT = 1;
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

/** One line for each figure and each stat, and nothing that varies from run to run. */
export function baselineText({ seed, rules, cells }: Baseline): string {
  const file = {
    format: FORMAT,
    about: ABOUT,
    seed,
    rules: Object.fromEntries(Array.from(rules, ([name, fingerprints]) => [name, [...fingerprints].join(' ')])),
    cells: cells.map(({ variant, sweep, fights, seal, setup, metrics }, index) => ({
      variant,
      sweep,
      fights,
      seal,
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

const FILE = z.object({
  format: z.literal(FORMAT),
  seed: z.string(),
  rules: z.record(z.string(), z.string()),
  cells: z
    .array(
      z.object({
        variant: z.string(),
        sweep: z.record(z.string(), z.union([z.number(), z.boolean(), z.string()])),
        fights: z.int().nonnegative(),
        seal: z.string(),
        setup: z.record(z.string(), z.string().nullable()),
        metrics: z.record(z.string(), FIGURE.nullable()),
      }),
    )
    .nonempty(),
});

function estimateFrom(figure: z.infer<typeof FIGURE> | null): Estimate {
  return figure ? { value: figure[0], low: figure[1], high: figure[2] } : OF_NOBODY;
}

function baselineFrom({ seed, rules, cells }: z.infer<typeof FILE>): Baseline {
  let setup: Description = {};
  return {
    seed,
    rules: new Map(Object.entries(rules).map(([name, fingerprints]) => [name, new Set(fingerprints.split(' '))])),
    cells: cells.map((cell): RecordedCell => {
      setup = patched(setup, cell.setup);
      const metrics = Object.entries(cell.metrics).map(([name, figure]) => [name, estimateFrom(figure)] as const);
      return { ...cell, setup, metrics: new Map(metrics) };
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
  const { data, error } = FILE.safeParse(json);
  if (data) return baselineFrom(data);
  const place = error.issues[0]!.path.join('.');
  return { damage: place ? `${place} is missing or wrong` : 'it is not a baseline' };
}
