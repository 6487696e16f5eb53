import { type Mistakes, positionOf, refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { suggest } from '../base/suggest.js';
import { STATUSES } from '../state/combatants.js';
import {
  type Definitions,
  type Field,
  type Hook,
  isOfCombatants,
  keyOf,
  MOMENTS,
  nameFor,
  type Rule,
} from './definitions.js';
import type { RulesFile } from './gather.js';
import { basesOf } from './hiding.js';
import { PROPERTIES } from './properties.js';
import type { Declaration, Expression, FieldDeclaration, Name, Owner, Reported } from './syntax.js';

/** The names that each owner has without any declaration. */
export const BUILT_IN: Readonly<Record<Owner, readonly string[]>> = {
  combatant: [...PROPERTIES.combatant.keys()],
  side: [...PROPERTIES.side.keys()],
  fight: [...PROPERTIES.fight.keys(), 'nobody', 'everyone', 'true', 'false'],
};

/** Lets later declarations replace earlier ones. */
class Linker {
  readonly fields = new Map<string, Field>();
  readonly sets = new Map<string, readonly string[]>();
  readonly choices = new Set<string>(STATUSES);
  readonly rules = new Map<string, Rule>();
  readonly hooks: Hook[] = [];
  readonly reported = new Map<string, Reported>();
  private readonly setNames = new Map<string, Name>();

  take(declaration: Declaration, file: RulesFile): void {
    if (declaration.kind === 'field') this.field(this.withWhole(declaration, file), file);
    if (declaration.kind === 'moment') this.hook(declaration);
    if (declaration.kind === 'report') for (const name of declaration.names) this.reported.set(name.name, name);
    if (declaration.kind === 'rule') {
      const original = this.rules.get(declaration.name);
      this.rules.set(declaration.name, { ...declaration, original: replaced(declaration, original) });
    }
  }

  set(declaration: Extract<Declaration, { kind: 'choices' }>): void {
    replaced(declaration, this.setNames.get(declaration.name));
    this.setNames.set(declaration.name, declaration);
    this.sets.set(declaration.name, this.expand(declaration.choices));
  }

  /** The name of a set stands for all its choices. */
  private expand(names: readonly Name[]): string[] {
    const taken = names.find(({ name }) => BUILT_IN.fight.includes(name));
    if (taken) refuse(`"${taken.name}" is built in.`, taken.at, 'Give this choice another name.');
    const choices = new Set(names.flatMap(({ name }) => this.sets.get(name) ?? [name]));
    for (const choice of choices) this.choices.add(choice);
    return [...choices];
  }

  /** A lone `whole` after the colon means whole numbers, but in a designer's files a set of that name hides it. */
  private withWhole(declaration: FieldDeclaration, { isBundled }: RulesFile): FieldDeclaration {
    const [first, second] = declaration.choices ?? [];
    const isWhole = first?.name === 'whole' && !second && (isBundled || !this.sets.has('whole'));
    return isWhole ? { ...declaration, choices: null, whole: true } : declaration;
  }

  private field(declaration: FieldDeclaration, file: RulesFile): void {
    const { name, role, owner, index, at } = declaration;
    if (BUILT_IN[owner].includes(name) && !PROPERTIES[owner].get(name)?.givesWay)
      refuse(`"${name}" is built in.`, at, `Give this ${role} another name.`);
    if (index && !this.sets.has(index.name)) {
      refuse(`No set of choices is called "${index.name}".`, index.at, suggest(index.name, this.sets.keys()));
    }
    if (index && role !== 'track') {
      const choices = this.sets.get(index.name)!;
      for (const choice of choices) this.field({ ...declaration, name: nameFor(name, choice), index: null }, file);
      return;
    }
    this.refuseValueAfterColon(declaration);
    const earlier = replaced(declaration, this.fields.get(keyOf(declaration)));
    const field: Field = {
      ...declaration,
      index: index && this.sets.get(index.name)!,
      choices: declaration.choices ? this.expand(declaration.choices) : (earlier?.choices ?? null),
      bounds: declaration.bounds ?? earlier?.bounds ?? null,
      whole: declaration.whole || (!declaration.bounds && !declaration.choices && earlier?.whole === true),
      description: declaration.description ?? earlier?.description ?? '',
      isTold: !file.isCore || name === 'turn_order',
      replaces: earlier !== undefined,
    };
    if (earlier?.holdsDice && !field.holdsDice && role !== 'track') {
      refuse(`"${name}" holds dice in the rules that this builds on.`, at, `Start this line with "dice".`);
    }
    if (role === 'track' && !field.initial) refuse('A track needs a value to start from.', at, `Write: ${name} = 0`);
    if (field.timing && !field.initial) {
      refuse(`A ${field.timing} stat needs a formula.`, at, `Add one after "=", or leave out "${field.timing}".`);
    }
    this.fields.set(keyOf(field), field);
  }

  /** `stat hp: 10` would be a stat that can only be 10, and has no default. */
  private refuseValueAfterColon({ name, bounds, choices, at }: FieldDeclaration): void {
    const isOneChoice = choices?.length === 1 && !this.sets.has(choices[0]!.name);
    if (isOneChoice || (bounds && bounds.lowest === bounds.highest)) {
      refuse(
        'A colon is for bounds or a list of choices.',
        at,
        `A default follows "=", and sets the type: ${name} = …`,
      );
    }
    if (bounds && bounds.lowest > bounds.highest) {
      refuse('These bounds run backward.', at, `Write ${bounds.highest}..${bounds.lowest}.`);
    }
  }

  private hook(declaration: Extract<Declaration, { kind: 'moment' }>): void {
    const { name, owner, parameters, at } = declaration;
    if (!MOMENTS.some((moment) => moment === name))
      refuse(`No moment is called "${name}".`, at, suggest(name, MOMENTS));
    if (owner !== 'combatant' && isOfCombatants(name)) {
      refuse(`Only combatants have the moment "${name}".`, at, `Write: on ${name}(self)`);
    }
    const wanted = { combatant: name === 'rest' ? ['self', 'days'] : ['self'], side: ['us'], fight: [] }[owner];
    if (parameters.length !== wanted.length) {
      refuse('This moment has the wrong number of arguments.', at, `Write: ${name}(${wanted.join(', ')})`);
    }
    const place = declaration.also
      ? -1
      : this.hooks.findIndex((hook) => !hook.also && keyOf(hook) === keyOf(declaration));
    const hook = {
      ...declaration,
      original: replaced(declaration, this.hooks[place], 'Start the second with "also on".'),
    };
    this.hooks[place < 0 ? this.hooks.length : place] = hook;
  }
}

/** Only another file's declaration can be replaced: twice in one file is a slip. */
function replaced<T extends Name>(
  { name, at }: Name,
  earlier: T | undefined,
  mend = 'Keep one of the two.',
): T | undefined {
  if (earlier?.at.source !== at.source) return earlier;
  return refuse(`"${name}" is already declared on line ${positionOf(earlier.at).line}.`, at, mend);
}

/** The names that it may read. `armor[aim]` may read the armor for any of the `choices`. */
function namesIn(node: object, choices: ReadonlySet<string>): string[] {
  const expression = node as Expression;
  if (expression.kind === 'name') return [expression.name];
  const parts = Object.entries(node).filter(([key, part]) => key !== 'at' && part instanceof Object);
  const names = parts.flatMap(([, part]) => namesIn(part, choices));
  if (expression.kind !== 'index' || expression.of.kind !== 'name') return names;
  const { name } = expression.of;
  return [...names, ...Array.from(choices, (choice) => nameFor(name, choice))];
}

function inOrderOfNeed({ fields, choices }: Linker, mistakes: Mistakes): Field[] {
  const ordered = new Set<Field>();
  const visit = (field: Field, trail: readonly Field[]): void => {
    if (ordered.has(field)) return;
    if (trail.length > LIMITS.programDepth) {
      refuse(`Defaults depend on each other more than ${LIMITS.programDepth} deep.`, trail[0]!.at);
    }
    if (trail.includes(field)) {
      const circle = [...trail.slice(trail.indexOf(field)), field].map(({ name }) => name).join(' → ');
      refuse(`These defaults depend on each other in a circle: ${circle}`, field.at);
    }
    try {
      for (const name of field.initial ? namesIn(field.initial, choices) : []) {
        const needed = fields.get(keyOf({ owner: field.owner, name })) ?? fields.get(keyOf({ owner: 'fight', name }));
        if (needed && !field.choices?.includes(name)) visit(needed, [...trail, field]);
      }
    } finally {
      // Even after a mistake, so that a circle is reported once and not from each of its members.
      ordered.add(field);
    }
  };
  for (const field of fields.values()) mistakes.attempt(() => visit(field, []));
  return [...ordered];
}

export function link(files: readonly RulesFile[], mistakes: Mistakes): Definitions {
  const linker = new Linker();
  const declarations = files.flatMap((file) => file.declarations);
  // Sets come first, so that a house rule's wider set reaches the tracks that were declared over the old one.
  for (const set of declarations) if (set.kind === 'choices') mistakes.attempt(() => linker.set(set));
  for (const file of files) {
    for (const declaration of file.declarations) mistakes.attempt(() => linker.take(declaration, file));
  }
  const { fields, sets, choices, rules, hooks, reported } = linker;
  for (const { owner, name, role, at } of fields.values()) {
    if (owner === 'fight' && choices.has(name)) {
      mistakes.add({ cause: `"${name}" is also a choice, so rules could not tell it from this ${role}.`, at });
    }
  }
  return {
    fields: inOrderOfNeed(linker, mistakes),
    sets,
    choices: [...choices],
    rules,
    hooks,
    reported: [...reported.values()],
    bases: basesOf(files),
  };
}
