import { table } from '../elements.js';
import type { Html } from '../html.js';
import type { ChartPoint, Heat, Lines, Ranking } from './chart.js';
import { unitText } from './layout.js';

/** A chart's own figures, for a reader who cannot point at it. */
export function chartTable(chart: Heat | Lines | Ranking): Html {
  if (chart.kind === 'ranking') {
    const figures = chart.columns.map(({ title, cells }) => ({ heading: title, cells: cells.map(({ text }) => text) }));
    return table([{ heading: '', cells: chart.labels }, ...figures]);
  }
  const { unit, title } = chart.kind === 'heat' ? chart.measure : chart.y;
  const textOf = (point: ChartPoint): string => (typeof point === 'string' ? point : unitText(point[0], unit, 1));
  // A grid of sides has its longer list down the side, and so must its table.
  if (chart.kind === 'heat' && chart.y.isUnordered) {
    const { x, y, points } = chart;
    const across = x.values.map((value, over) => ({
      heading: `${x.title} = ${value}`,
      cells: points.map((row) => textOf(row[over]!)),
    }));
    return table([{ heading: y.title, cells: y.values.map(String) }, ...across]);
  }
  const columns =
    chart.kind === 'heat'
      ? chart.points.map((points, up) => ({ name: `${chart.y.title} = ${chart.y.values[up]}`, points }))
      : chart.series;
  return table([
    { heading: chart.x.title, cells: chart.x.values.map(String) },
    ...columns.map(({ name, points }) => ({ heading: name || title, cells: points.map(textOf) })),
  ]);
}
