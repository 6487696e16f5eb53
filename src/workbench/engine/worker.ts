// The script of every worker of the workbench. It is built on its own, and the page carries it as text.
import { expose } from 'comlink';
import type { Source } from '../../base/source.js';
import { editorService } from '../editor/service.js';
import type { Project } from '../keep/project.js';
import { type EngineListener, WorkbenchEngine } from './engine.js';
import { filesOf } from './files.js';
import { browserHost, type Hire, serveTasks } from './host.js';
import { SAMPLER } from './thread.js';

declare const BUNDLED_RULES: readonly Source[];

let edited: Project;
let host: ReturnType<typeof browserHost>;

const served = {
  engine: undefined as unknown as WorkbenchEngine,
  editor: editorService(() => ({ files: filesOf(edited, BUNDLED_RULES), main: edited.main })),
  start(hire: Hire, listener: EngineListener): void {
    host = browserHost(hire);
    served.engine = new WorkbenchEngine(host, BUNDLED_RULES, listener);
  },
  drained: (): Promise<void> => host.drained(),
  /** The files that the editor's questions are about. */
  edit(project: Project): void {
    edited = project;
  },
};

export type Served = typeof served;

if (self.name === SAMPLER) serveTasks();
else expose(served);
