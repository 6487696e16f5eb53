import { type Mistakes, refuse } from '../base/diagnostics.js';
import { LIMITS } from '../base/limits.js';
import type { Span } from '../base/source.js';
import type { Campaign, Cell, Count, Entrance, Side, Squad } from '../fight/cell.js';
import { mostOf } from '../fight/cell.js';
import type { Initiative, RuleSet } from '../language/rule-set.js';
import { entranceOf, inLonghand } from './entrances.js';
import { HEAD_COUNT } from './matchups.js';
import { Memo } from './memo.js';
import { checkSideNames } from './metric-names.js';
import { fold } from './names.js';
import type { RulesChoice } from './rule-sets.js';
import type { SettingResolver, Surroundings } from './setting-resolver.js';
import {
  entriesOf,
  giveUp,
  itemsOf,
  type Leaf,
  leafAt,
  leafOf,
  type Merged,
  merge,
  type Stack,
  stackAt,
  type TreeNode,
} from './tree.js';
import { readCount, readEncounters, readInitiative, readMaxRounds, readRestDays } from './values.js';
import { hasDerived } from './variables.js';

const DEFAULT_ROUNDS = 100;

/** A squad before it has stats. */
interface Listed {
  readonly combatant: string;
  readonly count: Count;
  readonly entrance: Entrance | undefined;
  readonly fights: boolean;
  readonly at: Span;
}

/** Who is in the fight: the part of a cell that depends on `sides` and `campaign` alone. */
interface Lineup {
  readonly sides: readonly { readonly name: string; readonly at: Span; readonly squads: readonly Listed[] }[];
  readonly campaign: Campaign | undefined;
}

export type Fight = Omit<Cell, 'variant' | 'sweep'>;

/** Turns stacks of patches into cells. Its mistakes are noted as it goes, so that one does not hide the next. */
export class CellBuilder {
  private readonly lineups = new Memo<Lineup>();
  private readonly derived = new Memo<boolean>();
  private readonly checkedNames = new Memo<void>();
  private readonly squads = new Memo<Squad>();

  constructor(
    private readonly ruleSetOf: (choice: RulesChoice) => RuleSet,
    private readonly resolver: SettingResolver,
    private readonly mistakes: Mistakes,
    /** Where to point for a key that is missing. */
    private readonly top: Span,
  ) {}

  /** How many squads the cell would have, found without making it. */
  countSquads(patches: Stack): number {
    const around = this.mistakes.attempt(() => this.resolver.surroundingsOf(patches));
    return (around && this.lineupOf(patches, around))?.sides.reduce((sum, { squads }) => sum + squads.length, 0) ?? 0;
  }

  build(patches: Stack): Fight | undefined {
    const { mistakes } = this;
    const around = mistakes.attempt(() => this.resolver.surroundingsOf(patches));
    if (!around) return undefined;
    const { variables } = around;
    const lineup = this.lineupOf(patches, around);
    const maxRounds = mistakes.attempt(() => {
      const given = leafAt(patches, 'max_rounds');
      return given ? variables.read(given, readMaxRounds) : DEFAULT_ROUNDS;
    });
    const rules = mistakes.attempt(() => leafAt(patches, 'rules') ?? this.lacks('rules', 'rules: hit-points'));
    const ruleSet =
      rules && mistakes.attempt(() => this.ruleSetOf({ rules, layers: itemsOf(stackAt(patches, 'with')[0]) }));
    if (!ruleSet) return undefined;
    const initiative = mistakes.attempt(() => initiativeOf(leafAt(patches, 'initiative'), ruleSet));
    const options = this.resolver.options(ruleSet, stackAt(patches, 'options'), around);
    if (options.missing.length > 0) {
      const cause = `${ruleSet.name} needs a value for ${options.missing.join(', ')}.`;
      mistakes.add({ cause, at: rules.at, mend: `Add it, as in options: { ${options.missing[0]}: … }` });
    }
    const armed = lineup && this.arm(lineup, ruleSet, around);
    if (!armed || !initiative || !maxRounds) return undefined;
    const fight = { ruleSet, initiative, options: options.values, maxRounds, sides: armed, campaign: lineup.campaign };
    const names = armed.flatMap(({ name, squads }) => [name, ...squads.map(({ combatant }) => combatant), null]);
    mistakes.attempt(() => this.checkedNames.get([ruleSet, ...names], () => checkSideNames(fight, lineup.sides)));
    return {
      ...fight,
      ...(options.records && { records: options.records }),
      ...(variables.values.size > 0 && { variables: variables.values }),
    };
  }

