import { starterRules, starterScenario } from '../run/starter.js';
import type { Project } from './keep/project.js';

export function starterProject(): Project {
  const files = new Map([
    ['skirmish.yaml', starterScenario('skirmish', false)],
    ['skirmish.rules', starterRules('skirmish', false)],
  ]);
  return { name: 'Skirmish', main: 'skirmish.yaml', files };
}
