/** Says what a name that means nothing was most likely meant for. */
import { textOf } from '../../base/source.js';
import { nearest, suggest } from '../../base/suggest.js';
import { STATUSES } from '../../state/combatants.js';
import { areNumbers, type FieldOwner, nameFor, recordIn } from '../definitions.js';
import { BUILT_IN } from '../link.js';
import { PROPERTIES } from '../properties.js';
import type { ExpressionOf, Owner } from '../syntax.js';
import { GROUPS } from './groups.js';
import type { Scope } from './scope.js';
import type { Typed } from './typed.js';

/** Words from elsewhere, after the way to say each here. */
const FOREIGN: readonly (readonly [mend: string, ...words: string[]])[] = [
  ['Write "true" or "false".', 'yes', 'no', 'on', 'off'],
  ['Write "nobody".', 'null', 'nil', 'none', 'noone', 'no_one'],
  ['Write "stop".', 'break', 'exit'],
  ['Put the rest of the loop under an "if", or filter it with "where".', 'continue', 'next', 'skip'],
  ['A block ends with "}", and may be empty.', 'end', 'endif', 'pass'],
  ['Pick one first: let target = pick_target(self)', 'target'],
  ['A rule knows only what it is given. Add it to the arguments in the brackets.', 'self'],
];

export function namesOf(scope: Scope, owner: FieldOwner): string[] {
  const declared = scope.definitions.fields.filter((field) => field.owner === owner && !field.partOf?.isDeck);
  return [...declared.map(({ name }) => name), ...(recordIn(owner) ? [] : BUILT_IN[owner as Owner])];
}

function mendForName(scope: Scope, name: string): string {
  const { field } = scope.unit.of;
  if (field && name === 'self') return 'A default reads other stats by their bare names. Leave out "self."';
  if (!scope.isDefault) {
    if (namesOf(scope, 'combatant').includes(name)) return `It belongs to a combatant. Say whose: self.${name}`;
    if (namesOf(scope, 'side').includes(name)) return `It belongs to a side. Say whose: self.side.${name}`;
  }
  if (scope.definitions.rules.has(name) || GROUPS.has(name)) return `It takes brackets: ${name}(…)`;
  const own = field ? namesOf(scope, field.owner) : [];
  const meant = nearest(name, [
    ...scope.locals.keys(),
    ...own,
    ...namesOf(scope, 'fight'),
    ...scope.definitions.choices,
  ]);
  const foreign = FOREIGN.find(([, ...words]) => words.includes(name));
  if (scope.checker.advice && !meant && !/^(yes|no)$/.test(name)) return scope.checker.advice;
  if (foreign || meant) return foreign?.[0] ?? `Did you mean "${meant}"?`;
  if (field) return `If it is a choice, list them all: ${field.name}: ${name} | … = ${name}`;
  return `Make it first, with "let ${name} = …". It lasts to the end of its block.`;
}

export function unknownName(scope: Scope, { name, at }: ExpressionOf<'name'>): Typed {
  if (name === 'everyone' || scope.definitions.sets.has(name)) {
    return scope.mistake(
      `"${name}" is a group, and not one value.`,
      at,
      `Loop over it, or pick from it: random(each in ${name})`,
    );
  }
  return scope.mistake(`Nothing here is called "${name}".`, at, mendForName(scope, name));
}

function mendForMember(scope: Scope, owner: 'combatant' | 'side', name: string, holder: string): string {
  if (namesOf(scope, 'fight').includes(name)) return `It belongs to the whole fight. Write just: ${name}`;
  if (owner === 'combatant') {
    if (STATUSES.some((status) => status === name)) return `Write: ${holder}.status == ${name}`;
    if (namesOf(scope, 'side').includes(name)) return `It belongs to a side. Write: ${holder}.side.${name}`;
  }
  const part = scope.definitions.fields.find((field) => field.owner === owner && field.partOf?.name === name)?.partOf;
  if (part && areNumbers(part.keys)) return `It has one for each number. Say which: ${holder}.${name}[${part.key}]`;
  const choice = scope.definitions.choices.find((one) => namesOf(scope, owner).includes(nameFor(name, one)));
  if (choice) return `It has one for each choice. Say which: ${holder}.${name}[${choice}]`;
  const meant = nearest(name, namesOf(scope, owner));
  if (meant) return `Did you mean "${meant}"?`;
  return `Declare it outside any rule: ${owner === 'side' ? 'side track' : 'stat'} ${name} = …`;
}

export function unknownMember(
  scope: Scope,
  kind: 'combatant' | 'side' | 'blow',
  node: ExpressionOf<'member'>,
  of: Typed,
): Typed {
  const { name, at } = node.member;
  const mend =
    kind === 'blow' ? suggest(name, PROPERTIES.blow.keys()) : mendForMember(scope, kind, name, textOf(node.of.at));
  return scope.mistake(`A ${kind} has no "${name}".`, at, mend, [of]);
}
