/** A project inside the workbench's own page. */
import { pack, readPacked } from './packed.js';
import type { Project } from './project.js';

export const EMBEDDED_ID = 'woundlab-project';

const OPENING = `<script type="application/json" id="${EMBEDDED_ID}">`;

/** It goes after the title, which stands before any script whose text could be mistaken for the page's own tags. */
export function embedProject(pageHtml: string, project: Project): string {
  const at = pageHtml.search(/(?<=<\/title>)/i);
  if (at < 0) throw new Error('The page has no title to put a project after.');
  const rest = pageHtml.slice(at);
  const earlier = rest.startsWith(OPENING) ? /^<[^<]*<[^>]*>/.exec(rest)![0] : '';
  const json = JSON.stringify(pack(project)).replaceAll('<', '\\u003c');
  return `${pageHtml.slice(0, at)}${OPENING}${json}</script>${rest.slice(earlier.length)}`;
}

export const embeddedProject = (elementText: string): Project => readPacked(elementText, "This page's project");
