/** Finds the stat blocks in pasted text, each with its name. */
import { plainMarks } from '../bestiary/shorthand.js';

export interface PastedBlock {
  /** Empty if none was found. */
  readonly name: string;
  readonly line: number;
  readonly text: string;
}

/** The labels of old-school and Shadowdark blocks, by the key that each is known by here. */
const LABELS = {
  ac: 'AC|Armou?r Class',
  hd: 'HD|Hit Dice',
  hp: 'HP|Hit Points',
  bonus: 'AB|To Hit|Attack Bonus',
  attacks: String.raw`#\s?ATT?|No\.? of Attacks|#? ?Attacks?|Atks?|Att|AT(?=:? \d)`,
  damage: String.raw`Damage(?:/Attacks?)?|Dmg|Dam|D(?=:? (?:\d|d\d|by))`,
  thac0: 'THAC[0O]',
  morale: 'ML|MRL|Morale',
  initiative: String.raw`Init(?:iative)?(?=:? [-+]?\d)`,
  level: 'LVL?|Level',
  special: 'Act(?=:? [2-9]d)|SA|SD|SP|Special(?: Attacks| Defenses)?',
  other: String.raw`Act(?=:? 1d)|MV|MOV|Move(?:ment)?|Speed|SV|Saves?(?: As)?|Saving Throws?|ST(?=:? \d)|AL|Alignment|CL/XP|XP|NA|No\.? Appearing|TT|TC|Treasure(?: Type)?|SZ|Size|INT|Enc|(?:S|D|C|I|W|Ch)(?= [-+]\d)`,
} as const;

export type BlockLabel = keyof typeof LABELS;

