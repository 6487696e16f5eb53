/** Makes up small, well-typed rule sets, with scenarios for them. One seed always gives one study. */
import seedrandom from 'seedrandom';
import { INITIATIVES } from '../../src/language/rule-set.js';

export interface Study {
  readonly rules: string;
  /** It names its rules as `./test.rules`, and has two variants that can share a program. */
  readonly scenario: string;
}

export interface Size {
  /** The most that one kind of combatant counts. */
  readonly squad: number;
  readonly rounds: number;
  /** The most statements in a block. */
  readonly statements: number;
  /** How deep statements and expressions nest. */
  readonly depth: number;
  readonly campaigns: boolean;
  /** Whether dice may explode or be rerolled without end. */
  readonly endlessDice: boolean;
  /** Whether a fight may go wrong, as by dividing by zero, and its numbers may outgrow 32 bits. */
  readonly faults: boolean;
  /** Given for a study that lanes can run: it reports only whole numbers, and reaches for the edges of a byte. */
  readonly lanes?: { readonly fractions: boolean };
}

const USUAL: Size = { squad: 3, rounds: 6, statements: 3, depth: 2, campaigns: true, endlessDice: true, faults: true };

/** Few enough ways to go that all can be followed. */
export const TINY: Size = {
  squad: 1,
  rounds: 2,
  statements: 2,
  depth: 1,
  campaigns: false,
  endlessDice: false,
  faults: false,
};

const DECLARATIONS = `rules "Made up"
choices part: head | torso | leg
option edge = 1
option harsh = false
dice option spare = 1d2
stat hp = 3
live stat skill = hp / 2
stat shield = false
stat aim: part = torso
dice damage = 1d3
lasting track scars = 0
track marks[part] = 0
lasting track rival = nobody
track weapon = damage
side track heart = 2
fight track clock = 0
track dazed = 1 fades at turn_end
track guard = hp resets at round_start
side track cover = 2.5 fades at round_end
record tool {
  stat power = 1
  stat uses: whole 0+ = 2
  dice harm = 1d2
  live stat worth = power + uses
  starting stat grade[1..2] = [1, power]
  track heat = 1 fades at turn_end
  lasting track notches = 0
  track victim = nobody
}
stat tools: list of tool
stat charm: tool
option relics: list of tool
lasting track wielded: tool
stat slots[1..3] = [2, 1]
track wards[0..1] = [1, hp] resets at round_end
track plates[part] = { head: 2, else: 1 }
deck luck of part = { head: 1, leg: 2 }
lasting side deck omens = { -1: 1, 2: 1 }
fight deck cards = 1..3
track hand = pool(0d2)
rule remark(text, spot) {
  count "{text}: {spot}"
  say text
}
rule vigor(who) { return who.hp }`;

const REPORTS = 'report hp, scars, shield, cover, pace = hp / (round + 1) + self.side.cover';

const WHOLE_REPORTS = `track wide[1..60] = 0
report shield, pace = max(-9, min(60, round(hp))), wear = max(-9, min(60, floor(scars + marks[leg] + wide[7] + wide[58])))
report mood = max(-9, min(60, ceil(self.side.heart + guard + wide[8] + wide[60])))`;

/** Stand-ins for the fractions in a study. */
const WHOLE = { '2.5': '2', '0.5': '1', '0.1': '60', '0.7': '3', '1.5': '1', '= hp / 2': '= hp', '1d3 / 2': '1d5' };

const inWholeNumbers = (text: string): string =>
  Object.entries(WHOLE).reduce((changed, [fraction, whole]) => changed.replaceAll(fraction, whole), text);

/** The names in reach, by type. Every combatant among them is somebody. */
interface Scope {
  readonly combatants: readonly string[];
  readonly numbers: readonly string[];
  readonly choices: readonly string[];
  /** Every record among these is something. */
  readonly records?: readonly string[];
  readonly inLoop?: boolean;
  readonly onTurn?: boolean;
  /** Whether dice may be rolled and things changed. */
  readonly acts: boolean;
  readonly callsRules: boolean;
}

type Way = false | undefined | string | (() => string);

class Author {
  private readonly random: () => number;
  private names = 0;

