// The dice terms that scenarios and rules files share. An error's further lines are its mend.
// The grammar that this is appended to supplies `Sum`, an amount; `Bracketed`, one in brackets; `RangeMayEnd`, what must
// follow the range of d6!>=5; and `literal(n)` and `call(name, args)`, which make amounts.

// A modifier that dice tools disagree on comes with a `doubt`: its cause, and a spelling for each meaning.
Roll "dice"
  = count:DiceCount? "d"i die:(DiceFaces / DiceGap @DiceDie) modifiers:DiceModifierAt* DiceEnd {
      const roll = { kind: 'roll', count: count ?? literal(1), ...die, explodes: false };
      for (const { field, value, from } of modifiers) {
        const pair = field === 'select' && roll.select && !roll.alsoDropped ? [roll.select, value] : [];
        const [high, low] = ['highest', 'lowest'].map((end) => pair.find((one) => one.action === 'drop' && one.end === end));
        if (high && low) Object.assign(roll, { select: high, alsoDropped: low.count });
        else if (!roll[field]) Object.assign(roll, { [field]: value }, from && { explodesFrom: from });
        else {
          const mend = field === 'select' ? 'To keep the middle dice, drop from each end, as in 3d6dh1dl1.' : 'Keep one of the two.';
          error(`"${text()}" changes its dice twice in the same way.\n${mend}`);
        }
      }
      const [isRolledAgain, isLimited] = [roll.explodes || roll.reroll, roll.least || roll.most];
      if (roll.die !== 'plain' && (isRolledAgain || isLimited)) {
        error('Only plain dice, such as d6, can explode, be rerolled, or have a min or a max.');
      }
      if (isRolledAgain && isLimited) {
        error('Dice tools disagree on whether a min or a max comes before a reroll or an explosion.\nKeep one of the two.');
      }
      const doubts = modifiers.filter(({ doubt, value }) => doubt && (value !== '!' || roll.select || roll.successAt));
      if (doubts.length === 0) return roll;
      const [cause, ...readings] = doubts[0].doubt;
      const respelled = (first) =>
        modifiers.reduce(
          (spelling, one) => spelling + (one === doubts[0] ? first : doubts.includes(one) ? one.doubt[1][1] : one.typed),
          input.slice(offset(), modifiers[0].start),
        );
      error([cause, ...readings.map(([meaning, mark]) => `${meaning}, write ${respelled(mark)}.`)].join('\n'));
    }

// Roll20's {1d8!, 1d6!}kh1, and AnyDice's [highest 3 of 4d6] and [lowest of d8 and d6].
Pick "dice"
  = "{" DiceGap args:Sum|2.., DiceGap "," DiceGap| DiceGap "}" DiceGap select:DiceSelection DiceEnd {
      const keeps = select.action === 'keep';
      if (select.count.value !== (keeps ? 1 : args.length - 1)) {
        error('Only one roll of a group can be kept.\nEnd the group with kh1 or kl1. In a rule, roll each and work out the rest.');
      }
      return call(keeps === (select.end === 'highest') ? 'max' : 'min', args);
    }
  / "[" DiceGap end:DiceSide DiceGap "of"i DiceGap first:Sum DiceGap "and"i DiceGap second:Sum DiceGap "]" {
      return call(end === 'highest' ? 'max' : 'min', [first, second]);
    }
  / "[" DiceGap end:(DiceSide / "middle"i) DiceGap count:DiceAmount DiceGap "of"i DiceGap roll:Roll DiceGap "]" {
      if (roll.select || roll.successAt || roll.explodes === '!') {
        error('These brackets pick from plain dice.\nSay what to keep after the dice instead, as in 4d6kh3.');
      }
      if (end === 'highest' || end === 'lowest') return { ...roll, select: { action: 'keep', end, count } };
      const each = (roll.count.value - count.value) / 2;
      if (!Number.isInteger(each) || each < 0) {
        error('These dice have no such middle.\nSay how many to drop from each end, as in 4d6dh1dl2.');
      }
      return { ...roll, select: { action: 'drop', end: 'highest', count: literal(each) }, alsoDropped: literal(each) };
    }

