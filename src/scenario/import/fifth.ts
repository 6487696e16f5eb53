/** Monsters of the fifth edition's SRD as JSON, in the layouts of the 5e API and of Open5e. */
import { type Attack, countOf, settled } from '../bestiary/attacks.js';
import { asLeaf } from '../bestiary/columns.js';
import { nodeAt } from '../bestiary/objects.js';
import { bareCell, bareDamage, plainMarks } from '../bestiary/shorthand.js';
import { fold } from '../names.js';
import { itemsOf, type TreeNode, valueAt } from '../tree.js';
import { type ImportedMonster, MonsterDraft } from './monster.js';

function textAt(node: TreeNode | undefined, path: string): string | undefined {
  const found = nodeAt(node, path);
  return found?.kind === 'leaf' && found.text !== '' ? found.text : undefined;
}

export const isFifth = (objects: readonly TreeNode[]): boolean =>
  objects.some((node) => valueAt(node, 'hit_points') && textAt(node, 'actions.0.desc'));

interface FifthAction extends Attack {
  readonly name: string;
  readonly isMelee: boolean;
  readonly doubts: readonly string[];
}

const DICE = String.raw`\d+(?:d\d+(?: ?[-+] ?\d+)?)?`;
const HIT = new RegExp(`^ ?(${DICE}(?: ?(?:,? plus|\\+) ${DICE})*)(.*)`);