  constructor(
    seed: number,
    private readonly size: Size,
  ) {
    this.random = seedrandom(`study ${seed}`);
  }

  private upTo(most: number): number {
    return Math.floor(this.random() * (most + 1));
  }

  /** One of the ways that are open. */
  private pick(...ways: Way[]): string {
    const open = ways.filter((way) => way !== false && way !== undefined);
    const way = open[this.upTo(open.length - 1)];
    return typeof way === 'string' ? way : way();
  }

  private fresh(): string {
    return `n${this.names++}`;
  }

  private dice(): string {
    const endless = this.size.endlessDice;
    const plain = ['1d2', '1d3', '1d4 - 1', '2d2', '2d3kh1', '3d2dl1', '1d3ro1', '2d3cs>=2', '1dF', '1d3 / 2'];
    return this.pick(...plain, endless && '1d3!', endless && '1d4rr1');
  }

  private group(scope: Scope): string {
    const who = this.pick(...scope.combatants);
    const whole = this.pick(`allies(${who})`, `enemies(${who})`, `members(${who}.side.foes)`, 'everyone');
    return this.pick(whole, whole, `fighting ${whole}`, `fighting ${whole}`, `targets(${who})`, `waiting ${whole}`);
  }

  /** `name in group where …`, and the scope inside it. */
  private selection(scope: Scope, depth: number): [string, Scope, string] {
    const name = this.fresh();
    const inner = { ...scope, combatants: [...scope.combatants, name, name] };
    const where = this.pick('', () => ` where (${this.flag(inner, depth - 1)})`);
    return [`${name} in ${this.group(scope)}${where}`, inner, name];
  }

  private ranking(query: string, scope: Scope, depth: number): string {
    const [from, inner] = this.selection(scope, depth);
    return `${query}(${from} by ${this.number(inner, depth - 1)})`;
  }

  private deck(scope: Scope): string {
    return this.pick(`${this.pick(...scope.combatants)}.side.omens`, 'cards');
  }

  /** `name in list where …`, and the scope inside it. */
  private tools(scope: Scope, depth: number): [string, Scope, string] {
    const name = this.fresh();
    const inner = { ...scope, records: [name] };
    const list = this.pick(`${this.pick(...scope.combatants)}.tools`, `${scope.combatants[0]}.tools`, 'relics');
    const where = this.pick('', ` where ${name}.uses > 0`, () => ` where (${this.flag(inner, depth - 1)})`);
    return [`${name} in ${this.pick('', '', scope.acts && 'random 2 of ')}${list}${where}`, inner, name];
  }

  /** A record, or nothing. */
  private tool(scope: Scope, depth: number): string {
    const who = this.pick(...scope.combatants);
    const [from, inner, name] = this.tools(scope, depth);
    return this.pick(
      () => this.pick(`${who}.charm`, `${who}.wielded`, `relics[${this.number(scope, 0)}]`, ...(scope.records ?? [])),
      `${this.pick('first', scope.acts && 'random')}(${from})`,
      () => `best(${from} by ${this.number(inner, depth - 1)})`,
      scope.acts && `random(${from} by abs(${name}.power))`,
    );
  }

  private pool(scope: Scope): string {
    const [hand, name] = [`${this.pick(...scope.combatants)}.hand`, this.fresh()];
    const some = () => this.pick(hand, 'pool(2d2)', '(pool(1d3) + pool(1d2))');
    return this.pick(some, () => `reroll(${name} in ${some()} where ${name} < 2)`);
  }

