import { type Cell, foesIn, type Squad } from '../fight/cell.js';
import { namesText, recordsAt } from '../fight/holdings.js';
import { formatValue, type Holdings, type RuleSet, type Setting, type Value } from '../language/rule-set.js';

/** All that a cell's fights depend on, as text under the scenario's own paths, such as `combatants.orc.hp`. */
export type Description = Readonly<Record<string, string>>;

/** `from` or `to` is missing if only the other cell has the path. */
export interface Change {
  readonly path: string;
  readonly from: string | undefined;
  readonly to: string | undefined;
}

export const RULES_TEXT = 'rules (text)';
const fingerprints = new WeakMap<RuleSet, string>();

/** FNV-1a, as eight hex digits. */
export function fingerprintOfText(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, '0');
}

/** Of the rules' files, the same whatever their line endings. */
function fingerprintOf(ruleSet: RuleSet): string {
  let fingerprint = fingerprints.get(ruleSet);
  if (fingerprint === undefined) {
    fingerprint = fingerprintOfText(ruleSet.sources.map((source) => source.text.replaceAll('\r', '')).join('\n'));
    fingerprints.set(ruleSet, fingerprint);
  }
  return fingerprint;
}

type DescriptionEntry = readonly [path: string, text: string];

function settingEntries(
  path: string,
  settings: ReadonlyMap<string, Setting>,
  values: ReadonlyMap<string, Value>,
): DescriptionEntry[] {
  return Array.from(settings.values(), ({ name, formula }) => {
    const value = values.get(name);
    return [`${path}.${name}`, value === undefined ? formula! : formatValue(value)];
  });
}

/** Only what is out of the ordinary. */
function entranceEntries({
  entrance: { arrives, counted } = { arrives: 0, counted: true },
}: Squad): DescriptionEntry[] {
  return [
    ...(arrives === 0 ? [] : [['arrives', formatValue(arrives)] as const]),
    ...(counted ? [] : [['counted', 'false'] as const]),
  ];
}

function textOfSquad(squad: Squad): string {
  const keys = entranceEntries(squad).map(([key, text]) => ` (${key}: ${text})`);
  return `${formatValue(squad.count)} ${squad.combatant}${keys.join('')}`;
}

function recordEntries(
  path: string,
  holders: RuleSet['holders']['stats'],
  holdings: Holdings | undefined,
): DescriptionEntry[] {
  return [
    ...Array.from(holders.keys(), (name): DescriptionEntry => [`${path}.${name}`, namesText(holdings?.get(name))]),
    ...recordsAt(path, holders, holdings).flatMap((held) =>
      settingEntries(held.path, held.holder.fields, held.record.stats),
    ),
  ];
}

/** Head-counts, and the campaign if there is one. Encounters that differ take the place of the second side's counts. */
function countEntries(cell: Cell): DescriptionEntry[] {
  const { campaign, sides } = cell;
  const [first, second] = sides.map(({ name, squads }) =>
    squads.flatMap((squad): DescriptionEntry[] => [
      [`sides.${name}.${squad.combatant}`, formatValue(squad.count)],
      ...entranceEntries(squad).map(
        ([key, text]): DescriptionEntry => [`sides.${name}.${squad.combatant}.${key}`, text],
      ),
    ]),
  );
  if (!campaign) return [...first!, ...second!];
  const foes = (squads: readonly Squad[]): string =>
    squads.flatMap((squad) => (squad.count === 0 ? [] : textOfSquad(squad))).join(', ');
  const encounters = campaign.encounters.map((_, encounter) => foes(foesIn(cell, encounter)));
  const usual = foes(sides[1].squads);
  const areAlike = encounters.every((encounter) => encounter === usual);
  return [
    ['campaign.encounters', areAlike ? String(encounters.length) : encounters.join('; ')],
    ['campaign.rest_days', String(campaign.restDays)],
    ...first!,
    ...(areAlike ? second! : []),
  ];
}

export function describeCell(cell: Cell): Description {
  const { ruleSet, sides } = cell;
  return Object.fromEntries([
    ['rules', ruleSet.name],
    [RULES_TEXT, fingerprintOf(ruleSet)],
    ['initiative', cell.initiative],
    ['max_rounds', String(cell.maxRounds)],
    ...Array.from(cell.variables ?? [], ([name, value]) => [`variables.${name}`, String(value)]),
    ...settingEntries('options', ruleSet.options, cell.options),
    ...recordEntries('options', ruleSet.holders.options, cell.records),
    // Order matters: it decides who acts first, and who is struck first.
    [
      'sides',
      sides
        .map(({ name, squads }) => `${name} (${squads.map(({ combatant }) => combatant).join(', ')})`)
        .join(' against '),
    ],
    ...countEntries(cell),
    ...(cell.questions?.measures ?? []).map(({ name, text }) => [`measures.${name}`, text]),
    ...sides.flatMap(({ squads }) =>
      squads.flatMap(({ combatant, stats, records }) => [
        ...settingEntries(`combatants.${combatant}`, ruleSet.stats, stats),
        ...recordEntries(`combatants.${combatant}`, ruleSet.holders.stats, records),
      ]),
    ),
  ]);
}

/** What differs between two descriptions, in the order of the second, and then what only the first has. */
export function changesBetween(from: Description, to: Description): Change[] {
  const [before, after] = [new Map(Object.entries(from)), new Map(Object.entries(to))];
  const paths = new Set([...after.keys(), ...before.keys()]);
  // It goes without saying that another rule set has another text.
  if (from.rules !== to.rules) paths.delete(RULES_TEXT);
  return [...paths]
    .filter((path) => before.get(path) !== after.get(path))
    .map((path) => ({ path, from: before.get(path), to: after.get(path) }));
}

/** Everything that differs between two cells, the defaults that come with another rule set included. */
export function changesOf(from: Cell, to: Cell): Change[] {
  return changesBetween(describeCell(from), describeCell(to));
}

/** Whether the cells must give the same figures from the same dice. A variable counts only through what reads it. */
export function areIdentical(a: Cell, b: Cell): boolean {
  const formulasOf = ({ questions }: Cell): string =>
    JSON.stringify(Object.fromEntries(questions?.measures.map(({ name, formula }) => [name, formula]) ?? []));
  return (
    a === b || (changesOf(a, b).every(({ path }) => path.startsWith('variables.')) && formulasOf(a) === formulasOf(b))
  );
}
