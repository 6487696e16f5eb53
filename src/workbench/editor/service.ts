/** Answers an editor's questions with the compiler. It runs in the engine's worker, and never runs a fight. */
import { unlessRefused } from '../../base/diagnostics.js';
import type { Files, Source } from '../../base/source.js';
import { filesWith, type OpenRules } from '../../language/editor/analysis.js';
import {
  type Completions,
  type Destination,
  diagnosticsOf,
  type EditorProblem,
  type Hover,
  type Mention,
} from '../../language/editor/answers.js';
import { completeRules, mentionInRules } from '../../language/editor/questions.js';
import { gather } from '../../language/gather.js';
import { completeScenario, mentionInScenario, type OpenScenario } from '../../scenario/editor/questions.js';
import { Vocabulary } from '../../scenario/editor/vocabulary.js';
import { isBundled } from '../../scenario/files.js';
import { loadScenario } from '../../scenario/load.js';
import { loadRuleSet } from '../../scenario/rule-sets.js';

/** `text` is what the editor has for `path`, which may be newer than the project's copy. */
export interface EditorService {
  problems(path: string, text: string): Promise<EditorProblem[]>;
  hover(path: string, text: string, offset: number): Promise<Hover | undefined>;
  definition(path: string, text: string, offset: number): Promise<Destination | undefined>;
  complete(path: string, text: string, offset: number): Promise<Completions | undefined>;
}

type OpenFile = OpenRules | OpenScenario;

/** A house rule in a file of its own makes sense only inside the rule set that uses it. */
function rootOf(source: Source, scenario: Source, files: Files): Source {
  const holdsIt = (root: Source): boolean => {
    // Emptied, it cannot keep the others from being gathered.
    const gathered = unlessRefused(() => gather(root, filesWith(files, { ...source, text: '' })));
    return gathered?.some((file) => file.source.path === source.path) ?? false;
  };
  const named = new Vocabulary(scenario, files).rulesFiles();
  return named.some(({ path }) => path === source.path) ? source : (named.find(holdsIt) ?? source);
}

function opened(source: Source, project: { files: Files; main: string }): OpenFile {
  const files = filesWith(project.files, source);
  const isScenario = /\.ya?ml$/i.test(source.path) && /^(rules|sides):/im.test(source.text);
  const scenario = (!isScenario && unlessRefused(() => files.read(project.main))) || source;
  return /\.rules$/i.test(source.path)
    ? { source, files, root: rootOf(source, scenario, files) }
    : { source, files, scenario };
}

function problemsIn(open: OpenFile): EditorProblem[] {
  const { source, files } = open;
  const top = 'root' in open ? open.root : open.scenario;
  const diagnostics = diagnosticsOf(() => ('root' in open ? loadRuleSet(top, files) : loadScenario(top.path, files)));
  return diagnostics
    .filter(({ at }) => (at?.source ?? top).path === source.path)
    .map(({ at, cause, mend, paste }) => ({
      from: at?.start ?? 0,
      to: at?.end ?? 0,
      cause,
      mend: paste ? [mend, ...paste].join('\n') : mend,
    }));
}

export function editorService(current: () => { files: Files; main: string }): EditorService {
  const mention = (source: Source, offset: number): Mention | undefined => {
    const open = opened(source, current());
    return 'root' in open ? mentionInRules(open, offset) : mentionInScenario(open, offset);
  };
  return {
    // A part of the library is not a whole rule set, and is not the designer's to fix.
    problems: async (path, text) => (isBundled({ path, text }) ? [] : problemsIn(opened({ path, text }, current()))),
    async hover(path, text, offset) {
      const found = mention({ path, text }, offset);
      if (!found) return undefined;
      const { label, kind, detail, about = '' } = found.meaning;
      const heading = [label, detail].filter(Boolean).join(kind === 'function' ? '' : ': ');
      return detail || about ? { from: found.from, to: found.to, heading, about } : undefined;
    },
    async definition(path, text, offset) {
      const at = mention({ path, text }, offset)?.meaning.at;
      return (
        at && {
          path: at.source.path,
          from: at.start,
          to: at.end,
          ...(isBundled(at.source) && { bundledText: at.source.text }),
        }
      );
    },
    async complete(path, text, offset) {
      const open = opened({ path, text }, current());
      return 'root' in open ? completeRules(open, offset) : completeScenario(open, offset);
    },
  };
}
