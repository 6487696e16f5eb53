/** Writes values as YAML that a scenario reads back unchanged, both inside and outside brackets. */

export type YamlValue = string | number | boolean | null | readonly YamlValue[] | { readonly [key: string]: YamlValue };

const PLAIN = /^(?!null$|\.\.\.)(?:[\p{L}\p{N}_+./($]|-\d)[\p{L}\p{M}\p{N} _+\-./()%*!<>=?$]*(?<! )$/iu;

/** What YAML does not allow as it stands, and what the reader would take for a word processor's work. */
const NEEDS_ESCAPE = /[\u007f-\u00a0\u2007\u2009\u202f\u2028\u2029\ufeff\ufffe\uffff“”„‘]/g;

const escaped = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`;

export const scalarText = (text: string): string =>
  PLAIN.test(text) ? text : JSON.stringify(text).replace(NEEDS_ESCAPE, escaped);

/** A value on one line. */
export function flowText(value: YamlValue): string {
  if (typeof value === 'string') return scalarText(value);
  if (value === null || typeof value !== 'object') return String(value);
  if (Array.isArray(value)) return `[${value.map(flowText).join(', ')}]`;
  const entries = Object.entries(value).map(([key, inner]) => `${scalarText(key)}: ${flowText(inner)}`);
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

/** What was typed, as a number if it is written just as one is, so that it gets no quotes. */
export const scalarOf = (typed: string): string | number =>
  /^-?\d/.test(typed) && String(Number(typed)) === typed ? Number(typed) : typed;
