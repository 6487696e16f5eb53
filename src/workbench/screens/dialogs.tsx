// Getting projects in and out.
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { refuse } from '../../base/diagnostics.js';
import { counted } from '../../report/format.js';
import { listed } from '../../report/words.js';
import { fileName } from '../../scenario/files.js';
import { carried, carriedCharts } from '../carried.js';
import { isScenario, placeIn, projectFromFiles, unpackFiles } from '../keep/bring.js';
import { droppedFiles } from '../keep/dropped.js';
import { embedProject } from '../keep/embed.js';
import { linkFragment, projectFromFragment } from '../keep/link.js';
import { keepPin } from '../keep/pins.js';
import type { Project } from '../keep/project.js';
import type { ShelfEntry } from '../keep/shelf.js';
import { projectZip } from '../keep/zip.js';
import { isNamedIn, mayBeBestiary } from '../model/bestiaries.js';
import { slugOf } from '../model/scenario-edits.js';
import type { Session } from '../model/session.js';
import { starterProject } from '../starter.js';
import { useSession } from './context.js';
import { Button, Card, Dialog, LabelledText, NameBox } from './parts.js';

interface DialogProps {
  readonly onClose: () => void;
}

/** Files with a scenario among them are a new project. A new bestiary is previewed. Others join the open project. */
export function bring(session: Session, from: DataTransfer | FileList): Promise<boolean> {
  const dropped = droppedFiles(from);
  return session.guard(async () => {
    const brought = await dropped;
    const { files: unpacked, ignored } = unpackFiles(brought);
    const leftOut = ignored.length > 0 ? ` Left out: ${listed(ignored.slice(0, 10))}.` : '';
    if (unpacked.size === 0) refuse(`Woundlab reads scenarios, rules and spreadsheets.${leftOut}`);
    if ([...unpacked].some(isScenario)) {
      await session.open(projectFromFiles(brought).project);
      return session.say(`Opened as a project of ${counted(unpacked.size, 'file')}.${leftOut}`);
    }
    const project = session.project.peek();
    const files = new Map(Array.from(unpacked, ([path, content]) => [placeIn(project, path), content]));
    const replaced = [...files.keys()].filter((path) => project.files.has(path));
    const [path, content] = [...files][0]!;
    if (files.size === 1 && replaced.length === 0 && mayBeBestiary(path) && !isNamedIn(project, path)) {
      session.importing.value = { path, content };
      return;
    }
    session.change({ ...project, files: new Map([...project.files, ...files]) });
    session.goTo({ path });
    const what =
      replaced.length > 0
        ? `Replaced ${listed(replaced)}. Undo brings back the old.`
        : `Added ${counted(files.size, 'file')}.`;
    session.say(what + leftOut);
  });
}

function useOpening(onClose: () => void): (which: () => string | Project) => void {
  const session = useSession();
  return (which) => {
    onClose();
    void session.guard(() => session.open(which()));
  };
}

export function FileButton({
  text,
  isFolder,
  onClose,
}: { text: string; isFolder?: boolean } & DialogProps): JSX.Element {
  const session = useSession();
  const choose = (): void => {
    const input = Object.assign(document.createElement('input'), {
      type: 'file',
      multiple: true,
      webkitdirectory: !!isFolder,
    });
    input.onchange = () => {
      onClose();
      void bring(session, input.files!);
    };
    input.click();
  };
  return <Button onClick={choose}>{text}</Button>;
}

