import type { Line, SampleFight } from '../../sampler/told-fight.js';
import { replayCommand } from '../../scenario/commands.js';
import { chooser, commandLine, note } from '../elements.js';
import { fixed } from '../format.js';
import { type Html, html } from '../html.js';
import type { Section } from '../shell.js';
import { placeOf, type Study } from '../study.js';
import { trialOf } from '../words.js';

const REASONS = { typical: 'A typical', longest: 'The longest', deadliest: 'The deadliest' } as const;

/** A page's share of lines, which its fights divide between them. */
const MOST_LINES = 2_400;
const FEWEST_LINES = 60;

/** A long fight keeps its opening and its end. */
function shortened(lines: readonly Line[], most: number): readonly Line[] {
  if (lines.length <= most) return lines;
  const half = Math.floor(most / 2);
  const gap: Line = {
    kind: 'heading',
    text: `… ${fixed(lines.length - 2 * half)} lines more, which the command shows …`,
  };
  return [...lines.slice(0, half), gap, ...lines.slice(-half)];
}

function told(lines: readonly Line[]): Html {
  return html`<div class="card told" tabindex="0">${lines.map(({ kind, text }) => html`<p class="${kind}">${text}</p>`)}</div>`;
}

export function samplesSection(study: Study, samples: readonly SampleFight[], path: string): Section | undefined {
  if (samples.length === 0) return undefined;
  const { scenario } = study;
  const atPath = { ...scenario, sources: [{ ...scenario.sources[0]!, path }] };
  const panels = samples.map(({ reason, cell, fight, variant, lines }) => {
    const place = placeOf(study, cell);
    return {
      name: `${REASONS[reason]} ${trialOf(scenario.cells[cell]!)}${scenario.variants.length > 1 ? `: ${variant}` : ''}`,
      content: [
        place && note(`At ${place}.`),
        told(shortened(lines, Math.max(FEWEST_LINES, MOST_LINES / samples.length))),
        note('To replay it, die by die:'),
        commandLine(replayCommand(atPath, cell, fight)),
      ],
    };
  });
  return { id: 'fights', title: 'Sample fights', content: chooser('Fight', panels) };
}
