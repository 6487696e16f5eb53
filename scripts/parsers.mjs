// Generates a parser beside each grammar. Both take their dice from one file, so that they spell dice alike.
import { readFileSync, writeFileSync } from 'node:fs';
import peggy from 'peggy';

const START_RULES = {
  'src/dice/notation.peggy': undefined,
  'src/language/grammar.peggy': ['File', 'Measure', 'Calculation'],
};

for (const [grammar, allowedStartRules] of Object.entries(START_RULES)) {
  const parts = [grammar, 'src/dice/terms.peggy'].map((source) => ({ source, text: readFileSync(source, 'utf8') }));
  writeFileSync(
    grammar.replace(/\.peggy$/, '.parser.js'),
    peggy.generate(parts, { output: 'source', format: 'es', allowedStartRules }),
  );
}
