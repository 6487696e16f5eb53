import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { ICON } from '../../report/shell.js';
import { PASTED } from '../model/bestiaries.js';
import type { EditTab, Session, ViewTab } from '../model/session.js';
import { AskPane } from './ask-pane.js';
import { SessionContext, useSession } from './context.js';
import { bring, downloadZip, GalleryDialog, ProjectsDialog, ShareDialog } from './dialogs.js';
import { FightForm } from './fight-form.js';
import { FilesPane } from './files-pane.js';
import { ImportDialog } from './import-dialog.js';
import { Button, Chips, Icon, Troubles } from './parts.js';
import { ResultsPane, RunStatus } from './results-pane.js';
import { WatchPane } from './watch-pane.js';

const EDIT_TABS: [EditTab, string][] = [
  ['fight', 'Fight'],
  ['files', 'Files'],
];
const VIEW_TABS: [ViewTab, string][] = [
  ['results', 'Results'],
  ['ask', 'Ask'],
  ['watch', 'Watch'],
];

const MESSAGE_MILLISECONDS = 9_000;

function TopBar({ page }: { page: string }): JSX.Element {
  const session = useSession();
  const [dialog, setDialog] = useState<'projects' | 'gallery' | 'share'>();
  const close = (): void => setDialog(undefined);
  const { canUndo, canRedo } = session.steps.value;
  const { kind } = session.saveState.value;
  const importing = session.importing.value;
  return (
    <header class="top">
      <span class="brand">
        <img src={ICON} alt="" />
        <span>Woundlab</span>
      </span>
      <button type="button" class="button quiet project" title="Projects" onClick={() => setDialog('projects')}>
        <span>{session.project.value.name}</span>
        <Icon name="down" />
      </button>
      <span class="saved" data-state={kind}>
        {kind === 'failed' ? 'Not saved' : 'Saved'}
      </span>
      <Button icon="undo" label="Undo" disabled={!canUndo} onClick={() => session.step('undo')} />
      <Button icon="redo" label="Redo" disabled={!canRedo} onClick={() => session.step('redo')} />
      <Button look="quiet" onClick={() => setDialog('gallery')}>
        Examples
      </Button>
      <Button look="strong" onClick={() => setDialog('share')}>
        Share
      </Button>
      {dialog === 'projects' && <ProjectsDialog onClose={close} />}
      {dialog === 'gallery' && <GalleryDialog onClose={close} />}
      {dialog === 'share' && <ShareDialog page={page} onClose={close} />}
      {importing && <ImportDialog key={importing.path} request={importing} />}
    </header>
  );
}

function Alerts(): JSX.Element {
  const session = useSession();
  const [message, saveState] = [session.message.value, session.saveState.value];
  const failure = useRef<string>(undefined);
  // The warning stays through later tries to save, until one works.
  if (saveState.kind !== 'saving') failure.current = saveState.kind === 'failed' ? saveState.message : undefined;
  useEffect(() => {
    const timer = setTimeout(() => (session.message.value = undefined), MESSAGE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [message]);
  return (
    <div class="alerts" role="status">
      {failure.current && (
        <p class="caution">
          {failure.current}{' '}
          <Button look="link" onClick={() => downloadZip(session.project.peek())}>
            Export a zip
          </Button>
        </p>
      )}
      {message && (
        <p class="toast">
          {message.text}
          <Button icon="close" label="Dismiss" onClick={() => (session.message.value = undefined)} />
        </p>
      )}
    </div>
  );
}

function Failure(): JSX.Element {
  const session = useSession();
  const { troubles, broken } = session.live.failure.value;
  return (
    <div role="alert">
      {troubles && (
        <section class="failure" aria-label="Mistakes" tabIndex={0}>
          <Troubles troubles={troubles} />
          {broken && <Button onClick={() => session.watch(broken)}>Watch it happen</Button>}
        </section>
      )}
    </div>
  );
}

/** A phone shows the forms or the figures, so the answer comes along with the forms. */
function Glance(): JSX.Element {
  const { figures, isStale } = useSession().live;
  return <p class={`glance${isStale.value ? ' stale' : ''}`}>{figures.value?.headline}</p>;
}

/** It is made when first shown, and then kept, with its scroll and its choices. */
function TabPanel({ isShown, of: Content, scrolls }: { isShown: boolean; of: () => JSX.Element; scrolls?: boolean }) {
  const wasShown = useRef(false);
  wasShown.current ||= isShown;
  const content = useMemo(() => <Content />, []);
  return (
    <div class={scrolls ? 'panel-of scroller' : 'panel-of'} hidden={!isShown}>
      {wasShown.current && content}
    </div>
  );
}

function Panes(): JSX.Element {
  const session = useSession();
  const [editTab, viewTab, front] = [session.editTab.value, session.viewTab.value, session.front.value];
  const show = (tab: EditTab | ViewTab): void => session.show(tab);
  return (
    <>
      <main class={`panes ${front}-in-front ${editTab}-open`}>
        <section class="pane edit" aria-label="The fight and its files">
          <div class="bar">
            <Chips look="tabs" label="Edit" chips={EDIT_TABS} chosen={editTab} onChoose={show} />
          </div>
          <TabPanel isShown={editTab === 'fight'} of={FightForm} scrolls />
          <TabPanel isShown={editTab === 'files'} of={FilesPane} />
          <Failure />
          <Glance />
        </section>
        <section class="pane view" aria-label="Results and questions">
          <div class="bar">
            <Chips look="tabs" label="View" chips={VIEW_TABS} chosen={viewTab} onChoose={show} />
            <RunStatus />
          </div>
          <TabPanel isShown={viewTab === 'results'} of={ResultsPane} />
          <TabPanel isShown={viewTab === 'ask'} of={AskPane} />
          {viewTab === 'watch' && <WatchPane />}
        </section>
      </main>
      <nav class="bottom" aria-label="Screens">
        <Chips<EditTab | ViewTab>
          look="tabs"
          label="Screen"
          chips={[...EDIT_TABS, ...VIEW_TABS]}
          chosen={front === 'edit' ? editTab : viewTab}
          onChoose={show}
        />
      </nav>
    </>
  );
}

function useShortcuts(session: Session): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = (event.ctrlKey || event.metaKey) && !event.altKey && event.key.toLowerCase();
      // A box that edits no file keeps the browser's own undo.
      if ((key !== 'z' && key !== 'y') || (event.target as Element).closest('dialog, .fields input')) return;
      event.preventDefault();
      session.step(key === 'y' || event.shiftKey ? 'redo' : 'undo');
    };
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      event.stopPropagation();
      document.body.classList.toggle('dropping', event.type === 'dragover');
      if (event.type === 'drop') void bring(session, event.dataTransfer);
    };
    addEventListener('paste', ({ target, clipboardData }) => {
      if ((target as Element).closest('dialog, input, .cm-editor, .sheet')) return;
      const content = clipboardData!.getData('text/plain');
      // A spreadsheet puts a picture of its cells beside their text.
      if (content.trim()) session.importing.value = { path: PASTED, content: content.replace(/\r\n?/g, '\n') };
      else if (clipboardData!.files.length > 0) void bring(session, clipboardData!.files);
    });
    addEventListener('keydown', onKeyDown, true);
    for (const type of ['dragover', 'dragleave', 'drop'] as const) addEventListener(type, onDrag, true);
  }, []);
}

export function App({ session, page }: { session: Session; page: string }): JSX.Element {
  useShortcuts(session);
  return (
    <SessionContext.Provider value={session}>
      <TopBar page={page} />
      <Alerts />
      <Panes />
    </SessionContext.Provider>
  );
}
