import { Command, CommanderError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { FLAGS, faces, outputPath, outputPaths, repeated, shardNumber, wholeNumber } from './flags.js';
import { complain, EXIT, remark } from './terminal.js';

const program = new Command('woundlab')
  .description('A Monte Carlo balance simulator for tabletop RPG combat.')
  .version(manifest.version)
  .showHelpAfterError('Add --help to see how it is used.')
  .exitOverride();

/** A command's default export takes its arguments and then its flags, and may return an exit status. */
type Loader = () => Promise<{ default: (...input: never[]) => unknown }>;

/** Each command's code is loaded only when it is run, which keeps start-up short. */
function command(usage: string, description: string, load: Loader, flags: readonly Option[] = []): Command {
  const added = program.command(usage).description(description);
  for (const flag of flags) added.addOption(flag);
  return added.action(async (...input: unknown[]) => {
    const status = await (await load()).default(...(input as never[]));
    if (typeof status === 'number') process.exitCode ||= status;
  });
}

const OUTPUT_FLAGS = [FLAGS.out, FLAGS.json, FLAGS.svg, FLAGS.open];

command(
  'workbench [scenario]',
  'write the workbench: all of Woundlab in one web page, with a scenario inside if one is given',
  () => import('./workbench.js'),
  [FLAGS.out, new Option('--open', 'open it in a browser')],
);

command('init [name]', 'write a commented starter scenario and rules file', () => import('./init.js'));

command('run <path...>', 'simulate scenarios, print a summary and write reports', () => import('./run.js'), [
  ...[FLAGS.fights, FLAGS.precision, FLAGS.seed, FLAGS.variant, FLAGS.set, FLAGS.threads, ...OUTPUT_FLAGS],
  FLAGS.exact,
  new Option('--watch', 'run again whenever a scenario, rules file or bestiary is saved or added'),
  new Option('--shard <i/n>', 'run one part of the fights, for merge to join')
    .argParser(shardNumber)
    .conflicts(['json', 'svg', 'open', 'watch']),
]);

command('replay <file>', 'narrate one fight, die by die', () => import('./replay.js'), [
  new Option('--fight <number>', 'which fight, from 0; with --find, where to start').argParser(wholeNumber),
  new Option('--find <metric>', 'the first fight with this metric or event, such as party.dead or "rounds>=10"'),
  new Option('--dice <faces>', 'use these faces in order, such as 18,2,5').argParser(faces).conflicts('find'),
  new Option('--variant <name>', 'which variant (default: the first)'),
  new Option('--at <path=value>', 'which point of the sweep (default: the first)').argParser(repeated),
  ...[FLAGS.set, FLAGS.seed],
]);

command('check <path...>', 'the CI gate: test checks, and drift from baselines', () => import('./check.js'), [
  new Option('--update', 'record each baseline again'),
  new Option('--junit <file>', 'write the verdicts as JUnit XML (may be repeated)').argParser(outputPaths),
  new Option('--markdown <file>', 'write a summary for a pull request or a job (may be repeated)').argParser(
    outputPaths,
  ),
  ...[FLAGS.seed, FLAGS.set, FLAGS.fights, FLAGS.threads, FLAGS.out],
]);

const QUESTION_FLAGS = [
  new Option('--variant <name>', 'which variant (default: the first)').argParser(repeated),
  new Option('--at <path=value>', 'which point of the sweep (default: the first)').argParser(repeated),
  ...[FLAGS.set, FLAGS.fights, FLAGS.precision, FLAGS.exact, FLAGS.seed, FLAGS.threads],
  ...[FLAGS.out, FLAGS.json, FLAGS.open],
];

command('tune <file>', 'find the setting that gives a wanted result', () => import('./tune.js'), [
  new Option('--vary <path=range>', 'what to vary, such as sides.orcs.orc=1..12').makeOptionMandatory(),
  new Option('--target <metric=value>', 'the wanted result, such as party.wins=50%').makeOptionMandatory(),
  new Option('--each', 'search at every point of the sweep'),
  ...QUESTION_FLAGS,
]);

command('weigh <file>', 'rank stats and options by what one step of each does', () => import('./weigh.js'), [
  new Option('--metric <name>', 'what to measure, such as party.dead').makeOptionMandatory(),
  ...QUESTION_FLAGS,
]);

command(
  'rules [name]',
  "list the rule sets, or show one's stats, options and assumptions",
  () => import('./rules.js'),
  [new Option('--ir [stage]', 'print its compiled program, as it is after a pass such as inline').preset('generated')],
);

command('import <file>', 'turn stat blocks, a spreadsheet or JSON into a YAML bestiary', () => import('./import.js'), [
  new Option('--out <file>', 'where the bestiary goes (default: NAME.bestiary.yaml)').argParser(outputPath),
  new Option('--rules <name>', 'the rules whose stats the columns are for').default('hit-points'),
  new Option('--sheet <name>', 'which sheet of a workbook (may be repeated)').argParser(repeated),
  new Option('--column <stat=heading>', 'what a column means, such as "hp==hit_dice(HD)" (may be repeated)').argParser(
    repeated,
  ),
]);

command(
  'odds <roll...>',
  'the exact odds of a roll or an attack, or of several: 2d6 vs 1d12',
  () => import('./odds.js'),
  [
    new Option('--scenario <file>', 'use its rules and combatants, as in "strike(fighter, orc)"'),
    new Option('--variant <name>', 'which variant (default: the first)'),
    new Option('--at <path=value>', 'which point of the sweep (default: the first)').argParser(repeated),
    ...[FLAGS.set, FLAGS.out, FLAGS.json, FLAGS.open],
  ],
);

command(
  'merge <path...>',
  'join shards (files, folders or patterns) into the results of one run',
  () => import('./merge.js'),
  [...OUTPUT_FLAGS, FLAGS.threads],
);

// A reader that has seen enough, as `head` does, is no reason to complain or to leave reports unwritten.
process.stderr.on('error', () => {});
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return;
  remark(`Cannot write to standard output: ${error.message}`);
  process.exitCode = EXIT.badInput;
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.badInput;
  else process.exitCode = complain(error);
});
