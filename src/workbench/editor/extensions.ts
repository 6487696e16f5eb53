/** Connects CodeMirror to the compiler. All that comes from a file is shown as text, never as markup. */
import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  closeBrackets,
  closeBracketsKeymap,
} from '@codemirror/autocomplete';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { linter, lintKeymap } from '@codemirror/lint';
import type { Extension } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap } from '@codemirror/view';
import type { Destination } from '../../language/editor/answers.js';
import { languageOf } from './languages.js';
import type { EditorService } from './service.js';
import { theme } from './theme.js';

/** Milliseconds without a key, so that a word is not called a mistake while it is being typed. */
const LINT_DELAY = 400;

/** A question goes unanswered if its worker is stopped. The next key asks again. */
const unanswered = (): undefined => undefined;

function mistakes(path: string, service: EditorService): Extension {
  const source = async ({ state: { doc } }: EditorView) => {
    const problems = (await service.problems(path, doc.toString()).catch(unanswered)) ?? [];
    const inside = (offset: number): number => Math.max(0, Math.min(offset, doc.length));
    return problems.map(({ from, to, cause, mend }) => ({
      from: inside(from),
      to: inside(to),
      severity: 'error' as const,
      message: mend ? `${cause}\n${mend}` : cause,
    }));
  };
  return linter(source, { delay: LINT_DELAY });
}

function completion(path: string, service: EditorService): Extension {
  const source: CompletionSource = async (context) => {
    if (!context.explicit && !context.matchBefore(/[\p{L}_][\p{L}\d_]*\.?|[)\]]\./u)) return null;
    const found = await service.complete(path, context.state.doc.toString(), context.pos).catch(unanswered);
    if (!found) return null;
    const options = found.options.map(({ label, kind, detail, about }) => ({
      label,
      type: kind,
      detail,
      info: about || undefined,
    }));
    return { from: found.from, options, validFor: /^[\p{L}\d_]*$/u };
  };
  return autocompletion({ override: [source], icons: false });
}

function hover(path: string, service: EditorService): Extension {
  return hoverTooltip(
    async ({ state }, offset) => {
      const found = await service.hover(path, state.doc.toString(), offset).catch(unanswered);
      if (!found) return null;
      const dom = Object.assign(document.createElement('div'), { className: 'cm-about' });
      dom.append(Object.assign(document.createElement('strong'), { textContent: found.heading }), found.about);
      return { pos: found.from, end: found.to, above: true, create: () => ({ dom }) };
    },
    { hideOnChange: true },
  );
}

function definitions(path: string, service: EditorService, goTo?: (destination: Destination) => void): Extension {
  const follow = (view: EditorView, offset: number): true => {
    const { doc } = view.state;
    void service.definition(path, doc.toString(), offset).then((found) => {
      if (!found || view.state.doc !== doc) return;
      if (found.path !== path) goTo?.(found);
      else view.dispatch({ selection: { anchor: Math.min(found.from, doc.length) }, scrollIntoView: true });
    }, unanswered);
    return true;
  };
  return [
    keymap.of([{ key: 'F12', run: (view) => follow(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const offset = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
        return offset !== null && follow(view, offset);
      },
    }),
  ];
}

/** `goTo` opens a definition that is in another file. History and the usual keys are left to the caller. */
export function extensionsFor(
  path: string,
  service: EditorService,
  goTo?: (destination: Destination) => void,
): Extension {
  const language = languageOf(path);
  if (!language) return theme;
  return [
    language,
    theme,
    bracketMatching(),
    closeBrackets(),
    indentOnInput(),
    keymap.of([{ key: 'Tab', run: acceptCompletion }, ...closeBracketsKeymap, ...lintKeymap]),
    mistakes(path, service),
    completion(path, service),
    hover(path, service),
    definitions(path, service, goTo),
  ];
}