/** Its words are read, and not its fields, which list damage that takes a save or a choice beside that of the hit. */
function actionOf(node: TreeNode): FifthAction | undefined {
  const [name = '', text] = [
    textAt(node, 'name'),
    plainMarks((textAt(node, 'desc') ?? '').slice(0, 900)).replace(/[*_]/g, ''),
  ];
  const bonus = /([-+]\d+) to hit|Attack Roll: ([-+]\d+)/i.exec(text);
  const [, hit] = text.split(/\bHit:/);
  if (!bonus || hit === undefined) return undefined;
  const averaged = hit.replace(/\d+ ?\((\d+d\d+(?: ?[-+] ?\d+)?)\)/g, '$1');
  const [, damage, rest = ''] = HIT.exec(bareDamage(averaged)) ?? [];
  const more = rest.replace(/^[ .,]+/, '').trim();
  return {
    name: name.replace(/ ?\(.*/, ''),
    toHit: Number(bonus[1] ?? bonus[2]),
    damage: damage?.replace(/,? plus/g, '+').replaceAll(' ', ''),
    isMelee: /^Melee/i.test(text),
    doubts: [
      ...(more ? [`${name}: "${more.length > 70 ? `${more.slice(0, 70)}…` : more}" is left out.`] : []),
      ...(name.includes('(') ? [`"${name}" is taken to have no limit.`] : []),
    ],
  };
}

const NUMBERS = 'one two three four five six seven eight'.split(' ');
const countIn = (text: string): number => NUMBERS.indexOf(text.toLowerCase()) + 1;

type Counted = readonly (readonly [name: string, times: number])[];

function countedInFields(multiattack: TreeNode): Counted | undefined {
  const option = nodeAt(multiattack, 'action_options.from.options.0');
  const listed = valueAt(multiattack, 'actions') ?? valueAt(option, 'items') ?? option;
  const counted = itemsOf(listed).map(
    (item) => [textAt(item, 'action_name') ?? '', Number(textAt(item, 'count'))] as const,
  );
  return counted.length > 0 ? counted : undefined;
}

/** "Three attacks: one with its bite and two with its claws", or "two claw attacks". */
function countedInWords(text: string, melee: FifthAction | undefined): Counted {
  const [first = ''] = text.split(/\.(?= |$)|,? or /).filter((sentence) => /\battacks?\b/.test(sentence));
  const number = `\\b(${NUMBERS.join('|')})`;
  const each = [
    ...first.matchAll(
      new RegExp(`${number}(?: attacks?)? with (?:its|his|her|their) ([\\w' -]+?)(?= and\\b|,|$)`, 'gi'),
    ),
  ];
  const named = each.length > 0 ? each : [...first.matchAll(new RegExp(`${number} ((?:[\\w'-]+ )*?)attacks?`, 'gi'))];
  return named.map(([, count, name]) => [
    /^(melee |weapon )*$/.test(name!) ? (melee?.name ?? '') : name!.trim(),
    countIn(count!),
  ]);
}

function attacksOf(node: TreeNode, draft: MonsterDraft): Attack[] {
  const nodes = itemsOf(valueAt(node, 'actions'));
  const actions = nodes.flatMap((action) => actionOf(action) ?? []).filter(({ damage }) => damage !== undefined);
  const usual = actions.find(({ isMelee }) => isMelee) ?? actions[0];
  const multiattack = nodes.find((action) => /^multiattack/i.test(textAt(action, 'name') ?? ''));
  const words = plainMarks(textAt(multiattack, 'desc') ?? '');
  const stem = (name: string): string =>
    fold(name.replace(/ ?\(.*/, ''))
      .replace(/ves$/, 'f')
      .replace(/e?s?$/, '');
  const resolved = (counted: Counted) =>
    counted.flatMap(([name, times]) => {
      const action = actions.find((one) => stem(one.name) === stem(name));
      return action && Number.isInteger(times) ? [{ ...action, times }] : [];
    });
  const readings = multiattack ? [countedInFields(multiattack) ?? [], countedInWords(words, usual)].map(resolved) : [];
  // The fields and the words do not always agree, so the number that the words state decides.
  const total = countIn(/\bmakes (\w+) /.exec(words)?.[1] ?? '');
  const isSingleCount = !/\band (?:one|two|three)\b/.test(words) || words.includes(':');
  const agreeing = readings.find((reading) => total > 0 && countOf(reading) === total);
  let chosen = (isSingleCount && agreeing) || (readings.find((reading) => reading.length > 0) ?? []);
  const isPlain = chosen === agreeing && !/\b(or|if|can|only|either|uses)\b|\. /i.test(words);
  if (chosen.length === 0 && usual) chosen = [{ ...usual, times: 1 }];
  if (multiattack && !isPlain) {
    draft.doubts.push(
      `"${words}" is read as ${chosen.map(({ name, times }) => `${times} ${name}`).join(', ') || 'nothing'}.`,
    );
  }
  draft.doubts.push(...chosen.flatMap(({ doubts }) => doubts));
  const namesOf = (list: readonly TreeNode[]): string[] => list.flatMap((one) => textAt(one, 'name') ?? []);
  const others = namesOf(nodes.filter((one) => one !== multiattack)).filter(
    (name) => !chosen.some((one) => stem(one.name) === stem(name)),
  );
  const features = ['special_abilities', 'reactions', 'bonus_actions', 'legendary_actions'].flatMap((key) =>
    namesOf(itemsOf(valueAt(node, key))),
  );
  const defenses = ['resistances', 'immunities', 'vulnerabilities'].filter(
    (kind) => textAt(node, `damage_${kind}`) ?? textAt(node, `damage_${kind}.0`),
  );
  const left = [...others, ...features, ...defenses];
  if (left.length > 0) draft.doubts.push(`Left out: ${left.join(', ')}.`);
  return chosen.map(({ name, times, toHit, damage }) => ({ name: name.toLowerCase(), times, toHit, damage }));
}

/** Hit dice that lack their bonus do not come to the stated hit points, which are then used. */
function hitPointsOf(node: TreeNode): string | undefined {
  const stated = textAt(node, 'hit_points');
  const rolls = ['hit_points_roll', 'hit_dice'].map((key) => plainMarks(textAt(node, key) ?? '').replaceAll(' ', ''));
  return rolls.find((roll) => /d/.test(roll) && bareDamage(`${stated} (${roll})`) === roll) ?? stated;
}

export function fifthMonster(node: TreeNode, line: number): ImportedMonster {
  const draft = new MonsterDraft();
  const armor = itemsOf(valueAt(node, 'armor_class')).map((item) => bareCell(asLeaf(item, 'armor_class'), 'ac').text);
  const dexterity = Math.floor((Number(textAt(node, 'dexterity')) - 10) / 2);
  const stats = { hp: hitPointsOf(node), ac: armor[0], initiative: dexterity ? String(dexterity) : undefined };
  for (const [stat, value] of Object.entries(stats)) if (value) draft.stats[stat] = value;
  if (armor.length > 1) draft.doubts.push(`Of the armor classes ${armor.join(' and ')}, the first is taken.`);
  draft.setAttacks(settled({ attacks: attacksOf(node, draft), guesses: [] }));
  return draft.finish(textAt(node, 'name') ?? '', line);
}
