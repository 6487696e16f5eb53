import type embed from 'vega-embed';
import { type Chart, subtitleOf } from '../charts/chart.js';
import { pictureName, pictureSpecOf, specOf } from '../charts/spec.js';
import { chartTable } from '../charts/table.js';

declare const vegaEmbed: typeof embed;

// `ast` has Vega interpret its expressions, since the page's policy forbids making code from text.
const EMBEDDING = { mode: 'vega-lite', renderer: 'svg', actions: false, ast: true, defaultStyle: false } as const;

/** A chart that is wider than its place by up to this many pixels is shrunk to fit. A wider one scrolls. */
const SQUEEZE = 20;

/** One figure's chart, which is drawn when asked and again only if it or its width has changed. */
export class ChartView {
  private readonly area: HTMLElement;
  /** Under the chart: the figure that was last tapped, and the table if it is asked for. */
  private readonly readout = Object.assign(document.createElement('p'), { className: 'readout', role: 'status' });
  private readonly figures = Object.assign(document.createElement('div'), { className: 'figures' });
  private drawnAt = 0;
  private drawing: ReturnType<typeof embed> | undefined;

  constructor(
    private readonly figure: HTMLElement,
    private chart: Chart,
  ) {
    this.area = figure.querySelector('.plot')!;
    for (const button of figure.querySelectorAll('button')) {
      button.onclick = () =>
        button.value === 'table' ? this.showTable(!this.figures.isConnected) : this.save(button.value);
    }
  }

  async draw(): Promise<void> {
    const width = this.area.clientWidth;
    if (width === 0 || width === this.drawnAt) return;
    this.drawnAt = width;
    // The new drawing replaces the old only once it is whole, so the page does not jump.
    const holder = document.createElement('div');
    // The area is one picture, with a label of its own.
    holder.ariaHidden = 'true';
    const previous = this.drawing;
    const drawing = vegaEmbed(holder, specOf(this.chart, { width, ink: 'currentColor' }), EMBEDDING);
    this.drawing = drawing;
    const { view } = await drawing;
    // A finger cannot hover, and a tooltip closes as it lifts.
    view.addEventListener('click', (_, item) => {
      this.readout.textContent = item?.datum?.tip?.replaceAll('\n', ' · ') ?? '';
      this.area.after(this.readout);
    });
    holder.classList.toggle('wide', (holder.querySelector('svg')?.width.baseVal.value ?? 0) > width + SQUEEZE);
    if (this.drawing === drawing) this.area.replaceChildren(holder);
    (await previous)?.finalize();
  }

  /** Its next drawing will be of this chart. */
  take(chart: Chart): void {
    this.chart = chart;
    this.drawnAt = 0;
    this.figure.querySelector('figcaption b')!.textContent = chart.title;
    this.figure.querySelector('figcaption span')!.textContent = subtitleOf(chart);
    this.area.ariaLabel = chart.title;
    this.readout.remove();
    this.showTable(this.figures.isConnected);
  }

  show(chart: Chart): Promise<void> {
    this.take(chart);
    return this.draw();
  }

  /** Paper has no tooltips, so a heat map whose tiles are too small for their figures gets its table. */
  print(): void {
    this.draw();
    const isBare = this.chart.kind === 'heat' && !this.area.querySelector('.mark-text.role-mark text');
    if (!isBare || this.figures.isConnected) return;
    this.showTable(true);
    addEventListener('afterprint', () => this.showTable(false), { once: true });
  }

  async close(): Promise<void> {
    (await this.drawing)?.finalize();
  }

  private showTable(isShown: boolean): void {
    const { chart } = this;
    if (isShown && (chart.kind === 'heat' || chart.kind === 'lines' || chart.kind === 'ranking')) {
      this.figures.innerHTML = chartTable(chart).text;
      this.figure.append(this.figures);
    } else this.figures.remove();
  }

  private async save(format: string): Promise<void> {
    const { view, finalize } = await vegaEmbed(document.createElement('div'), pictureSpecOf(this.chart), EMBEDDING);
    const link = document.createElement('a');
    link.href = await view.toImageURL(format, format === 'png' ? 2 : 1);
    link.download = `${pictureName(this.chart)}.${format}`;
    link.click();
    finalize();
  }
}
