// A rules file, once brackets.ts has blanked its comments and the line breaks inside round brackets.
// The nodes are those of syntax.ts. An error's further lines are its mend.

{
  const here = () => ({ source: options.source, start: range().start, end: range().end });
  const node = (kind, fields) => ({ kind, ...fields, at: here() });
  const literal = (value) => node('number', { value });
  const through = (first, last) => ({ ...first.at, end: last.at.end });
  const chain = (kind, head, tail) =>
    tail.reduce((left, [operator, right]) => ({ kind, operator, left, right, at: through(left, right) }), head);
  const call = (name, args) => node('call', { callee: { name, at: here() }, args });
  const changed = new Set();
  const plain = { owner: 'combatant', holdsDice: false, lasting: false, choices: null, bounds: null, whole: false, timing: null, holds: null };
  /** The rolls that are also names, such as d6e, by where they start. */
  const wordRolls = new Map();

  /** What `left>=right` is if the sign belongs to a die that ends `left`, as in 2 + 1d6!>=5 + 1. */
  function explodingOnRange(left, right) {
    if (!/^[!e](>=|≥)\d$/i.test(input.slice(left.at.end - 1, right.at.start + 1))) return undefined;
    const rest = [];
    let from = right;
    for (; from.kind === 'arithmetic'; from = from.left) rest.unshift([from.operator, from.right]);
    const isSum = (operator) => operator === '+' || operator === '-';
    const withRange = (part) => {
      const at = through(part, from);
      if (part.kind === 'arithmetic') return { ...part, right: withRange(part.right), at };
      if (part.kind === 'negate') return { ...part, operand: withRange(part.operand), at };
      const roll = part.asDice ?? part;
      isDice &&= roll.kind === 'roll' && !!roll.explodes && !(roll.explodes === '!' && (roll.select || roll.successAt));
      return { ...roll, explodesFrom: from, at };
    };
    let isDice = from.kind === 'number';
    const product = (term) => chain('arithmetic', withRange(term), rest.filter(([operator]) => !isSum(operator)));
    const last = left.kind === 'arithmetic' && isSum(left.operator) && product(left.right);
    const start = last ? { ...left, right: last, at: through(left, last) } : product(left);
    return isDice ? chain('arithmetic', start, rest.filter(([operator]) => isSum(operator))) : undefined;
  }

  /** Percentile dice show 100 as 00, unless the table shifts them to start at 0. */
  function percentile(value, label) {
    const typed = input.slice(label.at.start, label.at.end);
    if (label.kind !== 'numbers' || value.operator === '-' || value.operator === 'mod') return label;
    const faces = value.kind === 'roll' && value.die === 'plain' && !value.successAt ? value.size.value : undefined;
    const zeros = /(?:^|\.\s*)(00+)(?:\s*(?:\+|or\s+more))?$/i.exec(typed)?.[1] ?? (faces === 10 && /(?:^|\.\s*)(0)$/.exec(typed)?.[1]);
    if (zeros && label.lowest >= 0 && (zeros !== '0' || value.count.value === 1)) {
      const top = 10 ** zeros.length;
      return { ...label, lowest: label.lowest || top, highest: label.highest || top };
    }
    if (faces !== 100 || !/^00\b/.test(typed)) return label;
    const where = { start: { offset: label.at.start }, end: { offset: label.at.end } };
    error('A d100 rolls 1 to 100, and 00 is its 100.\nFor rows from 00 to 99, write: table d100 - 1', where);
  }
}

File
  = Lines @(@(Marked / Declaration) End Lines)*

// See hygiene.ts. No declaration starts with either word, so neither is reserved.
Marked
  = word:$("new"i / "replace"i) __ declaration:Declaration {
      const [mark, { kind }] = [word.toLowerCase(), declaration];
      const isNamed = 'name' in declaration && !['extends', 'use', 'initiative', 'moment'].includes(kind);
      if (isNamed || (mark === 'new' && kind === 'use')) return { ...declaration, mark };
      error(`"${mark}" is for a line that declares a name, such as a stat or a rule.\nLeave out "${mark}".`);
    }

