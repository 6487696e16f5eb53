import { createStore, del, get, set } from 'idb-keyval';
import { PROJECT_VERSION } from './packed.js';
import type { Project } from './project.js';

/** A project as it was pinned, and the variant that is compared with it. */
export interface KeptPin {
  readonly project: Project;
  readonly variant: string | undefined;
}

const store = createStore('woundlab-pins', 'pins');

// A pin holds no work of its own, so a store that is full or blocked is left for the project's next save to report.

export async function pinOf(id: string): Promise<KeptPin | undefined> {
  try {
    const kept = await get<KeptPin & { version: number }>(id, store);
    return kept?.version === PROJECT_VERSION ? kept : undefined;
  } catch {
    return undefined;
  }
}

export async function keepPin(id: string, pin: KeptPin | undefined): Promise<void> {
  try {
    await (pin ? set(id, { ...pin, version: PROJECT_VERSION }, store) : del(id, store));
  } catch {}
}
