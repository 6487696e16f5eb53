import type { Chart } from '../charts/chart.js';
import { type Slice, type Sweep, sliceChart, tellingSlice, VARIANTS } from '../charts/sweep.js';

/** Wires a sweep's controls, and gives the chart that they ask for at first. */
export function explore(explorer: HTMLElement, sweep: Sweep, show: (chart: Chart) => void): Chart {
  const control = (name: string): HTMLSelectElement => explorer.querySelector(`select[name="${name}"]`)!;
  const chosen = (name: string): number => Number(control(name).value);
  const read = (): Slice => ({
    metric: chosen('metric'),
    across: chosen('across'),
    by: chosen('by'),
    draw: chosen('draw') === 0 ? 'lines' : 'heat',
    held: sweep.dimensions.map((_, at) => chosen(`held-${at}`)),
  });
  let slice = read();

  const showControls = (): void => {
    for (const [at, { values }] of sweep.dimensions.entries()) {
      control(`held-${at}`).parentElement!.hidden = at === slice.across || at === slice.by || values.length === 1;
    }
  };
  explorer.onchange = ({ target }) => {
    // One dimension cannot play both parts, so the two trade places.
    const { across, by } = read();
    if (across === by && across === slice.across) control('across').value = String(slice.by);
    else if (across === by) control('by').value = String(slice.across);
    // A variant that the reader has just asked for is shown, though it has nothing to draw.
    const held = control(`held-${VARIANTS}`);
    slice = target === held ? read() : tellingSlice(sweep, read());
    held.value = String(slice.held[VARIANTS]);
    showControls();
    show(sliceChart(sweep, slice));
  };
  showControls();
  return sliceChart(sweep, slice);
}