  /** What is done with records, decks, pools and texts. */
  private withData(scope: Scope, block: (more: Partial<Scope>) => string): string {
    const [name, who, { depth }] = [this.fresh(), this.pick(...scope.combatants), this.size];
    const use = (tool: string) =>
      `count "Used: {${tool}}"\n${tool}.uses -= 1\n${who}.hp -= ${tool}.notches + ${tool}.heat`;
    return this.pick(
      () =>
        `let ${name} = ${this.tool(scope, depth)}\nif ${name} != nothing {\n${use(name)}\nif true ${block({ records: [name] })}\n}`,
      () => {
        const [from, inner, item] = this.tools(scope, depth);
        const victim = `if ${item}.victim != nobody { ${item}.victim.scars += 1 }\n${item}.victim = ${who}`;
        return `for ${from} {\n${this.pick(use(item), victim)}\nif true ${block({ ...inner, inLoop: true })}\n}`;
      },
      () =>
        `${who}.${this.pick('wielded', 'wielded', 'charm')} = ${this.pick(
          'nothing',
          () => this.tool(scope, depth),
          () => this.tool(scope, depth),
        )}`,
      () =>
        `say "{${this.tool({ ...scope, acts: false }, depth)}}"\nremark("${this.pick('Aimed', 'Missed')}", ${this.choice(scope, 1)})`,
      () =>
        `${who}.hp -= draw(${this.deck(scope)})\nif ${this.flag(scope, 0)} { shuffle(${this.pick(this.deck(scope), `${who}.luck`)}) }`,
      () => `${who}.hand = ${this.pool(scope)}\n${who}.hp -= ${who}.hand[2]`,
      () =>
        `let ${name} = pool(1d2)\nif ${this.flag(scope, 0)} { ${name} = ${name} + ${this.pool(scope)} }\n${who}.hp -= ${name}[1]`,
      () =>
        `for ${name} in random ${this.pick('1', '2', `${who}.hp`)} of ${this.group(scope)} ${block({ combatants: [...scope.combatants, name], inLoop: true })}`,
      () => `${who}.rival = random(${name} in ${this.group(scope)} by max(0, ${name}.${this.pick('hp', 'skill')}))`,
    );
  }

  private place(scope: Scope): string {
    const who = this.pick(...scope.combatants);
    if (this.size.lanes && this.upTo(5) === 0)
      return `${who}.wide[${this.pick('7', '58', scope.acts && '1d60', scope.acts && '1d4 + 56', `min(60, 6 + ${who}.side.fighting)`)}]`;
    const field = () => this.pick('power', 'uses', 'heat', 'notches', 'grade[2]');
    if (scope.records && this.upTo(1)) return `${this.pick(...scope.records)}.${field()}`;
    const slot = () => this.pick('1', 'min(3, round + 1.5)', this.size.faults && 'edge + 1');
    if (this.upTo(7) === 0)
      return this.pick(
        () => `${who}.slots[${slot()}]`,
        `${who}.wards[1]`,
        () => `${who}.plates[${this.choice(scope, 0)}]`,
      );
    const marks = () => `${who}.marks[${this.choice(scope, 0)}]`;
    return this.pick(`${who}.hp`, `${who}.hp`, `${who}.scars`, `${who}.side.heart`, 'clock', marks, () =>
      this.pick(`${who}.dazed`, `${who}.guard`, `${who}.side.cover`),
    );
  }

  private number(scope: Scope, depth: number): string {
    const who = this.pick(...scope.combatants);
    const part = () => this.number(scope, depth - 1);
    const small = () => `max(0, min(3, round(${part()})))`;
    if (this.size.lanes && this.upTo(40) === 0) {
      const edge = this.pick('127', '128', '(-128)', '(-129)', '125', '32767', '(-32768)');
      return this.pick(
        edge,
        scope.acts && `(if 1d60 == 1 then ${edge} else 1)`,
        scope.acts && this.pick('1d127', '1d130', '1d113'),
      );
    }
    if (depth <= 0) {
      const facts = [
        `${who}.skill`,
        `${who}.acted`,
        `${who}.side.fighting`,
        `${who}.side.size`,
        `lowest(${who}.damage)`,
      ];
      return this.pick(
        () => this.pick('0', '1', '2', '3', '(-1)', '0.5', '0.1', '70'),
        () => this.pick('round', 'edge', 'encounter', ...facts, ...scope.numbers, ...scope.numbers),
        () => this.place(scope),
        () => this.pick(this.place(scope), () => `left(${this.deck(scope)})`, `count(${this.fresh()} in ${who}.tools)`),
        scope.records && (() => this.pick(`${scope.records[0]}.worth`, scope.acts && `roll(${scope.records[0]}.harm)`)),
        scope.acts &&
          (() => this.pick(`(${this.dice()})`, `roll(${who}.damage)`, `roll(${who}.weapon)`, 'roll(spare)')),
      );
    }
    return this.pick(
      part,
      () => `(${part()} ${this.pick('+', '-')} ${part()})`,
      () => `(${part()} * ${this.pick('2', '(-1)', '0.7', small)})`,
      () =>
        `${this.size.lanes?.fractions === false ? this.pick('floor', 'ceil', 'round') : ''}(${part()} ${this.pick('/', 'mod')} ${this.pick('2', '3', '(-2)', this.size.faults && `${who}.hp`)})`,
      () => `${this.pick('min', 'max')}(${part()}, ${part()})`,
      () => `${this.pick('floor', 'ceil', 'round', 'abs')}(${part()})`,
      () => `(if ${this.flag(scope, depth - 1)} then ${part()} else ${part()})`,
      () => `count(${this.selection(scope, depth)[0]})`,
      () => this.ranking(this.pick('sum', 'highest', 'lowest'), scope, depth),
      () => `sum(blow in blows(${who}) by blow.amount)`,
      scope.acts && (() => this.pick(`(${small()})d2`, `1d(${small()} + 1)`, `3d2kl(${small()})`)),
      scope.acts && (() => `pool((${small()})d3)[${part()}]`),
      scope.acts && scope.callsRules && (() => `helper(${who}, ${part()})`),
    );
  }

