/** Reads one stat block, in the style of old-school games, of Shadowdark or of Cairn. */
import type { Source } from '../../base/source.js';
import { readAttacks, settled, signed, spellAttacks } from '../bestiary/attacks.js';
import { attackLineOf, hitDiceOf } from '../bestiary/functions.js';
import { bareCell, pairIn } from '../bestiary/shorthand.js';
import type { Leaf } from '../tree.js';
import { type BlockLabel, CAIRN, fieldsIn, type PastedBlock } from './blocks.js';
import { type ImportedMonster, MonsterDraft } from './monster.js';

type LeafMaker = (text: string) => Leaf;

function readCairn(text: string, draft: MonsterDraft): void {
  const rest = text.replace(
    /\([^()]*\)|(\d+) ?(HP|Armou?r|STR|DEX|WIL)\b[,;]?|\b(HP|Armou?r|STR|DEX|WIL):? ?(\d+)[,;]?/gi,
    (whole, ...parts: string[]) => {
      const [value, label] = parts[0] ? parts : [parts[3], parts[2]];
      const stat = label?.toLowerCase().replace('our', 'or');
      // Later ones are of its gear or its powers, as in `shield (+1 Armor)`.
      if (!stat || Object.hasOwn(draft.stats, stat)) return whole;
      draft.stats[stat] = value!;
      return '';
    },
  );
  // In Cairn d8+d8 rolls both dice and keeps the higher, and a monster makes one of the attacks that it lists.
  const { attacks, guesses } = settled(readAttacks(rest));
  const [first, ...others] = attacks;
  const dice = first?.damage?.split('+') ?? [];
  const damage = dice.length > 1 && dice.every((die) => die.includes('d')) ? `max(${dice.join(', ')})` : first?.damage;
  const left = others.map((other) => `The other choice, "${spellAttacks([other]).replace(/^1 /, '')}", is left out.`);
  if ((first?.times ?? 1) !== 1) left.push(`"${spellAttacks([first!])}" is read as one attack.`);
  draft.setAttacks({ attacks: first ? [{ ...first, times: 1, damage }] : [], guesses: [...guesses, ...left] });
}

/** The number that a value starts with. Anything after it is noted. */
function leading(label: string, value: string, draft: MonsterDraft): number | undefined {
  const [number] = /^[-+]?\d+/.exec(value) ?? [];
  if (number === undefined) draft.doubts.push(`${label} "${value}" is not understood.`);
  else if (number !== value) draft.doubts.push(`${label} "${value}" is read as ${number}.`);
  return number === undefined ? undefined : Number(number);
}

function readArmor(value: string, isOldSchool: boolean, draft: MonsterDraft, leaf: LeafMaker): void {
  const [both] = /^-?\d+ ?\[\d+\]/.exec(value) ?? [];
  if (both && pairIn(both)) {
    draft.stats.ac = String(Math.max(...both.match(/-?\d+/g)!.map(Number)));
    if (Number.parseInt(both, 10) <= 10) draft.stats.ac = pairIn(both)!.modern;
    if (both !== value) draft.doubts.push(`AC "${value}" is read as ${draft.stats.ac}.`);
    return;
  }
  const ac = leading('AC', bareCell(leaf(value), 'ac').text, draft);
  if (ac === undefined) return;
  const descends = isOldSchool && ac < 10;
  draft.stats.ac = String(descends ? 19 - ac : ac);
  if (descends) draft.doubts.push(`AC ${ac} is read as descending, with 9 for no armor, and so is ${19 - ac}.`);
  else if (ac < 10) draft.doubts.push(`AC ${ac} is read as ascending.`);
  else if (isOldSchool && ac === 10) draft.doubts.push('AC 10 is read as no armor.');
}

function readHitPoints(fields: ReadonlyMap<BlockLabel, string>, draft: MonsterDraft, leaf: LeafMaker): void {
  const [hd, hp] = [fields.get('hd'), fields.get('hp')];
  const found = hd === undefined ? undefined : hitDiceOf(bareCell(leaf(hd), 'hd').text);
  const points =
    hp &&
    bareCell(leaf(hp), 'hp')
      .text.replace(/ each$/, '')
      .replace(/ ?([-+]) ?/, '$1');
  if (points && /^\d+(d\d+([-+]\d+)?)?$/.test(points)) draft.stats.hp = points;
  else if (found) draft.stats.hp = found.dice;
  if (points && draft.stats.hp !== points) draft.doubts.push(`HP "${hp}" is not one number, and is left out.`);
  if (hd !== undefined && !found) draft.doubts.push(`HD "${hd}" is not understood.`);
  if (found?.count) draft.stats.level = String(+found.count.toFixed(3));
}

function readBonus(fields: ReadonlyMap<BlockLabel, string>, draft: MonsterDraft): void {
  const [thac0, bonus] = [fields.get('thac0'), fields.get('bonus') ?? /\((\+\d+)\)/.exec(fields.get('hd') ?? '')?.[1]];
  const value = bonus ?? (thac0 && pairIn(thac0)?.modern);
  const number = value ? leading('The bonus', value, draft) : thac0 ? leading('THAC0', thac0, draft) : undefined;
  if (/^\d\d/.test(bonus ?? '')) draft.doubts.push(`${number} is read as a bonus to hit, and not as THAC0.`);
  if (number !== undefined) draft.stats.attack = signed(value ? number : 19 - number);
}

function readLabelled(text: string, draft: MonsterDraft, leaf: LeafMaker): void {
  const fields = new Map<BlockLabel, string>();
  for (const { label, value } of fieldsIn(text)) {
    if (label === 'special' || (fields.has(label) && label !== 'other')) draft.doubts.push(`"${value}" is left out.`);
    else fields.set(label, value);
  }
  readHitPoints(fields, draft, leaf);
  if (fields.has('ac')) readArmor(fields.get('ac')!, fields.has('hd') || fields.has('thac0'), draft, leaf);
  else draft.doubts.push('No AC was found, so the rules give their default.');
  readBonus(fields, draft);
  const [attacks, damage] = [fields.get('attacks'), fields.get('damage')];
  draft.attempt(() => {
    if (!(damage ?? attacks)) return;
    const line = damage
      ? attackLineOf(leaf(damage), attacks ? leaf(attacks) : undefined)
      : attackLineOf(leaf(attacks!));
    // With no damage of its own, "#AT 2" is a count.
    if (damage || !/^\d+$/.test(attacks!)) draft.setAttacks(line);
    else draft.stats.attacks = attacks!;
    if (draft.stats.attack === undefined && line.attacks.some(({ toHit }) => toHit === undefined)) {
      draft.doubts.push('No bonus to hit was found, so the rules give their default.');
    }
  });
  for (const stat of ['level', 'morale', 'initiative'] as const) {
    const value = fields.has(stat)
      ? leading(stat[0]!.toUpperCase() + stat.slice(1), fields.get(stat)!, draft)
      : undefined;
    if (value !== undefined) draft.stats[stat] = String(value);
  }
}

export function blockMonster({ name, line, text }: PastedBlock, source: Source): ImportedMonster {
  const draft = new MonsterDraft();
  if (CAIRN.test(text) && !/\bAC\b/.test(text)) readCairn(text, draft);
  else readLabelled(text, draft, (value) => ({ kind: 'leaf', text: value, at: { source, start: 0, end: 0 } }));
  return draft.finish(name, line);
}
