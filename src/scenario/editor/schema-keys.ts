/** What the scenario's schema says of a place. */
import type { Meaning } from '../../language/editor/answers.js';
import { scenarioJsonSchema } from '../json-schema.js';
import { ITEM } from './cursor.js';

interface SchemaNode {
  readonly anyOf?: readonly SchemaNode[];
  readonly properties?: Readonly<Record<string, SchemaNode>>;
  readonly additionalProperties?: SchemaNode | false;
  readonly items?: SchemaNode;
  readonly description?: string;
  readonly examples?: readonly unknown[];
}

let root: SchemaNode | undefined;

const formsOf = (node: SchemaNode): SchemaNode[] => [node, ...(node.anyOf ?? []).flatMap(formsOf)];

function formsAt(path: readonly string[]): SchemaNode[] {
  root ??= scenarioJsonSchema();
  const inside = (node: SchemaNode, key: string) =>
    key === ITEM ? node.items : (node.properties?.[key] ?? node.additionalProperties);
  return path.reduce((nodes, key) => nodes.flatMap((node) => inside(node, key) || []).flatMap(formsOf), [root]);
}

export function schemaKeys(path: readonly string[]): Meaning[] {
  const entries = formsAt(path).flatMap(({ properties }) => Object.entries(properties ?? {}));
  return entries.map(([label, { description }]) => ({ label, kind: 'keyword', about: description }));
}

export function schemaExamples(path: readonly string[]): Meaning[] {
  return formsAt(path).flatMap(({ examples = [] }) =>
    examples.map((one): Meaning => ({ label: String(one), kind: 'constant' })),
  );
}
