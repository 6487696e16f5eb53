/** The odds of a roll that is written in the rules language, by itself or among a scenario's combatants. */
import { refuse } from '../base/diagnostics.js';
import type { Source } from '../base/source.js';
import type { Distribution } from '../dice/distribution.js';
import { solveCalculation } from '../exact/calculation.js';
import type { Cell, Side } from '../fight/cell.js';
import { checkCalculation } from '../language/check/calculation.js';
import type { Calculation, Expression } from '../language/syntax.js';
import { bundledPath, memoryFiles } from '../scenario/files.js';
import { loadRuleSet } from '../scenario/rule-sets.js';

export interface Calculated extends Distribution {
  readonly isYesOrNo: boolean;
  /** Whose loss of `hp` it is, if the roll is an attack with no result of its own. */
  readonly loser: string | undefined;
}

/** The least that a rule set can say, which leaves every name free for the roll. */
function bareCell(): Cell {
  const core = { path: bundledPath('library/core'), text: 'rule still_in_fight(us) { return false }' };
  const ruleSet = loadRuleSet({ path: bundledPath('none'), text: 'on turn(self) { }' }, memoryFiles([core]));
  const side = (name: string): Side => ({ name, squads: [{ combatant: name, count: 1, stats: new Map() }] });
  const sides = [side('us'), side('them')] as const;
  const fight = { initiative: 'listed', maxRounds: 1, campaign: undefined } as const;
  return { variant: '', sweep: {}, ruleSet, options: new Map(), sides, ...fight };
}

/** A name as one word of the rules language: `orc_chief` for "Orc chief". */
const wordFor = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}0-9_]+/gu)
    ?.join('_') ?? '';

/** Where a squad is among a cell's sides. */
type SquadPlace = readonly [side: number, squad: number];

/** The words for a cell's combatants. A kind that is on both sides is the first side's, unless its side is named. */
export function combatantsOf({ sides }: Cell): Map<string, SquadPlace> {
  const places = new Map<string, SquadPlace>();
  for (const [side, { name, squads }] of sides.entries()) {
    for (const [squad, { combatant }] of squads.entries()) {
      const words = [combatant, `${name} ${combatant}`].map(wordFor).map((word) => word.replace(/^\d/, '_$&'));
      places.set(words.find((word) => word && !places.has(word)) ?? `${words[1]}_${squad + 1}`, [side, squad]);
    }
  }
  return places;
}

/** All of one kind, in the order in which they are written. */
function expressionsIn<Kind extends Expression['kind']>(node: object, kind: Kind): (Expression & { kind: Kind })[] {
  const parts = Object.entries(node).filter(([key, part]) => key !== 'at' && part instanceof Object);
  const own = 'kind' in node && node.kind === kind ? [node as Expression & { kind: Kind }] : [];
  return [...own, ...parts.flatMap(([, part]) => expressionsIn(part, kind))];
}

/** A rule such as `strike` would use the `damage` and `attack` that named attacks stand in place of. */
function refuseUnnamedAttacks(
  calculation: Calculation,
  { ruleSet, sides }: Cell,
  places: Map<string, SquadPlace>,
): void {
  const { rules } = ruleSet.definitions;
  if (!rules.has('make_named_attack')) return;
  for (const { callee, args, at } of expressionsIn(calculation, 'call')) {
    const attacker = args[rules.get(callee.name)?.parameters.findIndex(({ name }) => name === 'attacker') ?? -1];
    if (attacker?.kind !== 'name' || !places.has(attacker.name)) continue;
    const { name } = attacker;
    const [side, squad] = places.get(name)!;
    if (!sides[side]!.squads[squad]!.records?.get('named_attacks')?.length) continue;
    const mend = `Write make_attacks(${name}) for them all, or make_named_attack(${name}, ${name}.named_attacks[1]) for the first, as in: let before = FOE.hp; make_attacks(${name}); before - FOE.hp`;
    refuse(`"${callee.name}" by itself would ignore the named attacks of ${name}.`, at, mend);
  }
}

export function calculate(source: Source, calculation: Calculation, whole?: Cell): Calculated {
  const model = whole ?? bareCell();
  const places = whole ? combatantsOf(whole) : new Map<string, SquadPlace>();
  const checked = checkCalculation(source, calculation, model.ruleSet, [...places.keys()]);
  refuseUnnamedAttacks(calculation, model, places);
  const named = expressionsIn(calculation, 'name').flatMap(({ name }) => (places.has(name) ? [places.get(name)!] : []));
  // The rest would only multiply the states. A side of whom nobody is named keeps its first.
  const present = [0, 1].map((side) => {
    const squads = new Set(named.flatMap(([own, squad]) => (own === side ? squad : [])));
    return squads.size > 0 ? [...squads].sort((a, b) => a - b) : [0];
  });
  const sideOf = (side: 0 | 1): Side => {
    const { name, squads } = model.sides[side];
    return { name, squads: present[side]!.map((squad) => ({ ...squads[squad]!, count: 1, entrance: undefined })) };
  };
  const seatOf = ([side, squad]: SquadPlace): number =>
    side * present[0]!.length + Math.max(0, present[side]!.indexOf(squad));
  const { questions: _, ...fight } = model;
  const cell: Cell = {
    ...fight,
    ruleSet: checked.ruleSet,
    initiative: 'listed',
    sides: [sideOf(0), sideOf(1)],
    campaign: undefined,
  };
  const seats = [...places.values()].map(seatOf);
  const distribution = solveCalculation({ ...checked, cell, seats, actor: seatOf(named[0] ?? [0, 0]) });
  return { ...distribution, isYesOrNo: checked.instance.result.kind === 'flag', loser: checked.loser };
}