// A scenario's measure, in which scenario/measure-text.ts has masked the names.
Measure
  = _ value:Expression when:(_ "when"i !Letter _ @Expression)? _ { return { value, when: when ?? undefined }; }

// What `woundlab odds` takes: the body of a rule, whose last line may be its result.
Calculation
  = Lines lines:(!Result @Statement End Lines)* result:Result? { return { lines, result, changed: [...changed] }; }

Result
  = @Expression Lines !.

Declaration
  = remark:Remark _ text:Text { return node('remark', { remark, text }); }
  / kind:Link _ target:LinkTarget { return { kind, ...target }; }
  / "initiative"i __ name:Name { return { kind: 'initiative', ...name, refusal: null }; }
  / "refuse"i __ "initiative"i __ name:Name _ refusal:Text { return { kind: 'initiative', ...name, refusal }; }
  / "choices"i __ name:Name _ ":" _ choices:Choices { return { kind: 'choices', ...name, choices }; }
  / "report"i __ names:Reported|1.., Comma| { return { kind: 'report', names }; }
  / "rule"i __ rule:Rule { return { kind: 'rule', ...rule }; }
  / also:("also"i __)? "on"i __ owner:(@Owner __)? rule:Rule {
      return { kind: 'moment', also: also !== null, owner: owner ?? 'combatant', ...rule };
    }
  / Record
  / Deck
  / Field

Record
  = "record"i __ name:NewName Lines "{" Lines fields:(@Field End Lines)* "}" { return { kind: 'record', ...name, fields }; }

Deck
  = lasting:("lasting"i __)? owner:(@Owner __)? "deck"i __ name:NewName set:(__ "of"i __ @Name)?
    cards:(_ "=" Lines @(Keyed / Cards))? description:(Lines @Text)? {
      const sort = { owner: owner ?? 'combatant', lasting: lasting !== null };
      return { kind: 'deck', ...name, ...sort, set, cards, description };
    }

Cards
  = label:RowLabel { return node('each', { entries: [{ labels: [label], value: literal(1) }] }); }

Listed
  = "[" Lines values:Expression|1.., Comma| Lines "]" {
      return node('each', { entries: values.map((value) => ({ labels: null, value })) });
    }

Keyed
  = "{" Lines entries:Entry|1.., (Comma / _ NewLine Lines)| Lines "}" { return node('each', { entries }); }

Entry
  = labels:RowLabel|1.., Comma| _ ":" _ value:Expression { return { labels, value }; }

Remark
  = word:("rules"i / "about"i / "source"i / "assume"i / "withdraw"i) !Letter { return word.toLowerCase(); }
  / word:("injured"i / "maimed"i) __ "means"i { return word.toLowerCase(); }

Link
  = word:("extends"i / "use"i) !Letter { return word.toLowerCase(); }

