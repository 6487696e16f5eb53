import type { TopLevelSpec } from 'vega-lite';
import { type Chart, subtitleOf, whyEmpty } from './chart.js';
import { columnsPlot, linesPlot } from './grids.js';
import { heatPlot } from './heat.js';
import { type ChartStyle, FONT_SIZE, LINE_HEIGHT, layer, linesOf, type Part, type Plot } from './layout.js';
import { rankingPlot } from './ranking.js';
import { rangesPlot, stacksPlot } from './rows.js';

function plotOf(chart: Chart, style: ChartStyle): Plot {
  const reason = whyEmpty(chart);
  if (reason !== undefined) {
    const lines = linesOf(`Nothing to draw: ${reason}.`, style.width - 8, 14);
    return {
      height: 60,
      layer: [
        layer([{ lines }], { type: 'text', align: 'left', x: 0, y: 20, fontSize: 14 }, { text: { field: 'lines' } }),
      ],
    };
  }
  switch (chart.kind) {
    case 'ranking':
      return rankingPlot(chart, style);
    case 'stacks':
      return stacksPlot(chart, style);
    case 'ranges':
      return rangesPlot(chart, style);
    case 'lines':
      return linesPlot(chart, style);
    case 'columns':
      return columnsPlot(chart, style);
    case 'heat':
      return heatPlot(chart, style);
  }
}

function configOf({ ink }: ChartStyle): Part {
  const labels = { labelColor: ink, labelFontSize: FONT_SIZE, labelLimit: 0, labelLineHeight: LINE_HEIGHT };
  const titles = { titleColor: ink, titleOpacity: 0.75, titleFontSize: FONT_SIZE, titleFontWeight: 400, titleLimit: 0 };
  const rules = {
    gridColor: ink,
    gridOpacity: 0.12,
    tickColor: ink,
    tickOpacity: 0.3,
    domainColor: ink,
    domainOpacity: 0.3,
  };
  return {
    font: 'system-ui, -apple-system, "Segoe UI", Helvetica, Arial, sans-serif',
    // A screen reader gets the caption and the tables, which say more than a list of marks would.
    aria: false,
    view: { stroke: null },
    text: { color: ink, fontSize: FONT_SIZE },
    axis: {
      ...labels,
      ...titles,
      ...rules,
      labelOpacity: 0.75,
      labelPadding: 4,
      titlePadding: 8,
      tickSize: 4,
      maxExtent: 400,
    },
    axisY: { domain: false, ticks: false, labelPadding: 6, titlePadding: 12 },
    legend: {
      ...labels,
      ...titles,
      title: null,
      orient: 'top',
      offset: 12,
      symbolType: 'square',
      symbolSize: 130,
      symbolOpacity: 1,
      symbolLimit: 0,
      columnPadding: 12,
      rowPadding: 3,
      gradientThickness: 10,
      layout: { top: { anchor: 'start' } },
    },
    title: {
      color: ink,
      subtitleColor: ink,
      anchor: 'start',
      frame: 'bounds',
      fontSize: 17,
      offset: 16,
      subtitlePadding: 6,
    },
  };
}

/** A chart for a page, which gives it a caption and a background. */
export function specOf(chart: Chart, style: ChartStyle, extras: Part = {}, margin = 0): TopLevelSpec {
  const plot = plotOf(chart, style);
  return {
    ...plot,
    width: Math.round(plot.width ?? style.width) + 2 * margin,
    autosize: { type: 'fit-x', contains: 'padding' },
    padding: { left: 1, right: 1, top: 2, bottom: 2 },
    background: 'transparent',
    config: configOf(style),
    ...extras,
  } as unknown as TopLevelSpec;
}

const PICTURE = { width: 720, margin: 20 };

/** A chart that stands alone in a file, at the width of a blog's column. */
export function pictureSpecOf(chart: Chart): TopLevelSpec {
  const width = PICTURE.width - 2 * PICTURE.margin;
  const title = { text: linesOf(chart.title, width, 19), subtitle: linesOf(subtitleOf(chart), width) };
  const extras = { title, padding: PICTURE.margin, background: '#ffffff' };
  return specOf(chart, { width, ink: '#24221f' }, extras, PICTURE.margin);
}

/** A file's name for a chart, without its extension. */
export function pictureName({ title, where = '' }: Chart): string {
  const words = `${title} ${where}`.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['chart'];
  return [...words.join('-')].slice(0, 60).join('').replace(/-$/, '');
}
