import type { Chart } from './charts/chart.js';

/** Markup that is safe to put in a page, with the charts that stand in it. */
export class Html {
  constructor(
    readonly text: string,
    readonly charts: readonly Chart[] = [],
  ) {}
}

/** Strings are text, and are escaped. `false` and `undefined` are nothing. */
export type Content = Html | string | number | false | undefined | readonly Content[];

const UNSAFE = /[&<>"]/;

function textOf(content: Content, charts: Chart[]): string {
  if (content === false || content === undefined) return '';
  if (typeof content === 'number') return String(content);
  if (typeof content === 'string')
    return UNSAFE.test(content) ? content.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`) : content;
  if (content instanceof Html) {
    for (const chart of content.charts) charts.push(chart);
    return content.text;
  }
  // Adding strings copies nothing, where joining would copy a section again at each depth.
  let text = '';
  for (const part of content) text += textOf(part, charts);
  return text;
}

/** A tag for templates, in which only another `Html` is taken as markup. */
export function html(markup: TemplateStringsArray, ...contents: readonly Content[]): Html {
  const charts: Chart[] = [];
  let text = markup[0]!;
  for (let at = 0; at < contents.length; at++) text += textOf(contents[at], charts) + markup[at + 1];
  return new Html(text, charts);
}

/** Data for the page's script. With no `<` in it, nothing in it can close its element. */
export function data(value: unknown): Html {
  return new Html(`<script type="application/json">${JSON.stringify(value).replaceAll('<', '\\u003c')}</script>`);
}
