import type { TextChange } from '../../base/source.js';
import { sum } from '../../base/sum.js';
import type { FileContent, Project } from '../keep/project.js';

/** Edits of one thing that come within so many milliseconds of each other are undone together. */
const BURST = 1_000;
const MOST_STEPS = 300;
/** In the earlier texts that steps hold on to. */
const MOST_CHARACTERS = 20_000_000;

/** The paths whose contents differ. */
export function changedPaths(a: Project, b: Project): string[] {
  return [...new Set([...b.files.keys(), ...a.files.keys()])].filter((path) => a.files.get(path) !== b.files.get(path));
}

/** The one stretch that holds all that differs. */
export function changeBetween(before: string, after: string): TextChange {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

export const withFile = (project: Project, path: string, content: FileContent): Project => ({
  ...project,
  files: new Map(project.files).set(path, content),
});

/** A project's states, whichever form or editor made them. */
export class UndoHistory {
  private readonly past: { readonly project: Project; readonly characters: number }[] = [];
  private future: Project[] = [];
  private last: { readonly subject: string; readonly time: number } | undefined;

  constructor(public present: Project) {}

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** `subject` names what is being typed in or dragged, if anything is. */
  record(project: Project, subject?: string, time: number = Date.now()): void {
    const goesOn = subject !== undefined && this.last?.subject === subject && time - this.last.time < BURST;
    this.last = subject === undefined ? undefined : { subject, time };
    this.future = [];
    if (goesOn) this.present = project;
    else this.advance(project);
  }

  undo(): void {
    const step = this.past.pop();
    if (!step) return;
    this.future.push(this.present);
    this.present = step.project;
    this.last = undefined;
  }

  redo(): void {
    const project = this.future.pop();
    if (project) this.advance(project);
  }

  private advance(next: Project): void {
    const { present: project } = this;
    const characters = changedPaths(project, next).reduce(
      (sum, path) => sum + (project.files.get(path)?.length ?? 0),
      0,
    );
    this.past.push({ project, characters });
    let held = sum(this.past.map((step) => step.characters));
    while (this.past.length > MOST_STEPS || (held > MOST_CHARACTERS && this.past.length > 1)) {
      held -= this.past.shift()!.characters;
    }
    this.present = next;
  }
}
