// Dice as a scenario, a bestiary or a flag gives them. The terms are in terms.peggy.
// What a slash, a dash, a comma or a comparison might also mean has been ruled out by marks.ts.
{{
  function literal(value) {
    return { kind: 'number', value };
  }

  function binary(left, [operator, right]) {
    return { kind: 'binary', operator, left, right };
  }

  function call(name, args) {
    return { kind: 'call', name, args };
  }

  function negative(amount) {
    return amount.kind === 'number' ? literal(0 - amount.value) : binary(literal(0), ['-', amount]);
  }
}}

Notation
  = _ @Sum _ (!. / Trailing)

Sum
  = first:Product rest:(_ @("+" { return '+'; } / Minus { return '-'; }) _ @Product)* {
      return rest.reduce(binary, first);
    }

Product
  = first:Signed rest:(_ @(Times { return '*'; } / Divide { return '/'; }) _ @Signed)* {
      return rest.reduce(binary, first);
    }

Signed
  = "+" _ @Term
  / Minus _ amount:Term { return negative(amount); }
  / Term

Term
  = BareX
  / Chance
  / Roll
  / Pick
  / NoFaces
  / NoPick
  / NoRoll
  / MixedNumber
  / value:Number { return literal(value); }
  / Call
  / Bracketed
  / Missing

Bracketed
  = "(" _ @Sum _ Close

Call
  = name:$("min"i / "max"i / "floor"i / "ceil"i) _ "(" _ args:Sum|1.., _ "," _| _ Close {
      return call(name.toLowerCase(), args);
    }

MixedNumber
  = whole:DiceWhole " "+ top:DiceWhole Divide bottom:DiceWhole !DiceLetter &{ return top < bottom; } {
      return literal(whole + top / bottom);
    }

Close
  = ")"
  / !. { error('A bracket is never closed.\nAdd ")".'); }
  / Trailing

RangeMayEnd
  = ""

Divide
  = [/÷\u2044\u2215]

_
  = [\p{White_Space}\u200b\ufeff]u*

// What follows matches only mistakes, to name them.

BareX
  = DiceWhole? _ "d"i _ DiceWhole _ "x"i _ !. {
      const roll = input.replace(/\s*x\s*$/i, '').trim();
      error(`"${text()}" could explode, or be a multiplication left unfinished.\nTo explode, write ${roll}!.\nFor ten times as much, write ${roll}*10.`);
    }

NoFaces
  = DiceWhole? _ "d"i _ "{" [^}]* "}"? {
      error(`"${text()}" is not a die.\nList its faces straight after the d, separated by commas, as in d{1,1,2,3}.`);
    }

NoPick
  = [{[] .* {
      error(`"${text()}" is not a roll.\nBrackets like these pick dice, as in {1d8, 1d6}kh1 and [highest 3 of 4d6].`);
    }

NoRoll
  = (DiceWhole _ "d"i / "d"i [0-9]) [^ +*/(),-]* {
      error(`"${text()}" is not a roll.\nRolls look like 2d6, d%, 4dF, 4d6kh3, d6!, 2d6ro1 and 6d10cs>=7.`);
    }

Missing
  = !. { error('A number or a roll is missing here.\nWrite something like 2d6+1.'); }
  / ([^ +*/(),-]+ / .) { error(`"${text()}" is not a number or a roll.\nWrite something like 3, 1/2 or 2d6+1.`); }

Trailing
  = .+ { error(`"${text()}" is left over after the dice.\nRemove it, or join it on with + or -.`); }
