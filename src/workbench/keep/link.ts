/** A project in a link's fragment: `#woundlab=VERSION.CHECKSUM.DATA`, where the data is deflated JSON in base64url. */
import { deflateSync, Inflate, strToU8 } from 'fflate';
import { InputError, refuse } from '../../base/diagnostics.js';
import { checkVersion, fromBase64, PROJECT_VERSION, pack, readPacked, toBase64 } from './packed.js';
import { PROJECT_LIMITS, type Project, refuseSize } from './project.js';

const PREFIX = '#woundlab=';

/** Deflate packs at most about 1,000 to 1, so a piece of this size cannot go far past the limit. */
const PIECE = 1_024;

/** FNV-1a. Deflate alone may read a changed letter as a changed stat. */
function checksumOf(data: string): string {
  let hash = 0x811c9dc5;
  for (let place = 0; place < data.length; place++) hash = Math.imul(hash ^ data.charCodeAt(place), 0x01000193);
  return (hash >>> 0).toString(36);
}

export function linkFragment(project: Project): string {
  const bytes = strToU8(JSON.stringify(pack(project)));
  if (bytes.length > PROJECT_LIMITS.linkBytes) refuseSize('For a link, this project', PROJECT_LIMITS.linkBytes);
  const data = toBase64(deflateSync(bytes, { level: 9 }))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
  return `${PREFIX}${PROJECT_VERSION}.${checksumOf(data)}.${data}`;
}

function inflated(data: string): string {
  const decoder = new TextDecoder();
  let [text, size] = ['', 0];
  const inflate = new Inflate((bytes, isLast) => {
    size += bytes.length;
    if (size > PROJECT_LIMITS.linkBytes) refuseSize('This link', PROJECT_LIMITS.linkBytes);
    text += decoder.decode(bytes, { stream: !isLast });
  });
  try {
    const bytes = fromBase64(data.replaceAll('-', '+').replaceAll('_', '/'));
    for (let at = 0; at < bytes.length; at += PIECE)
      inflate.push(bytes.subarray(at, at + PIECE), at + PIECE >= bytes.length);
    return text;
  } catch (error) {
    if (error instanceof InputError) throw error;
    return refuse('This link is damaged.');
  }
}

/** Undefined if the fragment is not a project's. A full stop or a bracket that came along with the link is ignored. */
export function projectFromFragment(hash: string): Project | undefined {
  if (!hash.startsWith(PREFIX)) return undefined;
  const [, version, checksum, data = ''] = /^(\d*)\.?(\w*)\.?([\w-]*)/.exec(hash.slice(PREFIX.length))!;
  checkVersion(Number(version), 'This link');
  if (checksum !== checksumOf(data)) {
    const mend = 'Copy the whole of it, or ask for the project as a page or a zip.';
    refuse('This link was cut off or changed on its way here.', undefined, mend);
  }
  return readPacked(inflated(data), 'This link');
}
