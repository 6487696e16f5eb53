import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { type RunOptions, withRunner } from '../run/runner.js';
import type { Batch } from '../run/task.js';
import { groupsOf } from '../scenario/grid.js';
import type { Scenario } from '../scenario/scenario.js';
import { GRAIN } from '../tally/grain.js';
import { onNode } from './host.js';
import { checkFolder, namedAfter, type OutputOptions, writeOutput } from './output-folder.js';
import { digest, isShardOf, type ShardNumber, shardText } from './shard-file.js';

/** A hash of the source, the bundled rules and the dependencies, which `scripts/build.mjs` fills in. */
declare const BUILD_HASH: string;
export const BUILD: string = BUILD_HASH;

export interface ShardOptions extends RunOptions, ShardNumber, OutputOptions {
  /** The folder to write to. */
  readonly out: string;
}

/** Each shard takes a slice of every sweep point. The slices rotate, to spread a few blocks over many shards. */
export function batchesOf(scenario: Scenario, fights: number, { index, count }: ShardNumber): Batch[] {
  const blocks = Math.ceil(fights / GRAIN);
  const edge = (slice: number): number => Math.min(fights, Math.floor((blocks * slice) / count) * GRAIN);
  return groupsOf(scenario).map((group, point) => {
    const slice = (index - 1 + point) % count;
    return { group, from: edge(slice), to: edge(slice + 1) };
  });
}

/** Paths and line ends are left out, since they differ between machines' checkouts. */
export function runIdOf({ sources, overrides, variants, seed, effort }: Scenario, count: number): string {
  const texts = sources.map(({ text }) => text.replace(/\r\n?/g, '\n'));
  return digest([texts, overrides.set ?? [], variants, seed, effort, count]);
}

/** Runs one part of a scenario's fights, and gives the path of the file that it wrote. */
export async function runShard(scenario: Scenario, options: ShardOptions): Promise<string> {
  const { index, count, out } = options;
  const { effort, sources, overrides } = scenario;
  if (![index, count].every(Number.isInteger) || index < 1 || index > count || count > LIMITS.shards) {
    refuse(
      `There is no shard ${index}/${count}.`,
      undefined,
      `Shards go from 1/N to N/N, for N up to ${LIMITS.shards}.`,
    );
  }
  if (effort.kind !== 'fights') {
    const why = effort.kind === 'exact' ? 'it samples no fights' : 'no shard knows when the others have done enough';
    refuse(
      `A run with "${effort.kind}" cannot be sharded: ${why}.`,
      undefined,
      'Give a number of fights with --fights.',
    );
  }
  await checkFolder(out);

  const batches = batchesOf(scenario, effort.fights, options);
  const tallies = await withRunner(onNode(options), (runner) => runner.sample(scenario, batches));
  const file = {
    ending: `-${index}-of-${count}.json`,
    text: shardText({ index, count, build: BUILD, runId: runIdOf(scenario, count), sources, overrides, tallies }),
    // A damaged shard is fixed by running it again, so it must not stay beside its replacement.
    isOfKind: (text: string) => isShardOf(sources[0]!.path, text),
  };
  return (await writeOutput(out, { ...namedAfter(scenario, '.shard'), files: [file] }, options)).path;
}
