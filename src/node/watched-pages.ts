import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { html } from '../report/html.js';
import { statusScript, type WatchStatus } from '../report/watch-status.js';
import { numbered, writeOutput } from './output-folder.js';

/** The pages of one watch, and the script beside them that tells them how things stand. */
export class WatchedPages {
  private readonly script = readFileSync(new URL('./watch.js', import.meta.url), 'utf8');
  private version = 0;
  private nextVersion = 0;
  private address = '';

  /** `origin` is what is being watched. Two watches of different things each get a script of their own. */
  constructor(
    private readonly out: string,
    private readonly origin: string,
  ) {}

  /** To be called before each set of pages is made. */
  begin(): Promise<void> {
    // By the clock, so that a tab that is still open from an earlier watch follows this one.
    this.nextVersion = Math.max(Date.now(), this.version + 1);
    return this.tell({ isRunning: true, mistake: undefined });
  }

  finish(): Promise<void> {
    this.version = this.nextVersion;
    return this.tell({ isRunning: false, mistake: undefined });
  }

  fail(mistake: string): Promise<void> {
    return this.tell({ isRunning: false, mistake });
  }

  /** The page, with what keeps it current. Its policy comes before any of a user's text. */
  readonly watching = (page: string): string => {
    const tag = html`<script data-status="${this.address}" data-version="${String(this.nextVersion)}">`.text;
    const end = page.lastIndexOf('</body>');
    const head = page.slice(0, end).replace('script-src ', "script-src 'self' file: ");
    return `${head}${tag}${this.script}</script>\n${page.slice(end)}`;
  };

  private async tell(status: Omit<WatchStatus, 'version'>): Promise<void> {
    const files = [{ ending: '.js', text: statusScript({ ...status, version: this.version }) }];
    const { path } = await writeOutput(this.out, {
      names: numbered('.watch', '.watch-other', ''),
      origin: this.origin,
      files,
    });
    this.address = encodeURIComponent(basename(path));
  }
}
