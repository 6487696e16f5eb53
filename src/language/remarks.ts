import { type Mistakes, positionOf } from '../base/diagnostics.js';
import { suggest } from '../base/suggest.js';
import type { RulesFile } from './gather.js';
import { INITIATIVES, type Initiative, type RuleSet } from './rule-set.js';
import type { Remark } from './syntax.js';

type Remarks = Pick<
  RuleSet,
  'about' | 'credit' | 'assumptions' | 'notices' | 'injuredMeans' | 'maimedMeans' | 'initiative' | 'refusals'
> & { readonly title: string | undefined };

const comparable = (text: string): string => text.trim().replace(/\s+/g, ' ').replace(/\.$/, '').toLowerCase();

/**
 * The assumptions that still stand. A `withdraw` that finds none is no mistake, since a house rule may be laid over
 * several rule sets. The designer's own gets a notice.
 */
function assumptionsOf(files: readonly RulesFile[]): Pick<RuleSet, 'assumptions' | 'notices'> {
  let standing: string[] = [];
  const notices: string[] = [];
  for (const { declarations, isBundled, source } of files) {
    const remarks = declarations.filter((item) => item.kind === 'remark');
    for (const { text, at } of remarks.filter(({ remark }) => remark === 'withdraw')) {
      const words = comparable(text);
      const kept = standing.filter((one) => words === '' || !comparable(one).includes(words));
      if (kept.length === standing.length && !isBundled) {
        const place = `${source.path}:${positionOf(at).line}`;
        notices.push(`${place}: this withdraws nothing, since no assumption that it inherits has those words.`);
      }
      standing = kept;
    }
    standing.push(...remarks.filter(({ remark }) => remark === 'assume').map(({ text }) => text));
  }
  return { assumptions: [...new Set(standing)], notices };
}

/** What a rule set says of itself. Its own file comes last, and has the last word. */
export function readRemarks(files: readonly RulesFile[], mistakes: Mistakes): Remarks {
  const texts = (remark: Remark, from = files): string[] =>
    from.flatMap(({ declarations }) =>
      declarations.flatMap((item) => (item.kind === 'remark' && item.remark === remark ? [item.text] : [])),
    );
  let initiative: Initiative = 'sides';
  const refusals = new Map<Initiative, string>();
  const all = files.flatMap(({ declarations }) => declarations);
  for (const item of all) {
    if (item.kind !== 'initiative') continue;
    const named = INITIATIVES.find((known) => known === item.name);
    if (!named) {
      mistakes.add({
        cause: `No initiative is called "${item.name}".`,
        at: item.at,
        mend: suggest(item.name, INITIATIVES),
      });
    } else if (item.refusal !== null) {
      refusals.set(named, item.refusal);
    } else if (named === 'chosen' && !all.some((other) => other.kind === 'rule' && other.name === 'next_actor')) {
      mistakes.add({
        cause: 'No rule says who is chosen to act.',
        at: item.at,
        mend: 'Add: rule next_actor(last) { … }',
      });
    } else {
      initiative = named;
      refusals.delete(named);
    }
  }
  const own = (remark: Remark): string | undefined => texts(remark, files.slice(-1)).at(-1);
  const parent = texts('rules', files.slice(0, -1)).at(-1);
  const inherited = texts('source', files.slice(0, -1)).at(-1);
  return {
    title: own('rules'),
    about: own('about') ?? (parent ? `Builds on “${parent}”.` : ''),
    credit: own('source') ?? (inherited && `The rules that it builds on: ${inherited}`),
    ...assumptionsOf(files),
    injuredMeans: texts('injured').at(-1),
    maimedMeans: texts('maimed').at(-1),
    initiative,
    refusals,
  };
}
