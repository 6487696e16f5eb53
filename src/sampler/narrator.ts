import { refuse } from '../base/diagnostics.js';
import type { Span } from '../base/source.js';
import type { Dice } from '../dice/notation.js';
import type { Cell } from '../fight/cell.js';
import { OUTCOMES } from '../fight/recorder.js';
import { inWords } from '../language/definitions.js';
import type { Format, Note } from '../state/story.js';
import type { Line } from './told-fight.js';
import type { Watcher } from './watcher.js';

const MOST_LINES = 50_000;
const MOST_FACES_SHOWN = 40;

const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Turns a running fight's notes into a play report, and feeds it scripted dice. */
export class Narrator {
  watcher: Watcher | undefined;
  private readonly lines: Line[] = [];
  private readonly names = new Map<number, string>();
  /** Those of the next note. */
  private readonly values: number[] = [];
  private faces: number[] = [];
  private scriptedFaces = 0;
  /** A heading, and a pause beneath it, which are written only if something happens there. */
  private heading: Line | undefined;
  private pause: Line | undefined;
  /** The seat of whoever's turn it is. */
  private acting: number | undefined;

  constructor(
    private readonly cell: Cell,
    private readonly notes: readonly Note[],
    /** Those of the dice book. */
    private readonly dice: readonly Dice[],
    private readonly script: readonly number[] | undefined,
  ) {}

  face(size: number, rolled: number): number {
    if (size === 1) return rolled;
    const face = this.scripted(size) ?? rolled;
    if (this.faces.length <= MOST_FACES_SHOWN) this.faces.push(face);
    return face;
  }

  private scripted(size: number): number | undefined {
    if (!this.script) return undefined;
    const face = this.script[this.scriptedFaces++];
    if (this.scriptedFaces === this.script.length + 1) {
      this.write({ kind: 'remark', text: 'The scripted dice have run out. From here they are rolled.' });
    }
    if (face === undefined || (Number.isInteger(face) && face >= 1 && face <= size)) return face;
    const story = this.lines.slice(-3).map(({ text }) => text);
    return refuse(
      `Scripted die number ${this.scriptedFaces} is ${face}, but the die that is rolled there is a d${size}.`,
      undefined,
      `Coins and random picks take dice too. It comes after: ${story.join('; ') || 'nothing'}.`,
    );
  }

  value(value: number): void {
    this.values.push(value);
  }

  note(number: number): void {
    const values = this.values.splice(0);
    const { kind, parts, at } = this.notes[number]!;
    this.watcher?.note(this.notes[number]!, values);
    if (this.lines.length > MOST_LINES || kind === 'seated') return;
    const text = this.render(parts, values);
    const isHeading = kind === 'heading' || kind === 'encounter';
    if (isHeading) this.heading = undefined;
    if (isHeading || kind === 'turn' || kind === 'pause') {
      this.pause = undefined;
      this.acting = isHeading ? undefined : values[0];
    }
    if (kind === 'seat') this.seat(values[0]!, values[1]!, values[2]!);
    else if (kind === 'outcome') this.outcome(values[0]!, values[1]!);
    else if (kind === 'heading') this.heading = this.line(kind, text);
    else if (kind === 'pause') this.pause = this.line('turn', text);
    else this.write(this.line(kind === 'encounter' ? 'heading' : kind, text, at));
  }

  /** The report so far, with a remark on any scripted dice that were not used. */
  report(): Line[] {
    const unused = (this.script?.length ?? 0) - this.scriptedFaces;
    const remarks = [
      ...(this.lines.length > MOST_LINES
        ? [`The report stops here, after ${MOST_LINES.toLocaleString('en')} lines.`]
        : []),
      ...(unused > 0 ? [`${unused} of the scripted dice ${unused === 1 ? 'was' : 'were'} not needed.`] : []),
    ];
    return [...this.lines, ...remarks.map((text): Line => ({ kind: 'remark', text }))];
  }

  private line(kind: Line['kind'], text: string, at?: Span): Line {
    const line = { kind, text };
    this.watcher?.line(line, at);
    return line;
  }

  private write(line: Line): void {
    if (this.heading) this.lines.push(this.heading);
    if (this.pause && line.kind !== 'outcome') this.lines.push(this.pause);
    this.heading = this.pause = undefined;
    this.lines.push(line);
  }

  private seat(squad: number, start: number, end: number): void {
    const squads = this.cell.sides.flatMap((side) =>
      side.squads.map(({ combatant }) => ({ combatant, side: side.name })),
    );
    const { combatant, side } = squads[squad]!;
    const isOnBothSides = squads.filter((other) => other.combatant === combatant).length > 1;
    for (let seat = start; seat < end; seat++) {
      this.names.set(
        seat,
        `${combatant}${end - start > 1 ? ` ${seat - start + 1}` : ''}${isOnBothSides ? ` (${side})` : ''}`,
      );
    }
  }

  private outcome(outcome: number, rounds: number): void {
    const winner = this.cell.sides[outcome]?.name;
    const result = winner === undefined ? `A ${OUTCOMES[outcome]}` : `A win for ${winner}`;
    this.write(this.line('outcome', `${result}, after ${plural(rounds, 'round')}`));
  }

  private render(parts: Note['parts'], values: readonly number[]): string {
    let text = '';
    let next = 0;
    for (const part of parts) {
      if (typeof part === 'string') text += part;
      else if (part.format === 'record') text += this.recordName(part.of!, values[next++]!);
      else if (part.format !== 'faces') text += this.show(part.format, values[next++]!);
      else text += this.showFaces(text);
    }
    return text;
  }

  /** The dice behind a result, unless the result is just the one die. */
  private showFaces(before: string): string {
    const { faces } = this;
    this.faces = [];
    if (faces.length === 0 || (faces.length === 1 && before.endsWith(`→ ${faces[0]}`))) return '';
    return ` [${faces.slice(0, MOST_FACES_SHOWN).join(', ')}${faces.length > MOST_FACES_SHOWN ? ', …' : ''}]`;
  }

  private recordName(kind: string, name: number): string {
    return this.cell.ruleSet.recordNames.get(kind)?.[name] ?? 'nothing';
  }

  show(kind: Format, value: number): string {
    if (kind === 'flag') return value ? 'yes' : 'no';
    if (kind === 'choice') return inWords(this.cell.ruleSet.definitions.choices[value]!);
    if (kind === 'dice') return this.dice[value]!.text;
    if (kind === 'combatant') return this.names.get(value) ?? 'nobody';
    if (kind === 'roller') return value === this.acting || !this.names.has(value) ? '' : ` (${this.names.get(value)})`;
    if (kind === 'side') return this.cell.sides[value]!.name;
    return String(Number(value.toFixed(3)) + 0);
  }
}
