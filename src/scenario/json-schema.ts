import * as z from 'zod/mini';
import { IGNORED_KEYS, scenarioSchema, value } from './schema.js';

const LIST_BY = {
  type: 'object',
  patternProperties: { '^by ': { type: 'array' } },
  additionalProperties: false,
} as const;

/** `{ by tier: [2, 3, 6] }` is read as one value, so only an editor needs to be told that it may stand for one. */
function allowListBy({
  zodSchema,
  jsonSchema,
}: {
  zodSchema: unknown;
  jsonSchema: z.core.JSONSchema.BaseSchema;
}): void {
  if (zodSchema !== value) return;
  jsonSchema.anyOf = [...(['string', 'number', 'boolean'] as const).map((type) => ({ type })), LIST_BY];
  delete jsonSchema.type;
}

/** The shape of a scenario as a JSON Schema, with which editors complete and check one. */
export function scenarioJsonSchema(): Record<string, unknown> {
  return {
    title: 'A Woundlab scenario',
    ...z.toJSONSchema(scenarioSchema, { target: 'draft-7', override: allowListBy }),
    patternProperties: { [IGNORED_KEYS.source]: {} },
  };
}
