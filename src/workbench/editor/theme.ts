import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

/** Light, then dark. A page overrides one with a variable such as `--code-keyword`. */
const COLORS = {
  text: ['#1f2328', '#e6e6e3'],
  keyword: ['#8a2b7a', '#e7a6dc'],
  name: ['#17549c', '#93c2f5'],
  call: ['#5b3fb0', '#c3b4f7'],
  number: ['#94400a', '#f2b880'],
  string: ['#1c6635', '#93d6a6'],
  comment: ['#5c6168', '#a5aab1'],
  mistake: ['#b3261e', '#ff9c94'],
  panel: ['#ffffff', '#26282c'],
  border: ['#c9ccd1', '#4a4e55'],
  chosen: ['#e4edf9', '#313c4d'],
} as const;

const color = (name: keyof typeof COLORS): string => `var(--code-${name}, light-dark(${COLORS[name].join(', ')}))`;

const highlighting = HighlightStyle.define([
  { tag: tags.keyword, color: color('keyword') },
  { tag: tags.propertyName, color: color('name') },
  { tag: [tags.function(tags.variableName), tags.labelName], color: color('call') },
  { tag: [tags.number, tags.atom], color: color('number') },
  { tag: tags.string, color: color('string') },
  { tag: tags.comment, color: color('comment') },
]);

const parts = EditorView.theme({
  '.cm-content': { caretColor: color('text') },
  '.cm-tooltip': {
    color: color('text'),
    backgroundColor: color('panel'),
    border: `1px solid ${color('border')}`,
    borderRadius: '6px',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': { padding: '2px 8px' },
  '.cm-tooltip-autocomplete ul li[aria-selected]': { color: color('text'), backgroundColor: color('chosen') },
  '.cm-completionDetail': { color: color('comment'), fontStyle: 'normal' },
  '.cm-about, .cm-tooltip.cm-completionInfo, .cm-diagnostic': {
    font: '13px/1.45 system-ui, sans-serif',
    padding: '6px 10px',
    maxWidth: 'min(28rem, 85vw)',
    whiteSpace: 'pre-wrap',
  },
  '.cm-about strong': { display: 'block' },
  '.cm-diagnostic-error': { borderLeft: `3px solid ${color('mistake')}` },
  '.cm-lintRange-error': {
    backgroundImage: 'none',
    textDecoration: `underline wavy ${color('mistake')}`,
    textUnderlineOffset: '3px',
    textDecorationSkipInk: 'none',
  },
});

export const theme: Extension = [syntaxHighlighting(highlighting), parts];
