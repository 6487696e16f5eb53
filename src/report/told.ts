import type { Line, ToldFight } from '../sampler/told-fight.js';
import { paint, type Style, type Terminal } from './terminal.js';

const LINE_LOOKS: Readonly<Record<Line['kind'], readonly [lead: string, style?: Style]>> = {
  heading: ['\n', 'bold'],
  turn: ['  ', 'cyan'],
  roll: ['    ', 'dim'],
  say: ['    '],
  change: ['    ', 'dim'],
  event: ['    ', 'yellow'],
  outcome: ['', 'bold'],
  remark: ['', 'dim'],
};

/** What `replay` prints. */
export function toldText({ lines }: Pick<ToldFight, 'lines'>, terminal: Pick<Terminal, 'color'>): string {
  const told = lines.map(({ kind, text }, at) => {
    const [lead, style] = LINE_LOOKS[kind];
    const gap = kind === 'outcome' && lines[at - 1]?.kind !== 'outcome' ? '\n' : '';
    return gap + lead + paint(text, style, terminal);
  });
  return `${told.join('\n').replace(/^\n/, '')}\n`;
}
