/**
 * Reads and runs the cases of `corpus/`. Each is a rules file that starts from `parts/prelude.rules`, with comments
 * that say what must come of it:
 *
 *     #--- title        opens a case
 *     #> text           the next line of its replay
 *     #! 7: cause | mend   a mistake at column 7 of this line, found before the fight or in it
 *     #dice 3, 1        its scripted dice
 *     #: key: value     a key of its scenario, which is otherwise one round of a hero against a goblin
 *     #whole            its replay's headings, turns and outcome are listed too
 */
import { readdirSync, readFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import { type Diagnostic, InputError, positionOf } from '../../src/base/diagnostics.js';
import { tellFight } from '../../src/sampler/tell.js';
import { loadScenario } from '../../src/scenario/load.js';
import { filesOf } from '../support/load.js';

const FOLDER = 'test/language/corpus';

const SCENARIO = {
  rules: './case.rules',
  initiative: 'listed',
  max_rounds: 1,
  combatants: { hero: {}, goblin: {} },
  sides: { party: { hero: 1 }, foes: { goblin: 1 } },
};

const textsIn = (folder: string) =>
  readdirSync(folder)
    .filter((name) => name.endsWith('.rules'))
    .map((name) => [name, readFileSync(`${folder}/${name}`, 'utf8')]);

const PARTS = Object.fromEntries(textsIn(`${FOLDER}/parts`));

function caseOf(file: string, text: string) {
  const [title, ...lines] = text.trimEnd().split('\n');
  const marked = (mark: string, within = text) =>
    [...within.matchAll(new RegExp(`#${mark} (.*?)(?= +#[>!] |$)`, 'gm'))].map(([, found]) => found);
  return {
    file,
    title,
    rules: ['use "./prelude.rules"', ...lines.map((line) => line.replace(/ *#[>!]( .*|$)/, ''))].join('\n'),
    scenario: stringify({ ...SCENARIO, ...parse(marked(':').join('\n')) }),
    dice: marked('dice')[0]?.split(',').map(Number),
    isWhole: text.includes('#whole'),
    expected: {
      told: marked('>'),
      mistakes: lines.flatMap((line, place) =>
        marked('!', line).map((mistake) => `case.rules:${place + 2}:${mistake}`),
      ),
    },
  };
}

export const CASES = textsIn(FOLDER).flatMap(([file, text]) =>
  text
    .split(/^#--- /m)
    .slice(1)
    .map((one) => caseOf(file, one)),
);

function describe({ at, cause, mend }: Diagnostic): string {
  const place = at ? `${at.source.path}:${positionOf(at).line}:${positionOf(at).column}: ` : '';
  return `${place}${cause}${mend ? ` | ${mend}` : ''}`;
}

export function outcomeOf({ rules, scenario, dice, isWhole }: ReturnType<typeof caseOf>) {
  try {
    const files = filesOf({ ...PARTS, 'case.yaml': scenario, 'case.rules': rules });
    const { lines, fault } = tellFight(loadScenario('case.yaml', files, {}).cells[0], 'corpus', { fight: 0, dice });
    const shown = lines.filter(({ kind }) => isWhole || !['heading', 'turn', 'outcome'].includes(kind));
    return { told: shown.map(({ text }) => text), mistakes: fault?.diagnostics.map(describe) ?? [] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { told: [], mistakes: error.diagnostics.map(describe) };
  }
}