  private choice(scope: Scope, depth: number): string {
    const inner = () => this.choice(scope, depth - 1);
    return this.pick(
      () => this.pick('head', 'torso', 'leg', ...scope.choices),
      () => `${this.pick(...scope.combatants)}.aim`,
      depth > 0 && scope.acts && (() => `random(${this.fresh()} in part)`),
      depth > 0 && scope.acts && (() => `draw(${this.pick(...scope.combatants)}.luck)`),
      depth > 0 && (() => `(if ${this.flag(scope, depth - 1)} then ${inner()} else ${inner()})`),
    );
  }

  private flag(scope: Scope, depth: number): string {
    const who = this.pick(...scope.combatants);
    const [part, number] = [() => this.flag(scope, depth - 1), () => this.number(scope, depth - 1)];
    const comparison = () => `${number()} ${this.pick('<', '<=', '>', '>=', '==', '!=')} ${number()}`;
    return this.pick(
      comparison,
      comparison,
      () => this.pick('harsh', `${who}.shield`, `${who}.injured`, `${who}.maimed`, `${who}.rival == nobody`),
      () => `${who}.status ${this.pick('==', '!=')} ${this.pick('fighting', 'fled', 'down', 'dead')}`,
      () => `${who}.aim ${this.pick('==', '<', '>=')} ${this.choice(scope, depth - 1)}`,
      scope.acts && '1 in 2',
      depth > 0 && (() => `(${part()} ${this.pick('and', 'or')} ${part()})`),
      depth > 0 && (() => `(not ${part()})`),
      depth > 0 && (() => `any(${this.selection(scope, depth)[0]})`),
    );
  }

  /** A combatant, or nobody. */
  private anyone(scope: Scope, depth: number): string {
    const who = this.pick(...scope.combatants);
    return this.pick(
      `pick_target(${who})`,
      `${who}.rival`,
      () => `${this.pick('first', 'random')}(${this.selection(scope, depth)[0]})`,
      () => this.ranking(this.pick('best', 'worst'), scope, depth),
    );
  }

  private action(scope: Scope): string {
    const { depth } = this.size;
    const who = this.pick(...scope.combatants);
    const number = () => this.number(scope, depth);
    return this.pick(
      () => `${this.place(scope)} ${this.pick('+=', '-=')} max(-9, min(9, ${number()}))`,
      () => `${this.place(scope)} = max(-99, min(99, ${number()}))`,
      () => `${this.pick('flee', 'drop', 'kill', 'revive', 'revive', 'injure', 'maim', 'heal')}(${who})`,
      () => this.pick(`${who}.aim = ${this.choice(scope, depth)}`, `${who}.shield = ${this.flag(scope, depth)}`),
      () => this.pick(`${who}.rival = ${this.anyone(scope, depth)}`, `${who}.weapon = dice(${this.dice()})`),
      () => `for late${this.names} in waiting everyone { enter(late${this.names++}) }`,
      () => this.pick('count "Something"', () => `count "On the {${this.choice(scope, depth)}}"`),
      () => `say "{${who}} has {${this.number({ ...scope, acts: false }, depth)}}"`,
      this.size.faults && (() => `${who}.side.heart += ${this.pick('9e6', '-2e9', 'clock')}`),
      scope.onTurn && (() => `declare(${who}, ${number()})`),
      scope.numbers.length > 0 && (() => `${this.pick(...scope.numbers)} += ${this.pick('1', '0.5', '-2')}`),
    );
  }

