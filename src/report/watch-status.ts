/** What `run --watch --open` tells its open pages, through a script beside them that they load again and again. */
export interface WatchStatus {
  /** Rises with each new set of pages. */
  readonly version: number;
  readonly isRunning: boolean;
  /** Why the files gave no figures, if they did not. */
  readonly mistake: string | undefined;
}

/** The function that the script calls. */
export const ON_STATUS = 'woundlabWatch';

export const statusScript = (status: WatchStatus): string => `${ON_STATUS}(${JSON.stringify(status)});\n`;
