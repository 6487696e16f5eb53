import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import type { ChartBundles } from '../report/shell.js';

/** The scripts that a page carries within it. They are read as text, and never loaded. */
export function chartBundles(): ChartBundles {
  const { resolve } = createRequire(import.meta.url);
  const beside = (entry: string, file: string): string => readFileSync(join(dirname(resolve(entry)), file), 'utf8');
  return {
    vega: beside('vega', 'vega.min.js'),
    vegaLite: beside('vega-lite', 'vega-lite.min.js'),
    vegaEmbed: beside('vega-embed', 'vega-embed.min.js'),
    page: beside('woundlab/package.json', 'dist/page.js'),
  };
}
