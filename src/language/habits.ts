/** What people write out of habit from spreadsheets, YAML and other languages, and how each thing is written here. */

/** The pattern's first group, or else all of it, is at fault. In the words, `$1` and so on stand for its groups. */
type Habit = readonly [pattern: RegExp, cause: string, mend: string];

const FIELD = String.raw`^\s*(?:(?:live |starting )?(?:stat|dice)|option|(?:lasting |side |fight )*track)\s+`;
const field = (rest: RegExp): RegExp => new RegExp(FIELD + rest.source);

const RESPELLINGS: Readonly<Record<string, string>> = {
  '===': '==',
  '!==': '!=',
  '<>': '!=',
  '=>': '>=',
  '=<': '<=',
  ':=': '=',
  '&&': 'and',
  '&': 'and',
  '\\|\\|': 'or',
  '\\bis not\\b': '!=',
  '\\bis\\b': '==',
  '\\b(?:elif|elsif|elseif)\\b': 'else if',
  '\\b(?:var|const|set|local)(?= )': 'let',
  '\\b(?:function|def|fn|func)(?= )': 'rule',
  '\\b(?:for each|foreach)\\b': 'for',
  '\\b(?:switch|match)(?= )': 'table',
};

// biome-ignore format: one habit a line
const HABITS: readonly Habit[] = [
  [/\bfor\s*(\()/, 'A loop has no round brackets.', 'Write: for n in 1..3 { … }'],
  [/^\s*(print|echo|log)[ (]*"/, 'There is no "$1".', 'Write: say "…"'],
  [/^\s*(?:\d[\d.+, ]*|else\s*)([-=]>)/, 'A row has no arrow.', 'Write a colon.'],
  [/;/, 'There is no ";".', 'Leave it out, and put each statement on a line of its own.'],
  ...Object.entries(RESPELLINGS).map(([wrong, right]): Habit => [new RegExp(`(${wrong})`), 'There is no "$1".', `Write "${right}".`]),
  [/(\+\+|--)\s*(?:}|$)/, 'There is no "$1".', 'Write += 1 or -= 1.'],
  [/^\s*[\w.]+\s*(==)/, 'Two "=" compare, and one changes a value.', 'Write = here.'],
  [/^\s*[a-z][\w.]*\s*([-+*/])(?![=*])/, 'This line works something out, and does nothing with it.', 'To change the value, write $1= here.'],
  [/(?<![\d)!])!(?!=)/, 'There is no "!" before a value.', 'Write "not".'],
  [/\d\s*(%)\s*(?:(?![\s\w(])|(?=(?:then|and|or|else)\b))/, 'There is no "%".', 'For a chance, write 25 in 100. For a share, write 0.25.'],
  [/%/, 'There is no "%".', 'For a remainder, write "mod".'],
  [/(\^|\*\*)/, 'There is no "$1".', 'Multiply it out: a * a'],
  [/[-+*/]\s*(if)\b/, 'An "if" inside a sum goes in brackets.', 'Write: (if … then … else …)'],
  [/\?/, 'There is no "?".', 'Write: if … then … else …'],
  [/\bif\s*\([^()]*,/, 'This "if" is written as in a spreadsheet.', 'Write: if … then … else …'],
  [/\w(['’]s) /, 'There is no "$1".', 'Write a dot, as in target.hp'],
  [/['‘’`]/, 'Text goes in double quotes.', 'Write: "…"'],
  [/(?:[=:]=?)\s*("\s*")(?!\s*")/, 'Text is not a value.', 'A choice is written without quotes, and a description follows the value.'],
  [/^\s*(?:say|count|fail)\s*(\()\s*"/, 'Text takes no brackets.', 'Write it straight after the word: say "…"'],
  [/^\s*say\s*"\s*"\s*([+,])/, 'Text cannot be joined.', 'Put values inside it: say "{self} hits for {harm}"'],
  [/^\s*(say|count|fail|rules|about|source|assume|withdraw)\s+[^\s"(]/, '"$1" takes text in quotes.', 'Write: $1 "…"'],
  [/^\s*(?:}\s*)?(?:else\s+)?if\b.*?\b(then)\b/, '"then" is only for choosing between two values.', 'To act, write: if … { … }'],
  [/^\s*(?:}\s*)?(?:if|else|while|for|repeat|table|on|rule)\b(?!\s*:.)[^{]*(:)\s*$/, 'A block does not open with ":".', 'What follows goes between { and }.'],
  [/\b(else)\s+(?!if\b)[^{}:]+{/, '"else" takes no condition.', 'Write: else if … { … }'],
  [/^\s*(else)\s*(?:{|if\b|$)/, 'This "else" follows no "if".', 'It goes straight after the "}" that closes one.'],
  [/\b(?:repeat.*?)\b(times)\b/, 'There is no "times".', 'Write: repeat 3 { … }'],
  [/\bfor\b.*?\b(to)\b/, 'There is no "to".', 'Write a range with two dots: 1..3'],
  [/\b(?:if|while|and|or)\s[^{]*?\bin\s[^{]*?(\.\.)/, 'A range cannot be tested against.', 'Write: x >= 1 and x <= 3'],
  [/[<>]=?\s*[\w.]+\s*([<>]=?)/, 'Comparisons cannot be chained.', 'Join them with "and": 1 < x and x < 5'],
  [/^\s*(and\b|or\b|[*/])/, 'A line cannot start with "$1".', 'Put it at the end of the line before.'],
  [/^\s*([<>]=?)\s*\d+\s*:/, 'A row does not start with "$1".', 'Write "3 or less:" or "5+:".'],
  [/(,)\s*(?:[,)}]|$)/, 'Nothing follows this comma.', 'Leave it out.'],
  [/\breturn\b(?:[^,(){}]|\([^()]*\))*(,)(?!(?<=\d,)\d)/, 'A rule returns only one result.', 'Write a rule for each, or keep the other in a track.'],
  [/(?<![\d.])[1-9]\d*(,)\d{3}(?!\d)/, 'A number has no comma in it.', 'Leave it out, or use a point for decimals.'],
  [/(,)(?<=(\d+),)(\d+)/, 'A number has no comma in it.', 'For one number, write $2.$3.'],
  [/\b(\w+)\(\s*\w+ in\b.*?\b(?:where|by)\b/, 'No query is called "$1".', 'Choose from: count, any, sum, first, random, best, worst, highest, lowest.'],
  [/\w+\.(\w+)\(/, 'A rule is not called with a dot.', 'Write: $1(…), with the combatant in the brackets.'],
  [/^\s*(flee|drop|kill|revive|injure|maim|heal) +([\w.]+)/, '"$1" takes brackets.', 'Write: $1($2)'],
  [/^\s*(?:rule|(?:also )?on(?: side| fight)?) +(\w+)\s*{/, '"$1" needs brackets for its arguments.', 'Write: $1(self)'],
  [/^\s*choices +\w+\s*(?:=|:.*?(,))/, 'This is not how choices are listed.', 'Write: choices part: head | torso | leg'],
  [field(/\w+\s*(:)\s*\d*d\d/), 'A default follows "=".', 'Write = instead of the colon.'],
  [field(/((?!option )[a-z]\w*)[ -]([a-z]\w*)\s*(?:[=:"]|$)/), 'A name is one word.', 'Write: $1_$2'],
  [field(/(\w+) +[-+]?\d/), 'A default follows "=".', 'Write: $1 = …'],
  [field(/[^"]*=[^"]*?[\w)] +([a-z]+)[a-z ]*$/), 'A description goes in quotes.', 'Write: "$1…"'],
];

export interface Slip {
  readonly start: number;
  readonly end: number;
  readonly cause: string;
  readonly mend: string;
}

/** The habit that explains why a line cannot be read at `column`, if one does. Its texts must have been blanked. */
export function habitAt(line: string, column: number): Slip | undefined {
  for (const [pattern, cause, mend] of HABITS) {
    for (const match of line.matchAll(new RegExp(pattern, 'dgi'))) {
      const after = match.index + match[0].length;
      if (column < match.index || line.slice(after, column).trim() !== '') continue;
      const [start, end] = match.indices![1] ?? match.indices![0]!;
      const fill = (words: string): string => words.replace(/\$(\d)/g, (_, group: string) => match[Number(group)]!);
      return { start, end, cause: fill(cause), mend: fill(mend) };
    }
  }
  return undefined;
}
