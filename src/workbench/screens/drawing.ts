// Charts are drawn on the page's own thread, so they wait for a pause in the typing and then go one at a time.
import { carriedCharts } from '../carried.js';

/** In milliseconds. */
const PAUSE = 450;

let lastInput = -Infinity;
for (const type of ['keydown', 'input', 'pointermove']) {
  const note = (event: Event): void => {
    if (!(event instanceof PointerEvent) || event.buttons > 0) lastInput = performance.now();
  };
  addEventListener(type, note, true);
}

async function lull(): Promise<void> {
  do await new Promise((resume) => setTimeout(resume, Math.max(0, lastInput + PAUSE - performance.now())));
  while (performance.now() < lastInput + PAUSE);
}

let unloaded: string[] | undefined;

/** Unpacks Vega or runs the next of its scripts, and gives whether there was anything to do. */
export function loadMoreOfVega(): boolean {
  if (!unloaded) {
    const { vega, vegaLite, vegaEmbed } = carriedCharts();
    unloaded = [vega, vegaLite, vegaEmbed];
    return true;
  }
  const text = unloaded.shift();
  if (text) document.head.appendChild(Object.assign(document.createElement('script'), { text })).remove();
  return text !== undefined;
}

/** The drawings that one report is waiting for. */
export class DrawingQueue {
  private readonly waiting = new Set<() => Promise<void>>();
  private isWorking = false;

  constructor(private readonly onDone: () => void) {}

  add(draw: () => Promise<void>): void {
    this.waiting.add(draw);
    if (!this.isWorking) void this.work();
  }

  get isEmpty(): boolean {
    return this.waiting.size === 0;
  }

  private async work(): Promise<void> {
    this.isWorking = true;
    try {
      for (const draw of this.waiting) {
        do await lull();
        while (loadMoreOfVega());
        this.waiting.delete(draw);
        await draw();
      }
    } finally {
      this.isWorking = false;
      this.onDone();
    }
  }
}
