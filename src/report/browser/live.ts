import { explore } from './explorer.js';
import { ChartView } from './plots.js';

const CHOICES = '.chooser > .controls select';

function showChosen(choice: HTMLSelectElement): void {
  for (const [at, panel] of choice.closest('.chooser')!.querySelectorAll(':scope > .panel').entries()) {
    panel.classList.toggle('chosen', at === choice.selectedIndex);
  }
}

/** Works the charts and the choosers of a report's markup. */
export class LivePage {
  private readonly plots = new Map<Element, { readonly view: ChartView; readonly source: string }>();
  private readonly near = new Set<Element>();

  // A chart is drawn as it nears the screen, and drawn again if its width changes there.
  private readonly resizing = new ResizeObserver((entries) => {
    for (const { target } of entries) this.schedule(async () => this.plots.get(target)?.view.draw());
  });
  private readonly nearing = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting) this.near.add(target);
        else this.near.delete(target);
        if (isIntersecting) this.resizing.observe(target);
        else this.resizing.unobserve(target);
      }
    },
    { rootMargin: '400px' },
  );

  /** `schedule` decides when a drawing is made. */
  constructor(
    private readonly root: HTMLElement,
    private readonly schedule: (draw: () => Promise<void>) => void = (draw) => requestAnimationFrame(draw),
  ) {
    root.addEventListener('change', ({ target }) => {
      if (target instanceof HTMLSelectElement && target.matches(CHOICES)) this.choose(target);
    });
  }

  get views(): ChartView[] {
    return Array.from(this.plots.values(), ({ view }) => view);
  }

  /** Takes in the markup as it now stands. A chart keeps its old drawing until the new one is made. */
  refresh(): void {
    for (const choice of this.root.querySelectorAll<HTMLSelectElement>(CHOICES)) showChosen(choice);
    for (const figure of this.plots.keys()) if (!this.root.contains(figure)) this.forget(figure);
    for (const figure of this.root.querySelectorAll<HTMLElement>('figure.chart')) this.adopt(figure);
  }

  private adopt(figure: HTMLElement): void {
    const source = figure.querySelector('script')!.textContent!;
    const known = this.plots.get(figure);
    const explorer = figure.closest<HTMLElement>('.explorer');
    if (known?.source === source && !explorer) return;
    const chart = explorer ? explore(explorer, JSON.parse(source), (chart) => view.show(chart)) : JSON.parse(source);
    const view: ChartView = known?.view ?? new ChartView(figure, chart);
    this.plots.set(figure, { view, source });
    if (known) view.take(chart);
    else this.nearing.observe(figure);
    if (this.near.has(figure)) this.schedule(() => view.draw());
  }

  private forget(figure: Element): void {
    this.nearing.unobserve(figure);
    this.resizing.unobserve(figure);
    this.near.delete(figure);
    void this.plots.get(figure)!.view.close();
    this.plots.delete(figure);
  }

  /** Choosers that ask the same question, such as which variant, move together. */
  private choose(choice: HTMLSelectElement): void {
    const before = choice.getBoundingClientRect().top;
    for (const alike of this.root.querySelectorAll<HTMLSelectElement>(CHOICES)) {
      if (alike.parentElement!.textContent !== choice.parentElement!.textContent) continue;
      alike.selectedIndex = choice.selectedIndex;
      showChosen(alike);
    }
    // Panels above may change in height, and the reader should keep their place.
    void Promise.all(this.views.map((view) => view.draw())).then(() =>
      (this.root.closest('.scroller') ?? window).scrollBy(0, choice.getBoundingClientRect().top - before),
    );
  }
}
