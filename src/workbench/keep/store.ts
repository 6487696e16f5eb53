import { createStore, del, entries, get, update } from 'idb-keyval';
import type { Project } from './project.js';

/** Which save made a record. A writer is one opening of a project in one tab, and counts its saves. */
export interface Revision {
  readonly writer: string;
  readonly serial: number;
}

export interface StoredProject extends Project {
  readonly version: number;
  readonly revision: Revision;
  readonly savedAt: number;
}

export interface ProjectStore {
  get(id: string): Promise<StoredProject | undefined>;
  /** Reads and writes in one transaction, which no other tab can come between. */
  update(id: string, change: (old: StoredProject | undefined) => StoredProject): Promise<void>;
  delete(id: string): Promise<void>;
  entries(): Promise<[string, StoredProject][]>;
}

export function browserStore(): ProjectStore {
  const store = createStore('woundlab', 'projects');
  return {
    get: async (id) => get(id, store),
    update: async (id, change) => update(id, change, store),
    delete: async (id) => del(id, store),
    entries: async () => entries(store),
  };
}
