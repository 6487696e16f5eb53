// The script of every page with charts. It is built on its own, and runs in the reader's browser.
import { LivePage } from './live.js';

const page = new LivePage(document.body);
page.refresh();

// The rest follow one by one in quiet moments, so that they are there for a link to a section, a search or a printer.
async function drawTheRest(): Promise<void> {
  for (const view of page.views) {
    await new Promise((resume) => setTimeout(resume, 30));
    await view.draw();
  }
}
addEventListener('load', () => setTimeout(drawTheRest, 300));
addEventListener('beforeprint', () => {
  for (const view of page.views) view.print();
  // Paper cannot be unfolded. The lists of defaults and of every metric stay as the reader left them.
  const folded = document.querySelectorAll<HTMLDetailsElement>('section:not(#grounds) details:not([open])');
  const show = (isOpen: boolean): void => {
    for (const details of folded) details.open = isOpen;
  };
  show(true);
  addEventListener('afterprint', () => show(false), { once: true });
});
