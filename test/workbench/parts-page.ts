// Bundled into a page that has the editor and the shelf alone, with none of the workbench's screens.
import { EditorView } from '@codemirror/view';
import { memoryFiles } from '../../src/scenario/files.js';
import { extensionsFor } from '../../src/workbench/editor/extensions.js';
import { editorService } from '../../src/workbench/editor/service.js';
import { Shelf } from '../../src/workbench/keep/shelf.js';
import { browserStore } from '../../src/workbench/keep/store.js';

function edit(sources, path) {
  const service = editorService(() => ({ files: memoryFiles(sources), main: sources[0].path }));
  const doc = sources.find((source) => source.path === path).text;
  const extensions = extensionsFor(path, service, (destination) => Object.assign(window, { destination }));
  const view = new EditorView({ doc, extensions, parent: document.body, selection: { anchor: doc.length } });
  view.focus();
  Object.assign(window, { view });
}

Object.assign(window, { edit, shelf: new Shelf(browserStore(), localStorage) });
