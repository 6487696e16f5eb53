/** A project in a link's fragment: `#woundlab=VERSION.CHECKSUM.DATA`, where the data is deflated JSON in base64url. */
import { deflateSync, strToU8 } from 'fflate';
import { InputError, refuse } from '../../base/diagnostics.js';
import { inflated } from '../../base/unzip.js';
import { checkVersion, fromBase64, PROJECT_VERSION, pack, readPacked, toBase64 } from './packed.js';
import { PROJECT_LIMITS, type Project, refuseSize } from './project.js';

const PREFIX = '#woundlab=';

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

function textOfLink(data: string): string {
  let size = 0;
  const count = (more: number): void => {
    size += more;
    if (size > PROJECT_LIMITS.linkBytes) refuseSize('This link', PROJECT_LIMITS.linkBytes);
  };
  try {
    return new TextDecoder().decode(inflated(fromBase64(data.replaceAll('-', '+').replaceAll('_', '/')), count));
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
  return readPacked(textOfLink(data), 'This link');
}