export function ProjectsDialog({ onClose }: DialogProps): JSX.Element {
  const [session, open] = [useSession(), useOpening(onClose)];
  const [entries, setEntries] = useState<ShelfEntry[]>([]);
  const [link, setLink] = useState('');
  const list = (): void => void session.shelf.list().then(setEntries);
  useEffect(list, []);
  const project = session.project.value;
  const others = entries.filter(({ id }) => id !== session.id.value);
  const linked = (): Project =>
    projectFromFragment(link.trim().replace(/^[^#]*/, '')) ?? refuse('That is not a link to a project.');
  return (
    <Dialog title="Projects" onClose={onClose}>
      <p class="hint">They are saved in this browser as you type. Export a zip for a backup.</p>
      <ul class="shelf">
        <li>
          <NameBox name={project.name} label="Name of this project" onRename={(name) => session.rename(name)} />
          <span class="hint">open now</span>
          <Button look="link" onClick={() => open(() => ({ ...project, name: `Copy of ${project.name}` }))}>
            Duplicate
          </Button>
        </li>
        {others.map(({ id, name, savedAt }) => (
          <li key={id}>
            <Button look="quiet" onClick={() => open(() => id)}>
              {name}
            </Button>
            <span class="hint">
              {new Date(savedAt).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' })}
            </span>
            <Button
              icon="close"
              label={`Delete ${name}`}
              onClick={() =>
                confirm(`Delete “${name}” permanently?`) &&
                session.guard(() => Promise.all([session.shelf.remove(id), keepPin(id, undefined)]).then(list))
              }
            />
          </li>
        ))}
      </ul>
      <div class="fields">
        <Button look="strong" icon="plus" onClick={() => open(starterProject)}>
          New project
        </Button>
        <FileButton text="Open files or a zip" onClose={onClose} />
        <FileButton text="Open a folder" isFolder onClose={onClose} />
      </div>
      <div class="fields">
        <LabelledText label="Or paste a link that you were sent" value={link} onInput={setLink} />
        <Button disabled={!link} onClick={() => open(linked)}>
          Open the link
        </Button>
      </div>
    </Dialog>
  );
}

export function GalleryDialog({ onClose }: DialogProps): JSX.Element {
  const open = useOpening(onClose);
  return (
    <Dialog title="Examples" onClose={onClose}>
      <p class="hint">Each opens as a project of your own, and leaves your others as they are.</p>
      <div class="tiles">
        {carried('gallery').map(({ name, about, main, files }) => (
          <Card
            title={name}
            about={about}
            onClick={() => open(() => ({ name, main, files: new Map(Object.entries(files)) }))}
          />
        ))}
      </div>
    </Dialog>
  );
}

export function download(name: string, content: string | Uint8Array): void {
  const href = URL.createObjectURL(new Blob([content as BlobPart]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadZip(project: Project): void {
  download(`${slugOf(project.name)}.zip`, projectZip(project));
}

/** Chat and mail programs may cut a link that is longer. */
const SAFE_LINK = 8_000;

export function ShareDialog({ page, onClose }: { page: string } & DialogProps): JSX.Element {
  const session = useSession();
  const [link, setLink] = useState<string>();
  const [news, setNews] = useState('');
  const project = session.project.value;
  const stem = fileName(project.main).replace(/\.\w+$/, '');

  // The dialog covers the page's own messages.
  const trying = (action: () => unknown) => async (): Promise<void> => {
    if (!(await session.guard(action))) setNews(session.message.peek()!.text);
  };
  const copyLink = async (): Promise<void> => {
    const address = location.href.replace(/#.*/s, '') + linkFragment(project);
    setLink(address);
    const isCopied = await navigator.clipboard?.writeText(address).then(
      () => true,
      () => false,
    );
    const remarks = [
      isCopied ? 'Copied.' : 'Copy it from the box.',
      location.protocol === 'file:' && 'This page is on your own disk, so others must paste the link under Projects.',
      address.length > SAFE_LINK && 'It is long, and some programs may cut it off. A page is safer.',
    ];
    setNews(remarks.filter(Boolean).join(' '));
  };
  const output = (ending: 'html' | 'csv' | 'json') =>
    trying(async () => {
      setNews('Finishing the fights…');
      const kind = ending === 'html' ? carriedCharts() : ending;
      download(`${stem}.${ending}`, await session.live.output(project, kind));
      setNews('');
    });

  return (
    <Dialog title="Share" onClose={onClose}>
      <h3>The project, to change and run</h3>
      <p class="hint">Each of these holds the whole of {listed([...project.files.keys()])}.</p>
      <div class="tiles">
        <Card
          title="Copy a link"
          about="The files are in the link itself. Nothing is uploaded."
          onClick={trying(copyLink)}
        />
        <Card
          title="Save as a page"
          about="This workbench with the project inside, to mail or post."
          onClick={trying(() => download(`${stem}.workbench.html`, embedProject(page, project)))}
        />
        <Card
          title="Export a zip"
          about="The files, ready for woundlab run."
          onClick={trying(() => downloadZip(project))}
        />
      </div>
      {link && (
        <input
          class="address"
          aria-label="Link"
          readOnly
          value={link}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      )}
      <p class="news" role="status">
        {news}
      </p>
      <h3>The figures, to read</h3>
      <p class="hint">These hold none of your files. The report lists the stats of those who fight.</p>
      <div class="tiles">
        <Card title="Report" about="One page, with its charts and sample fights." onClick={output('html')} />
        <Card title="CSV" about="Every figure, for a spreadsheet." onClick={output('csv')} />
        <Card title="JSON" about="Every figure, for a program." onClick={output('json')} />
      </div>
    </Dialog>
  );
}
