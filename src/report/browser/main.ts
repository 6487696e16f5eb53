// The script of every page with charts. It is built on its own, and runs in the reader's browser.
import { explore } from './explorer.js';
import { ChartView } from './plots.js';

function plotIn(figure: HTMLElement): ChartView {
  const source = JSON.parse(figure.querySelector('script')!.textContent!);
  const explorer = figure.closest('.explorer');
  const plot: ChartView = new ChartView(
    figure,
    explorer ? explore(explorer, source, (chart) => plot.show(chart)) : source,
  );
  return plot;
}

const figures = [...document.querySelectorAll<HTMLElement>('figure.chart')];
const plots = new Map<Element, ChartView>(figures.map((figure) => [figure, plotIn(figure)]));

// A chart is drawn as it nears the screen, and drawn again if its width changes there.
const resizing = new ResizeObserver((entries) => {
  for (const { target } of entries) requestAnimationFrame(() => plots.get(target)!.draw());
});
const nearing = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) resizing.observe(target);
      else resizing.unobserve(target);
    }
  },
  { rootMargin: '400px' },
);
for (const figure of figures) nearing.observe(figure);

// The rest follow one by one in quiet moments, so that they are there for a link to a section, a search or a printer.
async function drawTheRest(): Promise<void> {
  for (const plot of plots.values()) {
    await new Promise((resume) => setTimeout(resume, 30));
    await plot.draw();
  }
}
addEventListener('load', () => setTimeout(drawTheRest, 300));
addEventListener('beforeprint', () => {
  for (const plot of plots.values()) plot.draw();
});

// Choosers that ask the same question, such as which variant, move together.
const choices = [...document.querySelectorAll<HTMLSelectElement>('.chooser > .controls select')];
for (const choice of choices) {
  choice.onchange = () => {
    const before = choice.getBoundingClientRect().top;
    for (const alike of choices.filter(
      (other) => other.parentElement!.textContent === choice.parentElement!.textContent,
    )) {
      alike.selectedIndex = choice.selectedIndex;
      for (const [at, panel] of alike.closest('.chooser')!.querySelectorAll(':scope > .panel').entries()) {
        panel.classList.toggle('chosen', at === choice.selectedIndex);
      }
    }
    // Panels above may change in height, and the reader should keep their place.
    Promise.all(Array.from(plots.values(), (plot) => plot.draw())).then(() =>
      scrollBy(0, choice.getBoundingClientRect().top - before),
    );
  };
}
