import { buffer } from 'node:stream/consumers';
import { printable, refuse } from '../base/diagnostics.js';
import { diskFiles } from '../node/disk.js';
import { loadRules } from '../node/load.js';
import { checkWritable, replacing, writeFiles } from '../node/named-files.js';
import { quoted } from '../scenario/bestiary/questions.js';
import { fileName } from '../scenario/files.js';
import { previewImport } from '../scenario/import/import.js';
import { fold } from '../scenario/names.js';
import { sourceOf } from '../scenario/source-of.js';
import { print, remark } from './terminal.js';

interface ImportFlags {
  readonly out?: string;
  readonly rules: string;
  readonly sheet?: readonly string[];
  readonly column?: readonly string[];
}

/** The rest are in the bestiary, each beside its monster. */
const MOST_SHOWN = 40;

function columnOf(text: string): [string, string] {
  const [, stat, spelling] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  return stat
    ? [stat.trim(), spelling!]
    : refuse(`--column needs a stat and a heading, not "${text}".`, undefined, 'Write: --column attacks=Atk');
}

function columnsOf(texts: readonly string[]): Record<string, string> {
  const pairs = texts.map(columnOf);
  const repeat = pairs.find(([stat], at) => pairs.findIndex(([other]) => fold(other) === fold(stat)) < at);
  return repeat ? refuse(`--column gives ${repeat[0]} twice.`, undefined, 'Keep one.') : Object.fromEntries(pairs);
}

export default async function importCommand(path: string, { out, rules, sheet, column }: ImportFlags): Promise<void> {
  const source = path === '-' ? sourceOf('pasted', await buffer(process.stdin)) : diskFiles().read(path);
  const columns = column && columnsOf(column);
  const { monsters, doubts, yaml } = previewImport(source, { rules: loadRules(rules), sheets: sheet, columns });
  const target = out ?? `${fileName(source.path).replace(/(?<=.)\.[^.]*$/, '')}.bestiary.yaml`;
  // A scenario goes by the ending, and would not read this as YAML.
  if (/\.(csv|tsv|tab|txt|json|xls[xm]?)$/i.test(target))
    refuse(
      `The bestiary is YAML, so it cannot be called ${target}.`,
      undefined,
      'Give --out a name that ends in .yaml.',
    );
  // An earlier import may have been read over and corrected since.
  const file = { path: target, judge: replacing(/(?!)/), mend: 'Give another name with --out.' };
  await checkWritable([file], [source]);
  await writeFiles([{ ...file, text: yaml }]);

  const own = monsters.flatMap(({ name, line, doubts }) => doubts.map((doubt) => `${name} (line ${line}): ${doubt}`));
  const more = own.length > MOST_SHOWN ? [`${own.length - MOST_SHOWN} more are comments in ${target}.`] : [];
  const listed = [...doubts, ...own.slice(0, MOST_SHOWN), ...more].map((line) => `  ${line}`);
  const lines = [
    `Wrote ${monsters.length} ${monsters.length === 1 ? 'monster' : 'monsters'} to ${target}.`,
    ...(listed.length > 0 ? ['', 'Not understood, left out or assumed:', ...listed] : []),
    ...['', `Review it, and add this to a scenario: bestiary: ${quoted(target)}`],
  ];
  (target === '/dev/stdout' ? remark : print)(lines.map(printable).join('\n'));
}
