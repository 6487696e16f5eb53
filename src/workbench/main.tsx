// The workbench's own script. It is built on its own, and runs in the designer's browser.
import { effect } from '@preact/signals';
import { render } from 'preact';
import { ICON } from '../report/shell.js';
import { STYLE, THEME } from '../report/style.js';
import { carried } from './carried.js';
import { EMBEDDED_ID, embeddedProject } from './keep/embed.js';
import { projectFromFragment } from './keep/link.js';
import { Shelf } from './keep/shelf.js';
import { browserStore } from './keep/store.js';
import { Session } from './model/session.js';
import { App } from './screens/app.js';
import { starterProject } from './starter.js';

/** As it came, for "Save as a page". */
const page = `<!doctype html>\n${document.documentElement.outerHTML}`;

/** A browser that blocks site data throws at the very mention of it. */
function journal(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

const code = new Blob([carried('engine')], { type: 'text/javascript' });
const session = new Session(code, new Shelf(browserStore(), journal()));
session.warmUp();

/** A link leaves the address once it is open, so that a reload comes back to the work and not to the link. */
async function openLink(): Promise<void> {
  const linked = projectFromFragment(location.hash);
  if (!linked) return;
  await session.open(linked);
  history.replaceState(session.id.peek(), '', location.href.replace(/#.*/s, ''));
}

/** The first that there is of a link, this tab's own project, the page's, the last one edited and the starter. */
async function openFirst(): Promise<void> {
  const embedded = document.getElementById(EMBEDDED_ID)?.textContent;
  const tabs: unknown = history.state;
  const ways = [
    openLink,
    async () => (await session.shelf.list()).some(({ id }) => id === tabs) && session.open(tabs as string),
    () => embedded && session.open(embeddedProject(embedded)),
    async () => session.open((await session.shelf.list())[0]?.id ?? starterProject()),
    () => session.open(starterProject()),
  ];
  for (const way of ways) if (session.id.peek() === undefined) await session.guard(way);
}

const style = document.createElement('style');
style.textContent = `${THEME}\n@layer report { .report { ${STYLE} } }`;
document.head.append(style);
document.querySelector<HTMLLinkElement>('link[rel=icon]')!.href = ICON;

void openFirst().then(() => {
  effect(() => history.replaceState(session.id.value, ''));
  effect(() => {
    document.title = `${session.project.value.name} · Woundlab`;
  });
  addEventListener('hashchange', () => {
    // The browser has made a new entry in its history, which must name this tab's project too.
    history.replaceState(session.id.peek(), '');
    void session.guard(openLink);
  });
  addEventListener('beforeunload', (event) => session.isUnsaved && event.preventDefault());
  const root = document.getElementById('workbench')!;
  root.replaceChildren();
  render(<App session={session} page={page} />, root);
});