  private statement(scope: Scope, depth: number): string {
    if (depth <= 0 || this.upTo(2) === 0) return this.action(scope);
    const [name, who] = [this.fresh(), this.pick(...scope.combatants)];
    const [flag, number] = [() => this.flag(scope, this.size.depth), () => this.number(scope, this.size.depth)];
    const block = (more: Partial<Scope> = {}) => this.block({ ...scope, ...more }, depth - 1);
    const [numbers, combatants] = [scope.numbers.concat(name), scope.combatants.concat(name, name)];
    if (this.upTo(2) === 0) return this.withData(scope, block);
    return this.pick(
      () => `if ${flag()} ${block()}${this.pick('', () => ` else ${block()}`)}`,
      () => `let ${name} = ${number()}\nif ${flag()} ${block({ numbers })}`,
      () => `let ${name} = ${this.anyone(scope, this.size.depth)}\nif ${name} != nobody ${block({ combatants })}`,
      () => `repeat min(2, ${number()}) ${block({ inLoop: true })}`,
      () => `let ${name} = 0\nwhile ${name} < 2 and ${flag()} {\n${name} += 1\nif true ${block({ inLoop: true })}\n}`,
      () =>
        `for ${name} in ${this.pick('1..2', 'pool(2d2)', '0.5..min(2, round)')} ${block({ numbers, inLoop: true })}`,
      () => `for ${name} in part ${block({ choices: [...scope.choices, name], inLoop: true })}`,
      () => `for ${name} in blows(${who}) { ${name}.attacker.scars += 1 }`,
      () => {
        const [from, inner] = this.selection(scope, this.size.depth);
        return `for ${from} ${block({ ...inner, inLoop: true })}`;
      },
      () => `table ${number()} {\n0 or less: ${block()}\n1, 3+: ${this.action(scope)}\n2: { }\n}`,
      () => `table ${this.choice(scope, 1)} {\nhead: ${block()}\nelse: ${this.action(scope)}\n}`,
      scope.inLoop && (() => `if ${flag()} { stop }`),
      scope.callsRules && (() => `if ${flag()} { return }`),
    );
  }

  private statements(scope: Scope, depth = this.size.depth): string {
    return Array.from({ length: 1 + this.upTo(this.size.statements - 1) }, () => this.statement(scope, depth)).join(
      '\n',
    );
  }

  private block(scope: Scope, depth = this.size.depth): string {
    return `{\n${this.statements(scope, depth)}\n}`;
  }

  private rules(): string {
    const own: Scope = { combatants: ['self'], numbers: [], choices: [], acts: true, callsRules: true };
    const helping = { ...own, numbers: ['amount'], callsRules: false };
    const attacking = { ...own, combatants: ['self', 'target'], onTurn: true };
    const sometimes = (text: () => string) => this.pick('', '', text);
    const moments = [
      'setup',
      'round_start',
      'turn_start',
      'turn_while_down',
      'turn_end',
      'resolve',
      'round_end',
      'aftermath',
    ];
    return [
      DECLARATIONS,
      this.size.lanes ? WHOLE_REPORTS : REPORTS,
      `rule helper(self, amount) {\n${this.statement(helping, 1)}\nreturn ${this.number(helping, 1)}\n}`,
      'on turn(self) {\nlet target = pick_target(self)\ntarget.hp -= roll(self.damage)',
      `if target.hp <= 0 { ${this.pick('kill', 'drop', 'flee')}(target) }\n${this.statements(attacking)}\n}`,
      ...moments.map((moment) => sometimes(() => `on ${moment}(self) ${this.block(own)}`)),
      sometimes(() => `on rest(self, days) ${this.block({ ...own, numbers: ['days'] })}`),
      sometimes(() => `on side round_end(us) {\nfor self in members(us) ${this.block(own, 0)}\n}`),
      sometimes(() => `also on round_start(self) { self.turn_order = ${this.number(own, 0)} }`),
      `rule next_actor(last) {\nreturn ${this.pick(
        'random(x in fighting everyone where x.acted == 0)',
        'first(x in everyone where x != last and x.acted < min(2, x.hp))',
      )}\n}`,
      sometimes(() => 'rule still_in_fight(us) { return us.heart > round }'),
    ].join('\n');
  }