  private lineupOf(patches: Stack, around: Surroundings): Lineup | undefined {
    const [sides, campaign] = [stackAt(patches, 'sides'), stackAt(patches, 'campaign')];
    const { variables, combatants } = around;
    const parts = [...sides, null, ...campaign];
    const isDerived = this.derived.get(parts, () => [...sides, ...campaign].some(hasDerived));
    return this.mistakes.attempt(() =>
      this.lineups.get(isDerived ? [...parts, variables, ...combatants] : parts, () =>
        this.lineup(sides.map(variables.pick), campaign.map(variables.pick), around),
      ),
    );
  }

  private lacks(key: string, example: string): never {
    return refuse(`The scenario has no ${key}.`, this.top, `Add a line such as ${example}`);
  }

  private arm({ sides }: Lineup, ruleSet: RuleSet, around: Surroundings): [Side, Side] | undefined {
    const [first, second] = sides.map(({ name, squads }) => {
      const armed = squads.map((listed) => this.mistakes.attempt(() => this.squad(listed, ruleSet, around)));
      return armed.every((squad) => squad !== undefined) ? { name, squads: armed } : undefined;
    });
    return first && second && [first, second];
  }

  private squad({ combatant, count, entrance, fights, at }: Listed, ruleSet: RuleSet, around: Surroundings): Squad {
    const { values, missing, records } = this.resolver.stats(ruleSet, around, combatant, at);
    if (fights && missing.length > 0) {
      const definition = around.combatants.flatMap(
        (node) => (node.kind === 'mapping' && node.entries.get(fold(combatant))) || [],
      );
      const cause = `"${combatant}" has no ${missing.join(', ')}, which ${ruleSet.name} requires.`;
      refuse(cause, definition[0]?.at, `Add ${missing.length > 1 ? 'them' : 'it'} to its stats.`);
    }
    return this.squads.get([values, records, combatant, count, entrance], () => ({
      combatant,
      count,
      ...(entrance && { entrance }),
      stats: values,
      ...(records && { records }),
    }));
  }

  private listed(stack: Stack, at: Span, around: Surroundings): Listed[] {
    const entries = squadsIn(stack);
    if (entries.length === 0) refuse('Nobody is on this side.', at, 'List who is, as in { goblin: 3 }.');
    const squads = entries.flatMap(({ name, at, stack }) => {
      const combatant = this.mistakes.attempt(() => this.resolver.nameOf(name, at));
      const read = <T>(leaf: Leaf, reader: (leaf: Leaf) => T): T =>
        around.variables.read(
          leaf,
          reader,
          hasDerived(leaf) ? this.resolver.statsForCount(around, name, at) : undefined,
        );
      const count = this.mistakes.attempt(() => read(countIn(name, at, stack), readCount)) ?? 1;
      const entrance = this.mistakes.attempt(() => entranceOf(stack, read));
      return combatant === undefined ? [] : [{ combatant, count, entrance, fights: mostOf(count) > 0, at }];
    });
    const most = squads.reduce((sum, { count }) => sum + mostOf(count), 0);
    if (most > LIMITS.members) {
      const [size, limit] = [most, LIMITS.members].map((count) => count.toLocaleString('en'));
      refuse(`This side can have ${size} members: the limit is ${limit}.`, at);
    }
    return squads;
  }

  private twoSides(stack: Stack): Merged[] {
    if (stack.length === 0) this.lacks('sides', 'sides: { party: { fighter: 1 }, orcs: { orc: 2 } }');
    const sides = [...merge(stack).values()];
    // A side that takes the place of a deleted first side is the first side, though it was written last.
    const [, second] = new Set(stack.flatMap(entriesOf).map(({ name }) => fold(name)));
    if (sides.length === 2) return fold(sides[0]!.name) === second ? sides.reverse() : sides;
    const cause = `A fight has exactly two sides, not ${sides.length}: ${sides.map(({ name }) => name).join(', ')}.`;
    const mend =
      sides.length > 2 ? `A variant that swaps a side deletes the old one: ${sides[1]!.name}: null` : undefined;
    return refuse(cause.replace(': .', '.'), sides.at(-1)?.at ?? stack[0]!.at, mend);
  }

