// Scenarios whose figures are drawn at random, with plenty of ties, plateaus, turns and measures without a value.
import fc from 'fast-check';
import { loadScenario } from '../../dist/index.js';
import { folder } from '../cli/folder.js';

export const RULES = `rules "Lottery"
stat hero = false
stat risk = 0
stat curse = 0
stat threat = 0
track luck = 20
report luck

on turn(self) {
  if self.hero { self.luck -= 1d4 } else if round > 2 or 1d20 <= 14 - self.threat { flee(self) }
}

on aftermath(self) {
  if self.hero and 1d20 <= self.risk + self.curse { kill(self) }
}
`;

export const TERMINAL = { width: 10_000, color: false };

/** In twentieths. */
export const risk = fc.oneof(fc.constantFrom(0, 10, 20), fc.integer({ min: 0, max: 20 }));

export const lotteryText = ({ isExact }, hero, more = '') => `rules: ./lottery.rules
${isExact ? 'exact: true' : 'fights: 1000'}
combatants:
  hero: { hero: true, ${hero} }
  rat: {}
sides: { party: { hero: 1 }, rats: { rat: 1 } }
measures: { fatal length: rounds when party.any_dead }
${more}`;

export function loaded(text, rules = RULES) {
  return loadScenario(folder({ 'a.yaml': text, 'lottery.rules': rules }).path('a.yaml'));
}

/** The rows of a terminal's table, as their cells. */
export const rowsOf = (lines) => lines.map((line) => line.trim().split(/ {2,}/));

/** The sentences with which a page opens. */
export const openingOf = (page) =>
  Array.from(page.matchAll(/<p class="(?:headline|answer)[^"]*">(.*?)<\/p>/g), ([, text]) => text).join(' ');
