import { type Odds, oddsOfEach } from '../analysis/odds.js';
import { InputError, printable, refuse } from '../base/diagnostics.js';
import { DiceError, parseDice } from '../dice/parse.js';
import { oddsText } from '../report/odds.js';
import type { Scenario } from '../scenario/scenario.js';
import { FLAGS, overridesOf } from './flags.js';
import type { OutputFlags } from './present.js';
import { print, remark, terminal } from './terminal.js';

interface OddsFlags extends OutputFlags {
  readonly scenario?: string;
  readonly variant?: string;
  readonly at?: readonly string[];
  readonly set?: readonly string[];
}

function isDice(text: string): boolean {
  try {
    return Boolean(parseDice(text));
  } catch (error) {
    if (error instanceof DiceError) return false;
    throw error;
  }
}

/** Whether an argument has dice, a call or a space in it, and no operator at either end. */
const standsAlone = (word: string): boolean =>
  /d[\d%f{(]|\w[(.][a-z]|\s/i.test(word) && !/^\s*[-+*/×<>=,]|[-+*/×<>=,:;]\s*$/.test(word);

/** A shell splits `2d6 + 1` into words, which are put together again. `vs` separates rolls, and `2d6 1d12` needs none. */
function rollsIn(words: readonly string[]): readonly string[] {
  const whole = words.join(' ');
  if (words.length > 1 && !isDice(whole) && words.every(standsAlone)) return words;
  const rolls = whole.split(/\s(?:vs\.?|v\.?|versus|against|and|or)\s|,\s/i);
  const typed = whole.split(/\svs\.?\s/i);
  if (rolls.length > typed.length && rolls.every((roll) => /d/i.test(roll) && isDice(roll))) {
    refuse('Rolls are separated by "vs".', undefined, `Write: ${rolls.join(' vs ')}`);
  }
  return typed;
}

async function scenarioOf({ scenario: path, variant, at, set }: OddsFlags): Promise<Scenario | undefined> {
  if (path === undefined) {
    if (variant ?? at ?? set) refuse('--variant, --at and --set need a scenario.', undefined, 'Add: --scenario FILE');
    return undefined;
  }
  const [{ loadScenario }, { atPoint }] = await Promise.all([
    import('../node/load.js'),
    import('../scenario/changes.js'),
  ]);
  const scenario = atPoint(loadScenario(path, overridesOf({ set })), at, variant ? { variants: [variant] } : {});
  for (const notice of scenario.notices) remark(notice);
  return scenario;
}

async function writeReport(rolls: readonly Odds[], scenario: Scenario | undefined, flags: OddsFlags): Promise<void> {
  const [{ oddsPage }, { chartBundles }, { writePage }, { openInBrowser }] = await Promise.all([
    import('../report/odds-page.js'),
    import('../node/chart-bundles.js'),
    import('../node/output-folder.js'),
    import('./browser.js'),
  ]);
  const path = await writePage(flags.out, 'odds', oddsPage(rolls, chartBundles(), scenario), { onNotice: remark });
  print(`\nReport: ${printable(path)}`);
  if (flags.open) openInBrowser(path);
}

export default async function oddsCommand(words: readonly string[], flags: OddsFlags): Promise<void> {
  const scenario = await scenarioOf(flags);
  const rolls = oddsOfEach(rollsIn(words), { scenario });
  if (flags.json) return print(JSON.stringify(rolls.length === 1 ? rolls[0] : rolls));
  print(oddsText(rolls, terminal()));
  try {
    await writeReport(rolls, scenario, flags);
  } catch (error) {
    // The answer has been given, so a page that nobody asked for does not fail the command.
    if (!(error instanceof InputError) || flags.open || flags.out !== FLAGS.out.defaultValue) throw error;
    remark(error.message);
  }
}
