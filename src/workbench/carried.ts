// What the build puts in the page beside its script, as JSON that is read only when it is needed.
import { inflateSync, strFromU8, strToU8 } from 'fflate';
import type { ChartBundles } from '../report/shell.js';
import type { Project } from './keep/project.js';

export interface GalleryEntry extends Omit<Project, 'files'> {
  readonly about: string;
  readonly files: Readonly<Record<string, string>>;
}

interface Cargo {
  /** The workers' script. */
  readonly engine: string;
  /** `ChartBundles` as JSON, deflated, in base 64. */
  readonly charts: string;
  readonly gallery: readonly GalleryEntry[];
}

export const carried = <Name extends keyof Cargo>(name: Name): Cargo[Name] =>
  JSON.parse(document.getElementById(`woundlab-${name}`)!.textContent!);

export const carriedCharts = (): ChartBundles =>
  JSON.parse(strFromU8(inflateSync(strToU8(atob(carried('charts')), true))));