const NAMED = Object.entries(LABELS).map(([key, pattern]) => `(?<${key}>${pattern})`);
const LABEL = new RegExp(`(?<![\\w'#-])(?:${NAMED.join('|')})(?![a-z'])[:.]? ?`, 'gi');
export const CAIRN =
  /\d+ ?HP\b.*\b\d+ ?(?:STR|DEX|WIL)\b|\b(?:STR|DEX) ?\d+.*\bWIL ?\d+|^(?!.*\bAC\b).*\b\d+ HP, .*\(d\d/i;

/** Each label outside brackets, with what follows it. A word such as "attack" is a label only after a mark or in capitals. */
export function fieldsIn(text: string): { label: BlockLabel; value: string; start: number }[] {
  const found = [...text.matchAll(LABEL)].filter(({ 0: word, index }) => {
    const before = text.slice(0, index);
    const isOutside = before.split(/[([]/).length <= before.split(/[)\]]/).length;
    const hasValue = /^[^,;]/.test(text.slice(index + word.length));
    return (
      isOutside &&
      hasValue &&
      (/(^|[,;|.]) ?$/.test(before) || word.includes(':') || /^([^a-z]+|Ch |Init |Att |Atk |hp )$/.test(word))
    );
  });
  return found.map(({ 0: word, index, groups }, place) => ({
    label: Object.keys(LABELS).find((key) => groups![key]) as BlockLabel,
    value: text.slice(index + word.length, found[place + 1]?.index).replace(/^[ ,;|]+|[ ,;|.]+$/g, ''),
    start: index,
  }));
}

const hasStat = (text: string): boolean =>
  CAIRN.test(text) ||
  fieldsIn(text).some(({ label, value }) => ['ac', 'hd', 'hp'].includes(label) && /^[-\d½¼]/.test(value));

function isBlock(text: string): boolean {
  const labels = new Set(fieldsIn(text).map(({ label }) => label));
  return (
    CAIRN.test(text) ||
    (hasStat(text) && ['ac', 'hd', 'hp', 'attacks', 'damage'].filter((key) => labels.has(key as BlockLabel)).length > 1)
  );
}

/** Without Markdown. A star after hit dice counts special abilities, and is dropped with the rest. */
const plainLine = (line: string): string => plainMarks(line.replace(/[*_]|^\s*(?:[>•▶]\s*|[-+] |#+ )+/g, ''));

/** A block in running text, as in `3 orcs (AC 6, HD 1) wait here`, ends with its bracket. */
function unwrapped(line: string): string {
  const open = /\((?=AC|HD|\d+ ?HP,)/.exec(line);
  if (!open || hasStat(line.slice(0, open.index))) return line;
  let depth = 0;
  const rest = line.slice(open.index);
  const end = rest.split('').findIndex((mark) => {
    depth += Number(mark === '(') - Number(mark === ')');
    return depth === 0;
  });
  return `${line.slice(0, open.index)}: ${rest.slice(1, end < 0 ? undefined : end)}`;
}

const startOf = (text: string): number =>
  CAIRN.test(text)
    ? text.search(/\d+ ?(?:HP|Armor|STR)\b|\b(?:HP|STR):? ?\d/i)
    : (fieldsIn(text).find(({ value }) => /^[-+\d½¼]/.test(value))?.start ?? 0);

/** Whether a line goes on with the block above, as when it was copied from a narrow column or has a line for each stat. */
function continues(block: string, line: string): boolean {
  if (line === '' || block.length > 1000) return false;
  const [labels, next] = [fieldsIn(block).map(({ label }) => label), fieldsIn(line)];
  if (CAIRN.test(line) || next.some(({ label }) => ['ac', 'hd', 'hp'].includes(label) && labels.includes(label)))
    return false;
  const isOpen = /([,;+(x]|\b(or|and|ATK|Att))$/.test(block) || block.split('(').length > block.split(')').length;
  return isOpen || next[0]?.start === 0 || (!CAIRN.test(block) && next.length > 1) || /^[(+]|^(or|and) /.test(line);
}

const isTitle = (text: string): boolean =>
  text !== '' && text.length <= 60 && !/[.!?,|]$|: ./.test(text) && /^[\p{Lu}\d]/u.test(text);

/** `strays` are the lines that have a stat and yet are no block. */
export function statBlocksIn(text: string): { blocks: PastedBlock[]; strays: PastedBlock[] } {
  const raw = text.split(/\r\n?|\n/);
  const lines = raw.map((line) => unwrapped(plainLine(line)));
  const [blocks, strays] = [[] as PastedBlock[], [] as PastedBlock[]];
  let title = { text: '', isHeading: false };
  for (let place = 0; place < lines.length; place++) {
    let block = lines[place]!;
    const [line, isHeading] = [place + 1, /^#+ /.test(raw[place]!)];
    if (!hasStat(block)) {
      const isOwn = !/^\s*[-*•▶_] ?(?!\*)/.test(raw[place]!) && (isHeading || !title.isHeading);
      // Under a name in capitals, a description may wrap into lines that are as short as a name.
      const isProse = /^[^a-z]+$/.test(title.text) && / [a-z]/.test(block);
      if (isOwn && !isProse && isTitle(block)) title = { text: block, isHeading };
      continue;
    }
    while (place + 1 < lines.length && !/^#+ /.test(raw[place + 1]!) && continues(block, lines[place + 1]!)) {
      block += `${/[,;]$/.test(block) || fieldsIn(lines[place + 1]!)[0]?.start !== 0 ? '' : ','} ${lines[++place]}`;
    }
    const start = Math.max(0, startOf(block));
    const lead = block
      .slice(0, start)
      .replace(/.*[.!?] (?=.*\p{L}{2})/u, '')
      .replace(/^\d+ |(?: ?\([\dd+-]+\))?[ :,;.|-]*$/g, '');
    if (!isBlock(block)) strays.push({ name: '', line, text: block });
    else {
      blocks.push({ name: lead || title.text.replace(/:$/, ''), line, text: block.slice(start) });
      title = { text: '', isHeading: false };
    }
  }
  return { blocks, strays };
}
