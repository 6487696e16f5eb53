/** The build parses the bundled rules, since a cold parser takes longer over them than a short run does over its fights. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { BUNDLED, type Source } from '../base/source.js';

const placeOf = (folder: string, { path }: Source): string =>
  join(folder, 'parsed', `${path.slice(BUNDLED.length)}.bin`);

export function saveParsed(folder: string, parsed: { readonly source: Source }): void {
  const place = placeOf(folder, parsed.source);
  mkdirSync(dirname(place), { recursive: true });
  writeFileSync(place, serialize(parsed));
}

/** Undefined for a file that has been added or changed since the build. */
export function loadParsed(folder: string, source: Source): object | undefined {
  try {
    const parsed: { readonly source: Source } = deserialize(readFileSync(placeOf(folder, source)));
    return parsed.source.text === source.text ? parsed : undefined;
  } catch {
    return undefined;
  }
}
