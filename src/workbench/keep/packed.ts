/** A project as JSON, for a link, a page or the journal. */
import { strFromU8, strToU8 } from 'fflate';
import * as z from 'zod/mini';
import { refuse } from '../../base/diagnostics.js';
import { checkFileCount, isSafePath, type Project } from './project.js';

/** That of every form in which a project is stored. */
export const PROJECT_VERSION = 1;

const packedSchema = z.object({
  version: z.literal(PROJECT_VERSION),
  name: z.string(),
  main: z.string(),
  files: z.array(
    z.union([z.object({ path: z.string(), text: z.string() }), z.object({ path: z.string(), base64: z.base64() })]),
  ),
});

export type PackedProject = z.infer<typeof packedSchema>;

export const toBase64 = (bytes: Uint8Array): string => btoa(strFromU8(bytes, true));

export const fromBase64 = (text: string): Uint8Array => strToU8(atob(text), true);

export function pack({ name, main, files }: Project): PackedProject {
  const packed = Array.from(files, ([path, content]) =>
    typeof content === 'string' ? { path, text: content } : { path, base64: toBase64(content) },
  );
  return { version: PROJECT_VERSION, name, main, files: packed };
}

export function unpack({ name, main, files }: PackedProject): Project {
  return {
    name,
    main,
    files: new Map(files.map((file) => [file.path, 'text' in file ? file.text : fromBase64(file.base64)])),
  };
}

export function checkVersion(version: unknown, what: string): void {
  if (typeof version !== 'number' || version <= PROJECT_VERSION) return;
  refuse(`${what} was made by a newer Woundlab.`, undefined, 'Open it in the newest workbench.');
}

export function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Reads JSON that anybody may have written. `what` names it in messages. */
export function readPacked(text: string, what: string): Project {
  const json = jsonOrNothing(text);
  checkVersion((json as Partial<PackedProject> | undefined)?.version, what);
  const packed = packedSchema.safeParse(json).data ?? refuse(`${what} is damaged.`);
  checkFileCount(packed.files.length);
  const unsafe = packed.files.find(({ path }) => !isSafePath(path));
  if (unsafe) refuse(`${what} holds a file whose path is not allowed: ${unsafe.path.slice(0, 100)}`);
  const project = unpack(packed);
  if (typeof project.files.get(project.main) !== 'string') refuse(`${what} holds no scenario.`);
  return project;
}
