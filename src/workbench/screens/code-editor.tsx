import { defaultKeymap } from '@codemirror/commands';
import { EditorState, Transaction } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers } from '@codemirror/view';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { extensionsFor } from '../editor/extensions.js';
import { changeBetween, withFile } from '../model/history.js';
import { useSession } from './context.js';

interface CodeProps {
  readonly path: string;
  readonly text: string;
  readonly isReadOnly: boolean;
}

/** One file's editor. It keeps no history of its own: each change goes to the session, as a form's does. */
export function CodeEditor({ path, text, isReadOnly }: CodeProps): JSX.Element {
  const session = useSession();
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const opened = session.opened.value;

  useLayoutEffect(() => {
    const view = new EditorView({
      doc: text,
      parent: holder.current!,
      extensions: [
        lineNumbers(),
        highlightActiveLine(),
        EditorView.lineWrapping,
        EditorState.readOnly.of(isReadOnly),
        EditorView.contentAttributes.of({ 'aria-label': path, tabindex: '0' }),
        extensionsFor(path, session.editorService, (destination) => session.goTo(destination)),
        keymap.of(defaultKeymap),
        EditorView.updateListener.of(({ docChanged, transactions, state }) => {
          if (!docChanged || transactions.some((one) => one.annotation(Transaction.remote))) return;
          session.change(withFile(session.project.peek(), path, state.doc.toString()), path);
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, []);

  useLayoutEffect(() => {
    const view = editor.current!;
    // More may have been typed since this was rendered.
    const [shown, latest] = [view.state.doc.toString(), isReadOnly ? text : session.project.peek().files.get(path)];
    if (typeof latest !== 'string' || shown === latest) return;
    const changes = changeBetween(shown, latest);
    const selection = { anchor: changes.from + changes.insert.length };
    view.dispatch({ changes, selection, scrollIntoView: true, annotations: Transaction.remote.of(true) });
  }, [text]);

  useLayoutEffect(() => {
    const view = editor.current!;
    if (opened.from === undefined) return;
    const [anchor, head] = [opened.from, opened.to!].map((at) => Math.min(at, view.state.doc.length)) as [
      number,
      number,
    ];
    view.dispatch({ selection: { anchor, head }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    view.focus();
  }, [opened]);

  return <div class="code" ref={holder} />;
}
