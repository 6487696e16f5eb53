import { type Mistakes, refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import { type Field, keyOf, nameFor, ownerFor } from './definitions.js';
import type { Expression } from './syntax.js';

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

/** The fields that a deck, or the records that a field is given, start from. */
function partsNeeded({ name, owner, role, holds, cards }: Field, fields: readonly Field[]): Field[] {
  if (holds && role !== 'track') return fields.filter((field) => field.owner === ownerFor(holds.name));
  const setBy = owner === 'side' ? 'fight' : owner;
  return cards
    ? fields.filter((field) => field.owner === setBy && field.partOf?.isDeck && field.partOf.name === name)
    : [];
}

/** Each field comes after those that its default reads. */
export function inOrderOfNeed(
  fields: ReadonlyMap<string, Field>,
  choices: ReadonlySet<string>,
  mistakes: Mistakes,
): Field[] {
  const ordered = new Set<Field>();
  const all = [...fields.values()];
  const keys = new Set([...choices, ...all.flatMap(({ partOf }) => partOf?.key ?? [])]);
  const visit = (field: Field, trail: readonly Field[]): void => {
    if (ordered.has(field)) return;
    if (trail.length > LIMITS.programDepth) {
      refuse(`Defaults depend on each other more than ${LIMITS.programDepth} deep.`, trail[0]!.at);
    }
    if (trail.includes(field)) {
      const circle = [...trail.slice(trail.indexOf(field)), field].map(({ name }) => name).join(' → ');
      refuse(`These defaults depend on each other in a cycle: ${circle}`, field.at);
    }
    try {
      for (const part of partsNeeded(field, all)) visit(part, [...trail, field]);
      for (const name of field.initial ? namesIn(field.initial, keys) : []) {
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
