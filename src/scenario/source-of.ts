import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Source } from '../base/source.js';
import { workbookText } from './bestiary/workbook.js';
import { decodeFile } from './decode.js';

/** A file's bytes as the disk would give them to a scenario, for `memoryFiles` and `previewImport`. */
export function sourceOf(path: string, content: string | Uint8Array): Source {
  if (content.length > LIMITS.fileBytes)
    refuse(`${path} is too large: the limit is ${LIMITS.fileBytes.toLocaleString('en')} bytes.`);
  return { path, text: typeof content === 'string' ? content : decodeFile(path, content, workbookText) };
}