  private count(): string {
    const { squad } = this.size;
    return this.pick('1', '1', `${1 + this.upTo(squad - 1)}`, `${squad}`, `1d${squad + 1} - 1`);
  }

  private squad(): string {
    const arrives = this.pick('0', '1', '2', '1d2', 'called', 'called');
    return this.pick(
      this.count(),
      `{ count: ${this.count()}, arrives: ${arrives}, counted: ${this.pick('yes', 'no')} }`,
    );
  }

  private combatant(): string {
    const stats = [
      `hp: ${this.pick('1', '4', '2.5', '1d3', '6')}`,
      `damage: ${this.pick('1', () => this.dice())}`,
      `shield: ${this.pick('true', 'false', '1-in-2')}`,
      `aim: ${this.pick('head', 'leg')}`,
      `skill: ${this.pick('0', '-2', '1d2')}`,
      `tools: ${this.pick('[]', '[axe]', '[knife, axe, knife]', '{ axe: { uses: 1 }, club: { like: knife, harm: 1d3 } }')}`,
      `charm: ${this.pick('knife', 'nothing')}`,
      `slots: ${this.pick('[0, 3, 1]', '{ 3: 0.5 }')}`,
      `luck: ${this.pick('{ torso: 1 }', '{ leg: 0 }')}`,
      `initiative: ${this.pick('2', '-1')}`,
      `targeting: ${this.pick('focus', 'weakest', 'spread')}`,
    ];
    return `{ ${stats.filter(() => this.upTo(1)).join(', ')} }`;
  }

  private scenario(): string {
    const cast = () => `{ hero: ${this.combatant()}, ally: ${this.combatant()}, foe: ${this.combatant()} }`;
    const options = () =>
      `{ edge: ${this.pick('0', '2', '1d2')}, harsh: ${this.pick('true', 'false')}, relics: ${this.pick('[]', '[axe, knife]')}, cards: { 2: ${this.upTo(2)} } }`;
    const isCampaign = this.size.campaigns && this.upTo(3) === 0;
    const encounters = () => this.pick('3', `[{ foe: ${this.count()} }, { foe: ${this.squad()} }, { foe: 1 }]`);
    return [
      'rules: ./test.rules',
      `initiative: ${this.pick(...INITIATIVES)}`,
      `max_rounds: ${this.size.rounds}`,
      `options: ${options()}`,
      `catalog: { axe: { power: ${this.pick('2', '0.5', this.size.faults && '1d2')} }, knife: { uses: 1, harm: 1 } }`,
      `combatants: ${cast()}`,
      'sides:',
      `  party: { hero: ${this.count()}${this.pick('', () => `, ally: ${this.squad()}`)} }`,
      `  foes: { foe: ${this.upTo(3) ? this.count() : this.squad()} }`,
      isCampaign ? `campaign: { encounters: ${encounters()}, rest_days: 1 }` : '',
      this.pick(
        '',
        `measures: { long: rounds > 1 when party.dead < 1, toll: ${this.size.lanes ? 'rounds * foes.wins' : 'foes.dead / rounds + party.hero.hp mod 2'} }`,
        this.size.lanes ? '' : 'timeline: [pace, foes.cover]',
      ),
      'variants:',
      '  first: {}',
      `  second: { options: ${options()}, combatants: ${cast()}, sides: { party: { hero: ${this.count()} } } }`,
    ].join('\n');
  }

  study(): Study {
    const written = this.size.lanes?.fractions === false ? inWholeNumbers : String;
    return { rules: written(this.rules()), scenario: written(this.scenario()) };
  }
}

export const studyOf = (seed: number, size: Partial<Size> = {}): Study =>
  new Author(seed, { ...USUAL, ...size }).study();
