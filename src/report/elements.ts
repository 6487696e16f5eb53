import { type Chart, subtitleOf } from './charts/chart.js';
import { type Content, data, Html, html } from './html.js';

const TABLE_BUTTON = html`<button type="button" value="table" title="Show this chart as a table">Table</button>`;

/** Long names make long text, which takes smaller type and on a phone gives way to the chart. In characters. */
const LONG = { title: 60, headline: 160, caption: 200, paragraph: 300 };
export const isLong = (kind: keyof typeof LONG, text: string): boolean => text.length > LONG[kind];

/** A captioned chart, which the page's script draws. `source` is what the script reads, if not the chart itself. */
export function figure(chart: Chart, source?: Html): Html {
  const { text } = html`<figure class="chart${isLong('caption', chart.title + subtitleOf(chart)) && ' long'}">
<figcaption><b>${chart.title}</b><span>${subtitleOf(chart)}</span></figcaption>
<span class="save">${(chart.kind === 'heat' || chart.kind === 'lines' || (source !== undefined && chart.kind === 'ranking')) && TABLE_BUTTON}<button type="button" value="svg" title="Save this chart as SVG">SVG</button><button type="button" value="png" title="Save this chart as PNG">PNG</button></span>
<div class="plot" role="img" aria-label="${chart.title}"></div>${source ?? data(chart)}</figure>`;
  return new Html(text, [chart]);
}

/** Side by side where there is room. */
export function grid(items: readonly Content[]): Html {
  return html`<div class="grid">${items}</div>`;
}

export interface Column {
  readonly heading: Content;
  readonly cells: readonly Content[];
  /** Figures stand to the right, which is the default. */
  readonly left?: boolean;
}

const CELL_END = html`</td>`;

export interface TableOptions {
  readonly caption?: Content;
  /** On a phone, each row becomes a block with its own headings. Otherwise a wide table scrolls. */
  readonly stacks?: boolean;
  /** Never split, since more than its first column names a row. */
  readonly isWhole?: boolean;
}

/** As many columns of figures as a printed page holds. */
export const MOST_COLUMNS = 10;

/** The first column heads the rows. Columns that would not fit on paper go on in further tables, which repeat it. */
export function table([first, ...rest]: readonly Column[], options: TableOptions = {}): Html {
  const count = options.stacks || options.isWhole ? 1 : Math.max(1, Math.ceil(rest.length / MOST_COLUMNS));
  const size = Math.ceil(rest.length / count);
  return html`${Array.from({ length: count }, (_, at) =>
    wholeTable([first!, ...rest.slice(at * size, (at + 1) * size)], at === 0 ? options : {}),
  )}`;
}

function wholeTable(columns: readonly Column[], { caption, stacks }: TableOptions): Html {
  const side = ({ left }: Column): Content => left && html` class="left"`;
  const [first, ...rest] = columns;
  const openings = rest.map((column) => html`<td${side(column)}${stacks && html` data-heading="${column.heading}"`}>`);
  const rows = first!.cells.map(
    (label, row) =>
      html`<tr><th scope="row">${label}</th>${rest.map(({ cells }, at) => [openings[at], cells[row], CELL_END])}</tr>\n`,
  );
  return html`<div class="table${stacks && ' stacks'}">${caption && html`<p class="caption">${caption}</p>`}<div class="scroll" tabindex="0"><table>
<thead><tr>${columns.map((column) => html`<th scope="col"${side(column)}>${column.heading}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div></div>`;
}

/** A few figures in large type, each under its name. */
export function tiles(entries: readonly (readonly [name: string, figure: Content])[]): Html {
  return html`<dl class="tiles">${entries.map(([name, figure]) => html`<div><dt>${name}</dt><dd>${figure}</dd></div>`)}</dl>`;
}

/** A figure with smaller print beneath it, such as its interval. */
export function annotated(main: Content, ...notes: readonly Content[]): Html {
  return html`${main}${notes.map((note) => note !== '' && note !== false && note !== undefined && html`<small>${note}</small>`)}`;
}

/** Folded away until it is wanted. */
export function folded(summary: string, content: Content): Html {
  return html`<details><summary>${summary}</summary>${content}</details>`;
}

export function select(
  label: string,
  options: Iterable<readonly [value: number, text: string]>,
  chosen = 0,
  name = 'choice',
): Html {
  const items = Array.from(
    options,
    ([at, text]) => html`<option value="${at}"${at === chosen && ' selected'}>${text}</option>`,
  );
  return html`<label><span>${label}</span><select name="${name}" autocomplete="off">${items}</select></label>`;
}

export interface Panel {
  readonly name: string;
  readonly content: Content;
}

/** Shows one panel at a time, and all of them to a reader without scripts. */
export function chooser(label: string, panels: readonly Panel[]): Html {
  if (panels.length < 2) return html`${panels[0]?.content}`;
  const names = panels.map(({ name }) => name);
  return html`<div class="chooser"><div class="controls">${select(label, names.entries())}</div>
${panels.map(({ name, content }, at) => html`<div class="panel${at === 0 && ' chosen'}"><h3 class="unscripted">${name}</h3>${content}</div>`)}</div>`;
}

/** On a phone, a paragraph that is longer than this gives way to the chart. */
const SHORT_PARAGRAPH = 110;

/** The first screen: the first of some paragraphs in large type, the second, the chart, and then the rest. */
export function lead([first, ...rest]: readonly string[], chart?: Content): Html {
  const [second, ...others] = rest.map(
    (text, at) => html`<p class="answer${at === 0 && text.length <= SHORT_PARAGRAPH && ' short'}">${text}</p>`,
  );
  const givesWay = isLong('headline', first!) && isLong('paragraph', rest[0] ?? '');
  return html`<p class="headline${isLong('headline', first!) && ' long'}">${first}</p>${givesWay ? [chart, second] : [second, chart]}${others}`;
}

export function warning(text: Content): Html {
  return html`<p class="warning" role="note">${text}</p>`;
}

export function note(text: Content): Html {
  return html`<p class="note">${text}</p>`;
}

export function bullets(items: readonly Content[]): Content {
  return items.length > 0 && html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}

/** Terms and what is said of each. A term with nothing to say is left out. */
export function facts(entries: readonly (readonly [term: Content, said: Content])[]): Html {
  return html`<dl>${entries.map(([term, said]) => Boolean(said) && html`<dt>${term}</dt><dd>${said}</dd>`)}</dl>`;
}

/** A command that one click selects. */
export function commandLine(command: string): Html {
  return html`<pre class="command"><code>${command}</code></pre>`;
}