LinkTarget "a file"
  = path:Text { return { name: path, isPath: /[./\\]/.test(path), at: here() }; }
  / [^ \t\r\n"]+ { return { name: text(), isPath: /[./\\]/.test(text()), at: here() }; }

Reported
  = name:Name formula:(_ "=" Lines @Expression)? { return { ...name, formula }; }

Owner
  = word:("side"i / "fight"i) { return word.toLowerCase(); }

Field
  = sort:FieldSort __ name:NewName index:(_ "[" _ @(Name / NumberedIndex) _ "]")? type:(_ ":" _ @FieldType)?
    initial:(_ "=" Lines @(Expression / Listed / Keyed))? early:Expiry? description:(Lines @Text)? late:Expiry? {
      if (early && late) error('A track fades or resets at one moment.\nKeep one of the two.');
      const expiry = early ?? late;
      return { kind: 'field', ...plain, ...sort, ...name, ...type, index, initial, description, expiry };
    }

Expiry
  = _ verb:ExpiryVerb _ moment:("at"i __ @Name)? {
      if (!moment) error(`This does not say when it ${verb}.\nWrite: ${verb} at turn_end`);
      return { verb, ...moment };
    }

ExpiryVerb "the end of the line"
  = word:("fades"i / "resets"i) !Letter { return word.toLowerCase(); }

NumberedIndex
  = bounds:Numbers { return node('numbers', bounds); }

FieldSort
  = timing:Timing __ sort:FieldSort {
      if (sort.role !== 'stat' || sort.timing) error(`Only a stat can be "${timing}".\nLeave out "${timing}".`);
      return { ...sort, timing };
    }
  / "stat"i { return { role: 'stat' }; }
  / dice:("dice"i __)? "option"i !Letter { return { role: 'option', owner: 'fight', holdsDice: dice !== null }; }
  / "dice"i { return { role: 'stat', holdsDice: true }; }
  / lasting:("lasting"i __)? owner:(@Owner __)? "track"i {
      return { role: 'track', owner: owner ?? 'combatant', lasting: lasting !== null };
    }

Timing
  = word:("live"i / "starting"i) { return word.toLowerCase(); }

// A lone "whole" may be the name of a set, so it is read as a choice and left to the linker.
FieldType
  = whole:("whole"i __)? bounds:Numbers { return { bounds, whole: whole !== null }; }
  / "list"i __ "of"i __ name:Name { return { holds: { ...name, isList: true } }; }
  / choices:Choices { return { choices }; }

Choices
  = NewName|1.., Lines "|" Lines|

Rule
  = name:NewName _ "(" _ parameters:NewName|.., Comma| _ ")" Lines body:Block {
      const rule = { ...name, parameters, body, changed: [...changed] };
      changed.clear();
      return rule;
    }

Block
  = "{" Lines @(@Statement End Lines)* "}"

Statement
  = "let"i __ local:NewName _ "=" Lines value:Expression { return node('let', { local, value }); }
  / If
  / "while"i !Letter _ test:Test Lines body:Block { return { kind: 'while', test, body, at: test.at }; }
  / "repeat"i !Letter _ times:Expression Lines body:Block { return { kind: 'repeat', times, body, at: times.at }; }
  / "for"i __ &NewName from:Selection Lines body:Block { return node('for', { from, body }); }
  / "table"i !Letter _ value:Expression Lines "{" Lines rows:(@Row End Lines)* "}" {
      const read = (row) => ({ ...row, labels: row.labels.map((label) => percentile(value, label)) });
      return { kind: 'table', value, rows: rows.map(read), at: value.at };
    }
  / "stop"i !Letter { return node('stop'); }
  / "return"i !Letter value:(_ @Expression)? { return node('return', { value }); }
  / word:("say"i / "count"i) _ text:Template { return node(word.toLowerCase(), { text }); }
  / word:("say"i / "count"i) __ name:Name &End { return node(word.toLowerCase(), { text: [{ kind: 'name', ...name }], isBare: true }); }
  / "fail"i _ text:Text { return node('fail', { text }); }
  / target:Postfix change:(_ @Assigns Lines @Expression)? {
      if (!change) return node('do', { action: target });
      if (target.kind === 'name') changed.add(target.name);
      return node('assign', { target, operator: change[0], value: change[1] });
    }

Assigns "="
  = "=" !"=" { return null; }
  / @"+" "="
  / Minus "=" { return '-'; }
  / Times "=" { return '*'; }
  / Over "=" { return '/'; }

If
  = "if"i !Letter _ test:Test Lines yes:Block no:(Lines "else"i !Letter !(_ ":") Lines @Otherwise)? {
      return node('if', { test, yes, no: no ?? [] });
    }

Otherwise
  = Block
  / next:If { return [next]; }

Test
  = @Expression !(_ LoneEquals)

LoneEquals "an operator"
  = "=" ![<>=] { error('One "=" changes a value, and two compare.\nWrite == here.'); }

Row
  = labels:RowLabel|1.., Comma| _ ":" Lines body:(Block / only:Statement { return [only]; }) { return { labels, body }; }

RowLabel "a row"
  = "else"i !Letter { return node('else'); }
  / bounds:Numbers { return node('numbers', bounds); }
  / name:Name { return { kind: 'choice', ...name }; }

Numbers
  = lowest:Signed _ ".." _ highest:Signed { return { lowest, highest }; }
  / lowest:$Signed _ Minus _ highest:$Signed { error(`This is not a range.\nWrite ${lowest}..${highest}.`); }
  / lowest:Signed _ ("+" / "or"i __ "more"i) { return { lowest, highest: Infinity }; }
  / highest:Signed _ "or"i __ "less"i { return { lowest: -Infinity, highest }; }
  / value:Signed { return { lowest: value, highest: value }; }

Signed
  = Minus value:Number { return 0 - value; }
  / "+"? @Number

Selection
  = item:Name __ "in"i __ sample:Sample? fighting:("fighting"i __)? waiting:Waiting? group:Sum upTo:(_ ".." _ @Sum)? where:Where? {
      return { item, sample, fighting: fighting !== null, waiting: waiting !== null, group, upTo, where };
    }

// With no group after it, "waiting" is a name like any other.
Waiting "a value"
  = "waiting"i __ &Name

Sample "a value"
  = "random"i __ @Sum _ "of"i __

Where
  = _ "where"i !Letter Lines @Test

Expression
  = "if"i !Letter _ test:Test Lines "then"i !Letter Lines yes:Expression Lines "else"i !Letter Lines no:Expression {
      return node('either', { test, yes, no });
    }
  / head:Both tail:(_ @Or Lines @Both)* { return chain('logic', head, tail); }

Both
  = head:Negation tail:(_ @And Lines @Negation)* { return chain('logic', head, tail); }

Or "an operator"
  = "or"i !Letter { return 'or'; }

And "an operator"
  = "and"i !Letter { return 'and'; }

Negation
  = Not _ operand:Negation { return node('not', { operand }); }
  / left:Sum rest:(_ @Compares Lines @Sum)? {
      if (!rest) return left;
      if (rest[0] === 'in') return node('chance', { odds: left, size: rest[1] });
      return { ...chain('comparison', left, [rest]), asDice: explodingOnRange(left, rest[1]) };
    }

// With nothing such as this after it, 1d6!>=5 may be a comparison.
RangeMayEnd
  = "k"i / "d"i [hl]i / "cs"i / "r"i [or]i / DiceGap ([<>≤≥≠] / "==" / "!=")

Not "a value"
  = "not"i !Letter

Compares "an operator"
  = "==" / "!=" / "<=" / ">=" / "<" / ">"
  / "≤" { return '<='; }
  / "≥" { return '>='; }
  / "≠" { return '!='; }
  / "in"i !Letter { return 'in'; }

Sum
  = head:Product tail:(_ @Adds Lines @Product)* { return chain('arithmetic', head, tail); }

Adds "an operator"
  = @"+" !"="
  / Minus !"=" { return '-'; }

Product
  = head:Signs tail:(_ @Multiplies Lines @Signs)* { return chain('arithmetic', head, tail); }

Multiplies "an operator"
  = Times !"=" { return '*'; }
  / Over !"=" { return '/'; }
  / "mod"i !Letter { return 'mod'; }

Over
  = [/÷]

Signs
  = Minus _ operand:Signs { return node('negate', { operand }); }
  / "+" _ @Signs
  / Postfix

Postfix
  = head:Atom tail:Suffix* { return tail.reduce((of, suffix) => ({ ...suffix, of, at: through(of, suffix) }), head); }

Suffix
  = "." member:Word { return node('member', { member }); }
  / "[" _ index:Expression _ "]" { return node('index', { index }); }

Atom
  = !WordRoll roll:Roll { return node('roll', roll); }
  / &[{[] picked:Pick { return { ...picked, at: here() }; }
  / chance:(&([0-9]+ Minus) @Chance) { return node('chance', chance); }
  / value:Number !Letter { return literal(value); }
  / Bracketed
  / callee:QueryName _ "(" _ from:Selection by:(_ "by"i !Letter _ @Expression)? _ ")" {
      return node('query', { callee, from, by });
    }
  / RerollName _ "(" _ from:Selection &{ return from.where !== null; } _ ")" { return node('reroll', { from }); }
  / !(QueryName _ "(" _ Name __ "in"i __) &(WordRollKept?) callee:Name args:(_ "(" _ @Argument|.., Comma| _ ")")? {
      return args ? node('call', { callee, args }) : { kind: 'name', ...callee, asDice: wordRolls.get(callee.at.start) };
    }

// These spellings are dice only where no file declares them as names.
WordRoll
  = &([dD] [0-9fF]) word:$(Letter+) &{ return /^d(\d+|f)(\w*?(e$|e[kdrc]|k$|m[ia])|dh\d*dl|dl?\d*dh)/i.test(word); } !(&{ return /k$/i.test(word); } DiceGap [0-9(])

WordRollKept
  = &WordRoll roll:Roll {
      const [word] = /^\w+/.exec(text());
      const at = { ...here(), end: offset() + word.length };
      if (/^((>=|≥)\d+)?$/.test(text().slice(word.length))) wordRolls.set(offset(), { ...roll, explodesFrom: undefined, at });
    }

Argument
  = Expression
  / text:Template { return node('text', { text }); }

// With no "where", this is a call of a designer's own rule.
RerollName "a value"
  = "reroll"i &(_ "(" _ Name __ "in"i __)

QueryName "a value"
  = &(QueryWord !Letter) @Name

QueryWord
  = "count"i / "any"i / "sum"i / "first"i / "random_"i? ("best"i / "worst"i) / "random"i / "highest"i / "lowest"i

Bracketed
  = "(" _ inner:Expression _ ")" { return { ...inner, at: here() }; }

Text
  = &Quote '"' letters:(Escaped / [^"\r\n])* '"' { return letters.join(''); }
  / [“”„] letters:(Escaped / [^"“”\r\n])* ["“”] { return letters.join(''); }

Template
  = &Quote '"' @(Slot / Escaped / $[^"{\\\r\n]+ / "\\")* '"'
  / [“”„] @(Slot / Escaped / $[^"“”{\\\r\n]+ / "\\")* ["“”]

Quote "text in quotes"
  = '"'

Slot
  = "{" _ @Expression _ "}"

Escaped
  = "\\" @["\\{}]

Name "a name"
  = !(Keyword !Letter) @Word

NewName "a name"
  = Keyword !Letter { error(`"${text()}" is a word of the language.\nChoose another name.`); }
  / &"d"i !WordRoll Roll { error(`"${text()}" would be read as dice.\nChoose another name.`); }
  / Word

Word "a name"
  = [\p{L}_]u Letter* { return { name: text().normalize().toLowerCase(), at: here() }; }

Keyword
  = "and"i / "or"i / "not"i / "if"i / "then"i / "else"i / "in"i / "mod"i / "where"i / "by"i / "let"i / "for"i
  / "while"i / "repeat"i / "table"i / "return"i

Letter
  = [\p{L}\p{M}0-9_]u

Comma
  = _ "," Lines

End
  = _ (NewLine / &"}" / !.)

NewLine "the end of the line"
  = [\r\n]

Lines "space"
  = [\p{White_Space}\u200b\ufeff]u*

_ "space"
  = [\t\p{Zs}\u200b\ufeff]u*

__ "space"
  = !Letter _