  private lineup(sideStack: Stack, campaign: Stack, around: Surroundings): Lineup {
    const [encounters] = stackAt(campaign, 'encounters');
    const foes = encounters?.kind === 'list' ? this.mistakes.attempt(() => this.foes(encounters, around)) : undefined;
    const [first, second] = this.twoSides(sideStack).map(({ name, at, stack }, side) => {
      const squads = side === 1 && foes ? foes.squads : this.mistakes.attempt(() => this.listed(stack, at, around));
      return squads && { name, at, squads };
    });
    if (campaign[0]?.kind === 'mapping' && !encounters) {
      refuse('A campaign needs its encounters.', campaign[0].at, 'Add encounters: 10, or a list of second sides.');
    }
    if (!first || !second) giveUp();
    if (!encounters) return { sides: [first, second], campaign: undefined };
    const rest = leafAt(campaign, 'rest_days');
    const counts = second.squads.map(({ count }) => count);
    const each =
      foes?.encounters ?? Array<Count[]>(around.variables.read(leafOf(encounters), readEncounters)).fill(counts);
    const orders = foes?.orders ?? Array<number[]>(each.length).fill([...counts.keys()]);
    return {
      sides: [first, second],
      campaign: {
        encounters: each,
        orders,
        ...(foes?.entrances && { entrances: foes.entrances }),
        restDays: rest ? around.variables.read(rest, readRestDays) : 0,
      },
    };
  }

  /** The second side of a campaign of different encounters has a squad for everyone who appears in any. */
  private foes(
    { items, at }: Extract<TreeNode, { kind: 'list' }>,
    around: Surroundings,
  ): {
    squads: Listed[];
    encounters: Count[][];
    orders: number[][];
    entrances: Campaign['entrances'];
  } {
    if (items.length < 1 || items.length > LIMITS.encounters) {
      refuse(`A campaign has from 1 to ${LIMITS.encounters.toLocaleString('en')} encounters, not ${items.length}.`, at);
    }
    const lists = items.map((item) => this.mistakes.attempt(() => this.listed([item], item.at, around)) ?? []);
    const largest = new Map<string, Listed>();
    for (const squad of lists.flat()) {
      const earlier = largest.get(squad.combatant);
      if (!earlier || mostOf(squad.count) > mostOf(earlier.count)) largest.set(squad.combatant, squad);
    }
    const encounters = lists.map((list) => {
      const counts = new Map(list.map(({ combatant, count }) => [combatant, count]));
      return Array.from(largest.keys(), (combatant) => counts.get(combatant) ?? 0);
    });
    const places = new Map(Array.from(largest.keys(), (combatant, place) => [combatant, place]));
    const orders = lists.map((list) => [
      ...new Set([...list.map(({ combatant }) => places.get(combatant)!), ...places.values()]),
    ]);
    const entrances = lists.flat().some(({ entrance }) => entrance)
      ? lists.map((list) =>
          Array.from(largest.keys(), (name) => list.find(({ combatant }) => combatant === name)?.entrance),
        )
      : undefined;
    const squads = Array.from(largest.values(), (squad) => ({ ...squad, entrance: undefined }));
    return { squads, encounters, orders, entrances };
  }
}

/** Those of a side, with the count that a patch gives to the side as a whole laid over its one kind. */
function squadsIn(stack: Stack): Merged[] {
  const merged = merge(stack.map(inLonghand));
  const whole = merged.get(HEAD_COUNT);
  merged.delete(HEAD_COUNT);
  const squads = [...merged.values()];
  if (!whole || squads.length === 0) return squads;
  const kinds = squads.length > 1 ? squads.filter((one) => leafAt(one.stack, 'count')?.text !== '0') : squads;
  if (kinds.length !== 1) {
    const cause = `This side has several kinds of combatant: ${squads.map(({ name }) => name).join(', ')}.`;
    refuse(cause, whole.at, `Say whose count it is, as in sides.SIDE.${squads[0]!.name}`);
  }
  return squads.map((one) => (one === kinds[0] ? { ...one, stack: [...one.stack, ...whole.stack] } : one));
}

function countIn(name: string, at: Span, stack: Stack): Leaf {
  const count = leafAt(stack, 'count');
  if (count) return count;
  if (stack.every((node) => entriesOf(node).length === 0)) giveUp();
  return refuse(`"${name}" has no count on this side.`, at, 'Give one, as in { count: 1, arrives: 3 }.');
}

function initiativeOf(given: Leaf | undefined, ruleSet: RuleSet): Initiative {
  const initiative = given ? readInitiative(given) : ruleSet.initiative;
  if (initiative === 'chosen' && !ruleSet.typed.nextActor) {
    const mend = 'It needs a rule next_actor(last) that returns a combatant, or nobody.';
    refuse(`${ruleSet.name} does not say who acts next under chosen initiative.`, given?.at, mend);
  }
  const reason = ruleSet.refusals.get(initiative);
  if (reason === undefined) return initiative;
  const mend = `Its own is ${ruleSet.initiative}. In a variant, initiative: null goes back to that.`;
  return refuse(`${ruleSet.name} refuses ${initiative} initiative: ${reason}`, given?.at, mend);
}
