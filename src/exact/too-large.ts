/** Says why a fight cannot be solved. */

import { refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Cell } from '../fight/cell.js';
import { assignmentsOf, headCounts } from '../fight/cell.js';
import { figuresIn } from '../fight/measure.js';
import type { Fault, SolverStep } from '../ir/program.js';
import { visitSteps } from '../ir/walk.js';

const SAMPLE = 'sample it: leave out --exact and "exact: true".';

export function nameOf({ variant, sweep }: Cell): string {
  const point = assignmentsOf(sweep);
  return `variant "${variant}"${point.length > 0 ? ` at ${point.join(', ')}` : ''}`;
}

/** Advice to leave out whatever makes a fight remember its length, its events or its earlier encounters. */
function costlyQuestions({ questions, campaign }: Cell): string {
  const isCostly = (figure: string): boolean => campaign !== undefined || /^(rounds$|events\.)/.test(figure);
  const measures = (questions?.measures ?? []).filter(({ formula }) => figuresIn(formula).some(isCostly));
  const names = [
    ...measures.map(({ name }) => `measures.${name}`),
    ...(questions?.timeline.length ? ['timeline'] : []),
  ];
  return names.length > 0 ? `It may be small enough without ${names.join(', ')}. ` : '';
}

export function refuseTooLarge(cell: Cell, causes: readonly string[] = []): never {
  const encounters = cell.campaign ? `, over ${cell.campaign.encounters.length} encounters` : '';
  const sizes = headCounts(cell).join(' against ') + encounters;
  const parts = causes.length > 0 ? `, and its states differ most in ${causes.join(', ')}` : '';
  const cause = `The fight of ${nameOf(cell)} is too large to solve exactly. It is ${sizes}${parts}.`;
  const fewer = headCounts(cell).every((count) => count === 1) ? 'a lower max_rounds' : 'fewer combatants';
  return refuse(
    cause,
    undefined,
    `${costlyQuestions(cell)}Use ${fewer}, or fixed stats instead of rolled ones. Or ${SAMPLE}`,
  );
}

export function refuseTooLong(cell: Cell): never {
  const cause = `The rules of ${nameOf(cell)} are too long to solve exactly, once every call is written out.`;
  return refuse(cause, undefined, `Use a loop or a table instead of many calls. Or ${SAMPLE}`);
}

export function refuseEndless(loop: SolverStep): never {
  let first: Fault | undefined;
  visitSteps([loop], (step) => {
    if (step.kind === 'spend') first ??= step.fault;
  });
  const cause = `This loop may still be going after ${LIMITS.exactPasses.toLocaleString('en')} passes, which is too many to solve exactly.`;
  return refuse(cause, first?.at, first?.mend);
}
