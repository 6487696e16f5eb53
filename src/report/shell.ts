import { isLong } from './elements.js';
import { type Content, Html, html } from './html.js';
import { STYLE, THEME } from './style.js';

/** The scripts that draw a page's charts, as text. `page` is `browser/main.ts`, built. */
export interface ChartBundles {
  readonly vega: string;
  readonly vegaLite: string;
  readonly vegaEmbed: string;
  readonly page: string;
}

export interface Section {
  /** For links: letters and hyphens. */
  readonly id: string;
  readonly title: string;
  readonly content: Content;
}

export interface Page {
  readonly title: string;
  /** Short facts to stand under the title, such as the rules and the number of fights. */
  readonly byline: readonly string[];
  /** What comes before the first section. */
  readonly opening: Content;
  readonly sections: readonly Section[];
}

// The page needs nothing from outside, so the browser is told to allow nothing.
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:";

export const ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="M8 0l7 4v8l-7 4-7-4V4z" fill="#b3263e"/><path d="M8 4l4 7H4z" fill="#fff"/></svg>',
)}`;

export function bodyOf({ title, byline, opening, sections }: Page): Html {
  const links = sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`);
  return html`<header><p class="brand"><img src="${ICON}" alt="">Woundlab</p><h1${isLong('title', title) && html` class="long"`}>${title}</h1>
<p class="byline">${byline.map((fact) => html`<span>${fact}</span> `)}</p></header>
<main><section id="answer">${opening}</section>
${links.length > 2 && html`<nav aria-label="Sections">${links}</nav>`}
${sections.map(({ id, title, content }) => html`<section id="${id}"><h2>${title}</h2>\n${content}</section>\n`)}</main>`;
}

/** A whole HTML file. Its scripts come last, so that the answer is on the screen before they are read. */
export function pageText(page: Page, bundles?: ChartBundles): string {
  const body = bodyOf(page);
  const scripts =
    bundles && body.charts.length > 0 ? [bundles.vega, bundles.vegaLite, bundles.vegaEmbed, bundles.page] : [];
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="generator" content="Woundlab"><link rel="icon" href="${ICON}">
<title>${page.title}</title>
<style>${new Html(THEME + STYLE)}</style>
${scripts.length > 0 && html`<script>document.documentElement.className = 'scripted';</script>`}
</head><body>
${body}
${scripts.map((script) => new Html(`<script>${script}\n</script>\n`))}</body></html>
`.text;
}
