// Reads sentences back, to hold them against the figures that they came from.
import { expect } from 'vitest';

export function expectNear(text, truth) {
  const decimals = /\.(\d+)/.exec(text)?.[1].length ?? 0;
  expect(
    Math.abs(Number.parseFloat(text.replace('−', '-').replaceAll(',', '')) - truth),
    `${text} for ${truth}`,
  ).toBeLessThanOrEqual(0.5001 / 10 ** decimals);
}

/** Any of the ways to give a share. */
export function expectShare(text, truth) {
  if (/never seen|none seen|cannot|^under 3 in/.test(text)) return expect(truth).toBe(0);
  if (/all but under 1|>99\.9999%/.test(text)) return expect(truth).toBeGreaterThan(1 - 1.0001e-6);
  if (/under 1 \w+ in a million|<0\.0001%/.test(text)) return expect(truth).toBeLessThanOrEqual(1e-6);
  if (/every (fight|campaign)/.test(text)) return expect(truth).toBeCloseTo(1, 11);
  const [, percent] = /([\d.]+)%/.exec(text);
  if (percent === '0' || percent === '100') expect(truth).toBeCloseTo(percent / 100, 11);
  expectNear(percent, truth * 100);
  const [, allBut, count, of] = /(all but )?([\d,]+) (?:\w+ )?(?:in|of) ([\d,]+) \(/.exec(text) ?? [];
  const said = count && count.replaceAll(',', '') / of.replaceAll(',', '');
  if (said) expect(Math.abs((allBut ? 1 - said : said) - truth)).toBeLessThan(Math.min(truth, 1 - truth) / 7);
}

export const sentencesOf = (text) => text.split(/\.(?:\s|$)/).filter(Boolean);

/** Each sentence must have one of the forms, which are patterns, and pass that form's check. */
export class Reader {
  private readonly counts = new Map();

  read(sentences, checks) {
    const forms = Object.keys(checks);
    for (const form of forms) this.counts.set(form, this.counts.get(form) ?? 0);
    for (const sentence of sentences) {
      const form = forms.find((form) => new RegExp(`^${form}$`).test(sentence));
      expect(form, sentence).toBeDefined();
      try {
        checks[form](...new RegExp(`^${form}$`).exec(sentence).slice(1));
      } catch (cause) {
        throw new Error(`Untrue: ${sentence}`, { cause });
      }
      this.counts.set(form, this.counts.get(form) + 1);
    }
  }

  /** The forms that were never put to the test. */
  unseen() {
    return [...this.counts].flatMap(([form, count]) => (count > 0 ? [] : form));
  }
}
