import { fileName } from '../../scenario/files.js';
import type { ScenarioForm } from '../engine/form.js';
import type { Project } from '../keep/project.js';
import { withFile } from './history.js';
import { addVariant, FIRST_VARIANT, freeName, slugOf, within, write } from './scenario-edits.js';

/** A house rule to start from. */
export interface Recipe {
  readonly name: string;
  readonly about: string;
  readonly text: string;
}

/** Each fits any rule set that has the rules and stats that it `needs`, and not yet the name that it `adds`. */
const RECIPES = [
  {
    name: 'breaking shields',
    about: 'Once a fight, a shield breaks to stop a blow that would take its owner down.',
    needs: ['take_damage', 'hp'],
    adds: 'shield',
    text: `# A stat is a new row of the stat blocks. An option is a dial for the whole fight.
stat shield = true "Carries a shield"
option shield_stops = 99 "The biggest blow that a shield can stop"

# Every hit comes here. \`original\` does what this rule did before.
rule take_damage(victim, amount, attacker) {
  if victim.shield and amount >= victim.hp and amount <= shield_stops {
    count "Shield broken"
    victim.shield = false
  } else {
    original(victim, amount, attacker)
  }
}`,
  },
  {
    name: 'armor soaks damage',
    about: 'Each hit loses a few points to armor, but always deals at least 1.',
    needs: ['take_damage'],
    adds: 'soak',
    text: `# A stat is a new row of the stat blocks.
stat soak: 0+ = 1 "Taken off each hit"

# Every hit comes here. \`original\` does what this rule did before.
rule take_damage(victim, amount, attacker) {
  original(victim, max(1, amount - victim.soak), attacker)
}`,
  },
  {
    name: 'escalation',
    about: 'Everyone hits more easily as the fight goes on.',
    needs: ['attack_bonus'],
    adds: 'escalation',
    text: `# An option is a dial for the whole fight.
option escalation: 0+ = 1 "Added to attacks for each round after the first"

# \`original\` gives what this rule gave before.
rule attack_bonus(attacker) {
  return original(attacker) + escalation * (round - 1)
}`,
  },
  {
    name: 'advantage',
    about: 'Attackers roll twice, and keep the better.',
    needs: ['attack_roll'],
    adds: 'advantage',
    text: `# A stat is a new row of the stat blocks.
stat advantage = true "Rolls to hit twice, and keeps the better"

# \`original\` rolls as this rule did before.
rule attack_roll(attacker, target) {
  let first_roll = original(attacker, target)
  if attacker.advantage { return max(first_roll, original(attacker, target)) }
  return first_roll
}`,
  },
] as const;

/** Those that fit the rule set, and last a blank one. */
export function recipesFor({ rules, stats }: ScenarioForm['ruleSet']): Recipe[] {
  const has = (name: string): boolean => rules.has(name) || stats.includes(name);
  const signatures = Array.from(rules, ([name, parameters]) => `#   rule ${name}(${parameters.join(', ')})`);
  const blank = {
    name: 'my house rule',
    about: 'An empty file, with a list of the rules that you can replace.',
    text: `# Write any of these again to replace it. In yours, original(…) does what it did before.\n${signatures.join('\n')}\n`,
  };
  return [...RECIPES.filter(({ needs, adds }) => needs.every(has) && !has(adds)), blank];
}

/** A free name beside the scenario, and its path in the project. */
function newRulesFile({ main, files }: Project, name: string): { file: string; path: string } {
  const stems = Array.from(files.keys(), (path) => fileName(path).replace(/\.rules$/i, ''));
  const file = `${freeName(slugOf(name), stems, '-')}.rules`;
  return { file, path: main.slice(0, -fileName(main).length) + file };
}

/** A timeline follows only what is reported, so this lays a file that reports hit points over the rules. */
export function withHpTimeline(project: Project, { variant, layers, timeline }: ScenarioForm): Project {
  const { file, path } = newRulesFile(project, 'report hp');
  const layered = write(project.files.get(project.main) as string, within(variant, ['with']), [
    ...layers.names,
    `./${file}`,
  ]);
  const text = write(layered, within(variant, ['timeline']), [...timeline.names, 'hp']);
  return withFile(withFile(project, path, 'report hp\n'), project.main, text);
}

/** Adds a rules file over the form's rule set, and a variant that plays by it. */
export function withHouseRule(
  project: Project,
  form: ScenarioForm,
  recipe: Recipe,
): { project: Project; path: string; variant: string } {
  const variant = freeName(recipe.name, [FIRST_VARIANT, ...form.variants]);
  const { file, path } = newRulesFile(project, variant);
  const base = /[/\\]|\.rules$/i.test(form.rules.text) ? JSON.stringify(form.rules.text) : form.rules.text;
  const title = JSON.stringify(variant.replace(/^./, (letter) => letter.toUpperCase()));
  const rules = `rules ${title}\nextends ${base}\n\n${recipe.text}\n`;
  const scenario = addVariant(project.files.get(project.main) as string, variant);
  const files = new Map(project.files)
    .set(project.main, write(scenario, ['variants', variant, 'rules'], `./${file}`))
    .set(path, rules);
  return { project: { ...project, files }, path, variant };
}
