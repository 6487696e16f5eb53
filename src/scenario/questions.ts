/** Reads `measures` and `timeline`. A cell goes without whatever names a metric that it lacks. */
import { type Mistakes, refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Source, Span } from '../base/source.js';
import { suggest } from '../base/suggest.js';
import type { Cell } from '../fight/cell.js';
import { figuresIn, type Questions } from '../fight/measure.js';
import { type Metric, metricsOf } from '../tally/metrics.js';
import { MeasureResolver, MissingMetric } from './measures.js';
import { Memo } from './memo.js';
import { shapeOf } from './metric-names.js';
import { fold } from './names.js';
import { itemsOf, type Leaf, leafOf, merge, type Stack, stackAt } from './tree.js';

/** A reported value's own name stands for it wherever it is reported. */
function seriesOf({ text, at }: Leaf, metrics: readonly Metric[]): string[] {
  const values = metrics.filter(({ scope }) => scope === 'value');
  const found = values.filter(({ name, key }) => [name, key].some((one) => fold(one) === fold(text)));
  if (found.length > 0) return found.map(({ name }) => name);
  const known = new Set(values.flatMap(({ name, key }) => [key, name]));
  const mend = known.size > 0 ? suggest(text, known) : `Add a line to the rules: report ${text}`;
  throw new MissingMetric([{ cause: `No reported value is called "${text}".`, at, mend }]);
}

export class QuestionReader {
  private readonly known = new Memo<Questions>();
  /** For each text that has been read, why no cell has been able to use it, or undefined once one has. */
  private readonly missing = new Map<Leaf, MissingMetric | undefined>();

  /** `usedVariables` gathers the folded names of the variables that measures read. */
  constructor(
    private readonly mistakes: Mistakes,
    private readonly usedVariables: Set<string>,
  ) {}

  addTo(cell: Cell, patches: Stack): Cell {
    const [measures, timeline] = [stackAt(patches, 'measures'), stackAt(patches, 'timeline')];
    if (measures.length + timeline.length === 0) return cell;
    const key = [...shapeOf(cell), cell.variables, ...measures, null, ...timeline];
    const questions = this.mistakes.attempt(() => this.known.get(key, () => this.resolve(measures, timeline, cell)));
    return questions ? { ...cell, questions } : cell;
  }

  /**
   * Notes what no cell could use. A run of only part of a file may lack what the rest has, so what stands in that
   * file is excused, and then this gives true.
   */
  noteUnused(partlyRun: Source | undefined): boolean {
    const unused = [...this.missing].flatMap(([{ at }, error]) => (error ? [{ at, error }] : []));
    const isExcused = (at: Span): boolean => at.source === partlyRun;
    for (const { at, error } of unused) if (!isExcused(at)) this.mistakes.add(error.diagnostics[0]!);
    return unused.some(({ at }) => isExcused(at));
  }

  private resolve(measureStack: Stack, timelineStack: Stack, cell: Cell): Questions {
    const list = metricsOf(cell);
    const metrics = new Map(list.map((metric) => [metric.name, metric]));
    const entries = [...merge(measureStack).values()];
    const excess = entries[LIMITS.measures];
    if (excess) refuse(`A scenario has at most ${LIMITS.measures} measures.`, excess.at);
    const taken = new Set(list.map(({ name }) => fold(name)));
    const clash = entries.find(({ name }) => taken.has(fold(`measures.${name}`)));
    if (clash) refuse(`"measures.${clash.name}" would name two different metrics.`, clash.at, 'Rename this measure.');

    const texts = new Map(entries.map(({ name, stack }) => [name, leafOf(stack[0]!)]));
    const variables = { values: cell.variables ?? new Map(), used: this.usedVariables };
    const resolver = new MeasureResolver(texts, metrics, cell.campaign !== undefined, variables);
    const measures = [...texts].flatMap(([name, leaf]) => this.attempt(leaf, () => [resolver.measure(name)]));
    const items = itemsOf(timelineStack[0]).map(leafOf);
    const timeline = [...new Set(items.flatMap((leaf) => this.attempt(leaf, () => seriesOf(leaf, list))))];
    if (timeline.length > LIMITS.timelineSeries) {
      const cause = `This timeline has ${timeline.length} lines: the limit is ${LIMITS.timelineSeries}.`;
      refuse(cause, timelineStack[0]!.at, `Name single ones, such as ${timeline[0]}.`);
    }
    // Other cells may give the same names to other sides and squads.
    const places = [...measures.flatMap(({ formula }) => figuresIn(formula)), ...timeline].map((name) =>
      list.indexOf(metrics.get(name)!),
    );
    return { measures, timeline, key: JSON.stringify([measures, timeline, places]) };
  }

  private attempt<T>(leaf: Leaf, read: () => T[]): T[] {
    const tolerant = (): T[] => {
      try {
        const found = read();
        this.missing.set(leaf, undefined);
        return found;
      } catch (error) {
        if (!(error instanceof MissingMetric)) throw error;
        if (!this.missing.has(leaf)) this.missing.set(leaf, error);
        return [];
      }
    };
    return this.mistakes.attempt(tolerant) ?? [];
  }
}
