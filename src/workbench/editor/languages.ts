/** Highlighting, which must keep up with each key and so does not wait for the compiler. */
import { yaml } from '@codemirror/lang-yaml';
import { StreamLanguage, type StringStream } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { OPERATOR_WORDS } from '../../language/editor/words.js';
import { LINE_STARTS, STATEMENTS } from '../../language/parse.js';

interface RulesPosition {
  depth: number;
  /** Whether only words of the language have come so far in this statement or declaration. */
  isAtStart: boolean;
}

const WORD = /^[\p{L}_][\p{L}\p{M}\d_]*/u;
const NUMBER_OR_DICE = /^(?:\d*d(?:\d+|%|f\b)[\w!]*|\d*d(?=\()|\d+(?:\.\d+)?(?:-in-\d+)?)/i;

function wordToken(stream: StringStream, position: RulesPosition): string | null {
  const word = stream.current().toLowerCase();
  const isMember = /(?<!\.)\.$/.test(stream.string.slice(Math.max(0, stream.start - 2), stream.start));
  // Few words are reserved, so `count = 1` and `stat source = 2` each declare or change a name.
  const isStarter =
    position.isAtStart &&
    (position.depth > 0 ? STATEMENTS : LINE_STARTS).includes(word) &&
    !stream.match(/^\s*[-+*/]?=|^[.[]/, false);
  position.isAtStart = isStarter && position.depth === 0;
  if (isMember) return 'propertyName';
  if (isStarter || OPERATOR_WORDS.includes(word)) return 'keyword';
  if (['true', 'false', 'nobody', 'everyone'].includes(word)) return 'atom';
  return stream.peek() === '(' ? 'variableName.function' : null;
}

const rulesLanguage = StreamLanguage.define<RulesPosition>({
  name: 'rules',
  startState: () => ({ depth: 0, isAtStart: true }),
  token(stream, position) {
    if (stream.sol()) position.isAtStart = true;
    if (stream.eatSpace()) return null;
    if (stream.match(/^#.*/)) return 'comment';
    if (stream.match(/^["“”„](?:\\.|[^"“”\\])*["“”]?/)) return 'string';
    if (stream.match(NUMBER_OR_DICE)) return 'number';
    if (stream.match(WORD)) return wordToken(stream, position);
    const mark = stream.next();
    if (mark === '{') position.depth++;
    if (mark === '}') position.depth = Math.max(0, position.depth - 1);
    position.isAtStart = mark === '{' || (mark === ':' && position.depth > 0);
    return null;
  },
  indent: ({ depth }, after, { unit }) => Math.max(0, depth - (after.trimStart().startsWith('}') ? 1 : 0)) * unit,
  languageData: { commentTokens: { line: '#' }, indentOnInput: /^\s*\}$/ },
});

const csvLanguage = StreamLanguage.define<{ rows: number }>({
  name: 'csv',
  startState: () => ({ rows: 0 }),
  token(stream, position) {
    const isName = stream.sol();
    if (isName) position.rows++;
    if (stream.eat(/[,;\t]/)) return 'comment';
    stream.match(/^(?: *"(?:[^"]|"")*"|[^,;\t]+)/);
    if (position.rows === 1) return 'keyword';
    return isName ? 'propertyName' : /^\s*[-+]?d?\d/i.test(stream.current()) ? 'number' : null;
  },
});

/** Undefined for a file that Woundlab does not read, such as notes. */
export function languageOf(path: string): Extension | undefined {
  if (/\.rules$/i.test(path)) return rulesLanguage;
  if (/\.[ct]sv$/i.test(path)) return csvLanguage;
  return /\.(ya?ml|json)$/i.test(path) ? yaml() : undefined;
}
