/** Resolves the names in a cell's measures, and works out what kind of figure each gives. */

import { InputError, refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { suggest } from '../base/suggest.js';
import {
  MEASURE_FUNCTIONS,
  type MeasureDefinition,
  type MeasureFormula,
  type MeasureOperation,
} from '../fight/measure.js';
import type { Expression } from '../language/syntax.js';
import type { Metric } from '../tally/metrics.js';
import { parseMeasure } from './measure-text.js';
import { suggestMetric } from './metric-names.js';
import { fold, Names } from './names.js';
import { partOf, readPercent } from './numbers.js';
import type { Leaf } from './tree.js';

/** Every share of up to 16 members is a whole number of these, and every quotient by up to 12 of those. */
const [SHARE_SCALE, FRACTION_SCALE] = [720_720, 27_720];

/** A name that this cell has no metric for. Another cell of the scenario may have one. */
export class MissingMetric extends InputError {}

/** A formula, with what is sure of its value in every fight. A flag is both whole and a share. */
interface Resolved {
  readonly formula: MeasureFormula;
  readonly isWhole: boolean;
  readonly isShare: boolean;
  readonly isConditional: boolean;
  /** Its pieces, with each measure that it reads written out. */
  readonly size: number;
}

const FLAGS: readonly MeasureOperation[] = ['==', '!=', '<', '<=', '>', '>=', 'not', 'and', 'or'];

function combined(operation: MeasureOperation, operands: readonly Resolved[]): Resolved {
  const values = operation === 'if' ? operands.slice(1) : operation === 'when' ? operands.slice(0, 1) : operands;
  const isFlag = FLAGS.includes(operation);
  return {
    formula: { operation, operands: operands.map(({ formula }) => formula) },
    isWhole:
      isFlag ||
      ['floor', 'ceil', 'round'].includes(operation) ||
      (operation !== '/' && values.every(({ isWhole }) => isWhole)),
    isShare:
      isFlag || (['if', 'when', 'min', 'max', '*'].includes(operation) && values.every(({ isShare }) => isShare)),
    isConditional: ['when', '/', 'mod'].includes(operation) || operands.some(({ isConditional }) => isConditional),
    size: operands.reduce((total, { size }) => total + size, 1),
  };
}

const constant = (value: number, isShare = false): Resolved => ({
  formula: value,
  isWhole: Number.isInteger(value),
  isShare,
  isConditional: false,
  size: 1,
});

/** A cell's variables, and the folded names of those that any formula has read. */
export interface MeasureVariables {
  readonly values: ReadonlyMap<string, number>;
  readonly used: Set<string>;
}

/** The measures of the cells that have these metrics and variables. */
export class MeasureResolver {
  private readonly names: Names;
  private readonly variableNames: Names;
  private readonly resolved = new Map<string, Resolved>();
  private readonly open: string[] = [];

  /** `texts` are by the measures' own names. */
  constructor(
    private readonly texts: ReadonlyMap<string, Leaf>,
    private readonly metrics: ReadonlyMap<string, Metric>,
    private readonly isCampaign: boolean,
    private readonly variables: MeasureVariables,
  ) {
    this.variableNames = new Names(variables.values.keys());
    this.names = new Names([...metrics.keys(), ...Array.from(texts.keys(), (name) => `measures.${name}`)]);
  }

  measure(name: string): MeasureDefinition {
    const { formula, isWhole, isShare, isConditional } = this.named(name);
    const scale = isWhole ? 1 : isShare ? SHARE_SCALE : FRACTION_SCALE;
    return { name, text: this.texts.get(name)!.text, formula, isShare, isConditional, scale };
  }

  private named(name: string): Resolved {
    const { open, resolved } = this;
    if (resolved.has(name)) return resolved.get(name)!;
    const leaf = this.texts.get(name)!;
    if (open.includes(name)) {
      refuse(
        `These measures depend on each other in a cycle: ${[...open.slice(open.indexOf(name)), name].join(' → ')}`,
        leaf.at,
      );
    }
    if (open.length > LIMITS.nesting)
      refuse(`Measures depend on each other more than ${LIMITS.nesting} deep.`, leaf.at);
    open.push(name);
    try {
      const { value, when } = parseMeasure(leaf);
      const found = when
        ? combined('when', [this.resolve(value, leaf), this.test(when, leaf)])
        : this.resolve(value, leaf);
      if (found.size > LIMITS.measureText)
        refuse('This measure is too long, with those that it reads written out.', leaf.at);
      return resolved.set(name, found).get(name)!;
    } finally {
      open.pop();
    }
  }

  private resolve(node: Expression, leaf: Leaf): Resolved {
    const part = partOf(leaf, node.at.start, node.at.end);
    const [value, test] = [(one: Expression) => this.resolve(one, leaf), (one: Expression) => this.test(one, leaf)];
    switch (node.kind) {
      case 'number':
        return constant(node.value);
      case 'name':
        // The span of a name takes in any brackets round it.
        return this.figure({ ...part, text: part.text.replace(/^[(\s]+|[)\s]+$/g, '').replaceAll('`', '') });
      case 'negate':
        return combined('negate', [value(node.operand)]);
      case 'not':
        return combined('not', [test(node.operand)]);
      case 'logic':
        return combined(node.operator, [test(node.left), test(node.right)]);
      case 'arithmetic':
        return combined(node.operator, [value(node.left), value(node.right)]);
      case 'comparison':
        return combined(node.operator, this.comparable([value(node.left), value(node.right)], part));
      case 'either':
        return combined('if', [test(node.test), value(node.yes), value(node.no)]);
      case 'call':
        return combined(functionOf(node.callee.name, node.args.length, part), node.args.map(value));
      default:
        return refuse(
          `"${part.text}" cannot be part of a measure.`,
          part.at,
          'A measure is made of metrics, variables and numbers, with no dice.',
        );
    }
  }

  /** `party.dead >= 2` reads as a head-count, and would never hold. */
  private comparable(operands: readonly Resolved[], { at }: Leaf): readonly Resolved[] {
    const share = operands.find(({ formula, isShare }) => isShare && typeof formula === 'string')?.formula;
    const count = operands.find(({ formula }) => typeof formula === 'number' && formula > 1)?.formula;
    if (!share || !count) return operands;
    const mend = `For ${count} of a side, write ${count} over its size, as in 2/4. For a percentage, write ${count}%.`;
    return refuse(`${share} is a share, from 0 to 1, so it never reaches ${count}.`, at, mend);
  }

  /** Anything but 0 holds. A campaign's share of encounters would then mean "any", which is not how it reads. */
  private test(node: Expression, leaf: Leaf): Resolved {
    const found = this.resolve(node, leaf);
    const metric = typeof found.formula === 'string' ? this.metrics.get(found.formula) : undefined;
    if (metric?.unit !== 'share' || metric.per === 'member' || found.isWhole) return found;
    const mend = `For all of them, write ${metric.name} == 1. For any, write ${metric.name} > 0.`;
    return refuse(
      `In a campaign, ${metric.name} is a share of its encounters.`,
      partOf(leaf, node.at.start, node.at.end).at,
      mend,
    );
  }

  private figure(typed: Leaf): Resolved {
    const { text, at } = typed;
    const name = this.names.find(text);
    const variable = this.variableNames.find(name === undefined ? text.replace(/^variables\./i, '') : text);
    if (variable !== undefined) {
      if (name !== undefined) refuse(`"${text}" is both a metric and a variable.`, at, 'Rename the variable.');
      this.variables.used.add(fold(variable));
      return constant(this.variables.values.get(variable)!);
    }
    if (name !== undefined)
      return this.metrics.has(name)
        ? this.metric(this.metrics.get(name)!, typed)
        : this.named(name.slice('measures.'.length));
    if (/^[\d.]+ ?%$/.test(text)) return constant(readPercent(typed)!);
    if (/^(true|false)$/.test(fold(text))) return constant(Number(fold(text) === 'true'), true);
    const cause = `There is no metric${this.variables.values.size > 0 ? ' or variable' : ''} called "${text}".`;
    const longer = [...this.names].find((one) => one.toLowerCase().startsWith(`${text.toLowerCase()}-`));
    const mend = longer
      ? `A name with a hyphen goes in backticks: \`${longer}\``
      : suggestMetric(text, new Names([...this.variableNames, ...this.names]));
    throw new MissingMetric([{ cause, at, mend }]);
  }

  private metric({ name, unit, scope, per, side }: Metric, { at }: Leaf): Resolved {
    if (unit === 'quantile') refuse(`${name} sums up many fights, and a measure looks at one.`, at, 'Write rounds.');
    const isMean = per === 'member' || (this.isCampaign && (per === 'encounter' || (per === 'side' && side === 1)));
    return {
      formula: name,
      isWhole: !isMean && scope !== 'value',
      isShare: unit === 'share',
      isConditional: per === 'member',
      size: 1,
    };
  }
}

function functionOf(name: string, count: number, { at }: Leaf): MeasureOperation {
  const known = MEASURE_FUNCTIONS.find((one) => one === name);
  if (!known) refuse(`A measure cannot use "${name}".`, at, suggest(name, MEASURE_FUNCTIONS));
  const takesMany = known === 'min' || known === 'max';
  if (takesMany ? count < 2 : count !== 1) {
    refuse(`"${name}" is given the wrong number of arguments.`, at, `Write: ${name}(${takesMany ? 'a, b' : 'number'})`);
  }
  return known;
}
