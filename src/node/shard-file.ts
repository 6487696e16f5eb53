import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import manifest from '../../package.json' with { type: 'json' };
import { refuse } from '../base/diagnostics.js';
import type { Source } from '../base/source.js';
import type { Overrides } from '../scenario/scenario.js';
import type { Tally } from '../tally/tally.js';
import { attempt } from './paths.js';

/** Part `index` of `count`, from 1. */
export interface ShardNumber {
  readonly index: number;
  readonly count: number;
}

/** One machine's part of a run, with all that it takes to make the report. */
export interface Shard extends ShardNumber {
  /** Stands for the code that ran the fights. Version 0.1 did not record it. */
  readonly build?: string;
  /** The same in all shards of one run by one build. */
  readonly runId: string;
  readonly sources: readonly Source[];
  readonly overrides: Overrides;
  /** For each sweep point, a tally for each variant, or none if no fight there fell to this shard. */
  readonly tallies: readonly (readonly Tally[])[];
}

const KIND = 'woundlab shard';
const FORMAT = 1;

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

function mapTotals<From, To>(
  tallies: readonly (readonly (Omit<Tally, 'totals'> & { totals: readonly From[] })[])[],
  change: (total: From) => To,
): (Omit<Tally, 'totals'> & { totals: To[] })[][] {
  return tallies.map((group) => group.map((tally) => ({ ...tally, totals: tally.totals.map(change) })));
}

export function shardText(whole: Shard): string {
  const tallies = mapTotals(whole.tallies, (total) => (typeof total === 'bigint' ? String(total) : total));
  const shard = { ...whole, tallies };
  const head = { kind: KIND, format: FORMAT, woundlab: manifest.version, checksum: digest(shard) };
  return `${JSON.stringify({ ...head, shard })}\n`;
}

/** Whether this is a shard of the scenario at `origin`, or what is left of one. */
export function isShardOf(origin: string, text: string): boolean {
  const [, path = JSON.stringify(origin)] = /"sources":\[\{"path":(".*?"),"text"/.exec(text) ?? [];
  return (text === '' || text.startsWith(`{"kind":"${KIND}"`)) && path === JSON.stringify(origin);
}

/** A shard from any other than this `build` comes without its tallies, which only its own build can read. */
export function readShard(path: string, build: string): Shard {
  const text = new TextDecoder().decode(attempt('read', path, () => readFileSync(path)));
  const again = 'Run or copy that shard again.';
  let file: { kind?: unknown; format?: unknown; woundlab?: unknown; checksum?: unknown; shard?: Shard } | null;
  try {
    file = JSON.parse(text);
  } catch {
    return refuse(`${path} is cut off, or is not a shard.`, undefined, again);
  }
  if (file?.kind !== KIND) refuse(`${path} is not a shard.`, undefined, 'Shards come from `woundlab run --shard I/N`.');
  if (file.format !== FORMAT) {
    const cause = `${path} is a shard of format ${file.format} from Woundlab ${file.woundlab}, and this is ${manifest.version}.`;
    refuse(cause, undefined, 'Upgrade Woundlab.');
  }
  const { shard } = file;
  if (!shard || file.checksum !== digest(shard)) refuse(`${path} is damaged: its checksum is wrong.`, undefined, again);
  if (shard.build !== build) return { ...shard, tallies: [] };
  return {
    ...shard,
    tallies: mapTotals(shard.tallies, (total) => (typeof total === 'string' ? BigInt(total) : total)),
  };
}
