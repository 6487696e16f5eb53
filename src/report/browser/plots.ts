import type embed from 'vega-embed';
import { type Chart, subtitleOf } from '../charts/chart.js';
import { pictureName, pictureSpecOf, specOf } from '../charts/spec.js';

declare const vegaEmbed: typeof embed;

// `ast` has Vega interpret its expressions, since the page's policy forbids making code from text.
const EMBEDDING = { mode: 'vega-lite', renderer: 'svg', actions: false, ast: true, defaultStyle: false } as const;

/** One figure's chart, which is drawn when asked and again only if it or its width has changed. */
export class ChartView {
  private readonly area: HTMLElement;
  private drawnAt = 0;
  private drawing: ReturnType<typeof embed> | undefined;

  constructor(
    private readonly figure: HTMLElement,
    private chart: Chart,
  ) {
    this.area = figure.querySelector('.plot')!;
    for (const button of figure.querySelectorAll('button')) button.onclick = () => this.save(button.value);
  }

  async draw(): Promise<void> {
    const width = this.area.clientWidth;
    if (width === 0 || width === this.drawnAt) return;
    this.drawnAt = width;
    // The new drawing replaces the old only once it is whole, so the page does not jump.
    const holder = document.createElement('div');
    const previous = this.drawing;
    const drawing = vegaEmbed(holder, specOf(this.chart, { width, ink: 'currentColor' }), EMBEDDING);
    this.drawing = drawing;
    await drawing;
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
  }

  show(chart: Chart): Promise<void> {
    this.take(chart);
    return this.draw();
  }

  async close(): Promise<void> {
    (await this.drawing)?.finalize();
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