Chance "a chance"
  = odds:DiceWhole DiceHyphen "in"i DiceHyphen size:DiceWhole !DiceLetter {
      return { kind: 'chance', odds: literal(odds), size: literal(size) };
    }

Number "a number"
  = whole:(@DiceWhole DiceGap)? part:DiceFraction { return (whole ?? 0) + part; }
  / (DiceWhole? "." [0-9]+ / DiceWhole) ("e"i [+-]? [0-9]+)? { return +text().replaceAll('_', ''); }

Minus "a minus sign"
  = [-\u2010-\u2015\u2212\u02d7\ufe58\ufe63\uff0d]

Times "a times sign"
  = [*\u00d7\u2715\u2217]
  / "x"i !(!("d"i [0-9]) [a-z_]i)

// Looking past the brackets first spares every other bracket from being parsed twice at each depth.
DiceCount
  = count:Number DiceGap { return literal(count); }
  / &(DiceSkipped DiceGap "d"i (DiceFaces / DiceGap ([0-9%(] / "f"i !DiceLetter))) @DiceBracketed DiceGap

DiceSkipped
  = "(" (DiceSkipped / [^()\n])* ")"

DiceDie
  = "66" ![0-9] { return { die: 'd66', size: literal(6) }; }
  / "666" ![0-9] {
      error('d666 could be three d6 read as digits, or one die of 666 faces.\nFor the digits, write (100*d6 + d66).\nFor one such die, write d(666).');
    }
  / ("%" / "00" ![0-9]) { return { die: 'plain', size: literal(100) }; }
  / "f"i { return { die: 'fudge', size: literal(3) }; }
  / size:DiceAmount { return { die: 'plain', size }; }

DiceFaces
  = "{" DiceGap faces:DiceFace|1.., DiceGap "," DiceGap| DiceGap "}" {
      if (faces.some((face) => !Number.isInteger(face) || Math.abs(face) > 1e6)) {
        error('The faces of a die are whole numbers, up to 1,000,000.\nFor halves, double the faces and divide the roll by 2.');
      }
      if (/\d,0\d\d/.test(text())) error('A comma here could separate two faces, or belong to one.\nWrite numbers such as 1000 without it.');
      return { die: 'custom', size: literal(faces.length), faces: faces.sort((a, b) => a - b) };
    }

DiceFace
  = Minus face:Number { return 0 - face; }
  / "+"? @Number

DiceModifierAt
  = modifier:(DiceExplodesFrom / DiceLimit / DiceAddsDice / DiceGap @DiceModifier) { return { ...modifier, typed: text(), start: offset() }; }

DiceExplodesFrom
  = mark:$("!" "!"?) DiceAtLeast from:DiceAmount &RangeMayEnd {
      const rest = text().slice(mark.length);
      const cause = 'Dice tools disagree on whether an explosion adds a die to those that are kept or counted.';
      const doubt = [cause, ['To add dice to the pool', `e${rest}`], ['For one large die', `!!${rest}`]];
      return { field: 'explodes', value: mark, from, doubt: mark === '!' && doubt };
    }
  / [ex]i DiceAtLeast from:DiceAmount { return { field: 'explodes', value: 'e', from }; }

DiceAtLeast
  = ">=" / "≥"

// With a space before it, "min 1" is how books limit a whole total.
DiceLimit
  = "mi"i "n"i? value:DiceAmount { return { field: 'least', value }; }
  / "ma"i "x"i? value:DiceAmount { return { field: 'most', value }; }

// An e that stands apart may start a word, such as "else" or "electricity".
DiceAddsDice
  = ("e"i &DiceEnd / DiceGap "e"i &(DiceGap DiceModifier)) { return { field: 'explodes', value: 'e' }; }

DiceModifier
  = "!!" !("=" !"=") { return { field: 'explodes', value: '!!' }; }
  / "!" !("=" !"=") {
      const cause = 'Dice tools disagree on whether an explosion adds a die to those that are kept or counted.';
      return { field: 'explodes', value: '!', doubt: [cause, ['To add dice to the pool', 'e'], ['For one large die', '!!']] };
    }
  / value:DiceSelection { return { field: 'select', value }; }
  / "r"i mode:[or]i DiceGap upTo:(("<=" / "≤") DiceGap @DiceAmount / "="? "1" ![0-9] { return literal(1); }) {
      return { field: 'reroll', value: { upTo, once: mode.toLowerCase() === 'o' } };
    }
  / "r"i mode:$[or]i? DiceGap sign:DiceSign DiceGap face:DiceWhole {
      const highest = /[>≥]/.test(sign) ? [] : sign === '<' ? [face - 1, face] : [face];
      const modes = [['once', 'ro'], ['every time', 'rr']].filter(([, mark]) => mark.endsWith(mode.toLowerCase()));
      const readings = highest.filter((upTo) => upTo > 0).flatMap((upTo) => modes.map(([often, mark]) =>
        upTo === 1 ? [`To reroll 1s ${often}`, `${mark}1`] : [`To reroll ${upTo} or less ${often}`, `${mark}<=${upTo}`]));
      if (readings.length === 0) error('Only the lowest faces can be rerolled.\nName the highest of them, as in 2d6ro<=2.');
      const cause = `Dice tools disagree on ${mode ? 'which faces this rerolls' : 'whether "r" rerolls once or every time'}.`;
      return { field: 'reroll', value: true, doubt: [cause, ...readings] };
    }
  / "cs"i DiceGap DiceAtLeast DiceGap value:DiceAmount { return { field: 'successAt', value }; }
  / "cs"i DiceGap sign:DiceSign DiceGap face:DiceWhole {
      if (/[<≤]/.test(sign)) error('Only the highest faces can be counted.\nName the lowest of them, as in 6d10cs>=7.');
      const readings = (sign === '>' ? [face + 1, face] : [face]).map((low) => [`To count dice of ${low} or more`, `cs>=${low}`]);
      return { field: 'successAt', value: true, doubt: ['Dice tools disagree on which faces this counts.', ...readings] };
    }

DiceSign
  = $([<>≤≥]? "="?)

DiceSelection
  = action:DiceAction DiceGap end:DiceSide count:(DiceGap @DiceAmount / !DiceLetter { return literal(1); }) {
      return { action, end, count };
    }
  / action:DiceAction DiceGap count:DiceAmount {
      return { action, end: action === 'keep' ? 'highest' : 'lowest', count };
    }
  / "k"i !DiceLetter { return { action: 'keep', end: 'highest', count: literal(1) }; }

DiceAction
  = ("keep"i / "k"i) { return 'keep'; }
  / ("drop"i / "d"i) { return 'drop'; }

DiceSide
  = ("highest"i / "high"i / "best"i / "h"i) { return 'highest'; }
  / ("lowest"i / "low"i / "worst"i / "l"i) { return 'lowest'; }

DiceAmount
  = amount:DiceWhole { return literal(amount); }
  / DiceBracketed

DiceBracketed
  = Bracketed
  / "(" { error('These brackets do not hold an amount that can be read.\nWrite dice such as (1 + 2)d6 or 1d(4 + 2).'); }

DiceWhole
  = [0-9]+ ("_" [0-9]+)* { return +text().replaceAll('_', ''); }

DiceFraction
  = [¼-¾⅐-⅞] {
      const [top, bottom] = text().normalize('NFKD').split('\u2044');
      return top / bottom;
    }

// A roll may run straight into the x of 2d6x10, but into no other word.
DiceEnd
  = !DiceLetter
  / &("x"i DiceGap ([0-9(] / "d"i [0-9]))

DiceLetter
  = [\p{L}\p{M}0-9_]u

DiceHyphen
  = DiceGap (Minus DiceGap)?

DiceGap
  = [ \t\u00a0\u2000-\u200b\u202f\u205f\u3000]*
