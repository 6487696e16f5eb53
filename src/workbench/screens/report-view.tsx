import morphdomModule from 'morphdom';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { LivePage } from '../../report/browser/live.js';
import type { FightChoice } from '../engine/engine.js';
import { DrawingQueue, loadMoreOfVega } from './drawing.js';

// Its types are those of its CommonJS build.
const morphdom = morphdomModule as unknown as typeof morphdomModule.default;

/** Carries the reader's choices over to the new markup, and gives whether the old element is to be changed. */
function keepChoices(old: HTMLElement, fresh: HTMLElement): boolean {
  if (old.matches('.plot') && fresh.matches('.plot')) return false;
  if (old instanceof HTMLDetailsElement) fresh.toggleAttribute('open', old.open);
  if (old instanceof HTMLSelectElement) {
    const options = [...(fresh as HTMLSelectElement).options];
    const same = options.find(({ text }) => text === old.selectedOptions[0]?.text);
    if (same) for (const option of options) option.toggleAttribute('selected', option === same);
  }
  return !old.isEqualNode(fresh);
}

function parsed(html: string, isWatchable: boolean): HTMLElement {
  const fresh = document.createElement('div');
  fresh.className = 'scripted';
  fresh.innerHTML = html;
  // The workbench has landmarks of its own.
  for (const landmark of fresh.querySelectorAll('header, main')) landmark.role = 'none';
  for (const figure of isWatchable ? fresh.querySelectorAll<HTMLElement>('[data-figure]') : []) {
    const tabIndex = figure.closest('#answer') ? 0 : -1;
    Object.assign(figure, { role: 'button', tabIndex, title: 'Watch a fight in which this happened' });
  }
  return fresh;
}

interface ReportProps {
  /** A report's body, in which all of the user's text has been escaped. */
  readonly html: string;
  /** It differs for figures of other files, as against the same ones grown sharper. */
  readonly edition?: unknown;
  /** Whether `html` stops after the answer. The old sections then stay beneath it, marked as out of date. */
  readonly isPartial?: boolean;
  readonly onWatch?: (choice: FightChoice) => void;
}

/** A report's own markup. A new one is patched into the old, so the scroll, the choices and the charts stay put. */
export function ReportView({ html, edition = html, isPartial = false, onWatch }: ReportProps): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const parts = useRef<{ page: LivePage; queue: DrawingQueue; edition?: unknown }>(null);

  useLayoutEffect(() => {
    const root = holder.current!;
    if (!parts.current) {
      const queue = new DrawingQueue(() => root.classList.remove('behind'));
      parts.current = { queue, page: new LivePage(root, (draw) => queue.add(draw)) };
    }
    const fresh = parsed(html, onWatch !== undefined);
    const patch = (old: Element, next: Element) => morphdom(old, next, { onBeforeElUpdated: keepChoices });
    if (!root.firstElementChild) root.append(fresh);
    else if (!isPartial) patch(root.firstElementChild, fresh);
    else for (const part of ['header', '#answer']) patch(root.querySelector(part)!, fresh.querySelector(part)!);
    root.classList.toggle('partial', isPartial);
    parts.current.page.refresh();
    if (parts.current.edition !== edition && !parts.current.queue.isEmpty) root.classList.add('behind');
    parts.current.edition = edition;
  }, [html]);

  useLayoutEffect(() => {
    const root = holder.current!;
    // A chart's own controls draw at once.
    for (const type of ['change', 'click']) {
      root.addEventListener(
        type,
        ({ target }) => {
          while ((target as Element).closest('select, button') && loadMoreOfVega());
        },
        true,
      );
    }
    return () => {
      root.replaceChildren();
      parts.current!.page.refresh();
    };
  }, []);

  useLayoutEffect(() => {
    const root = holder.current!;
    const follow = (event: Event): void => {
      const target = (event.target as Element).closest<HTMLElement>('a[href^="#"], [data-figure][role]');
      if (!target) return;
      event.preventDefault();
      if (target instanceof HTMLAnchorElement) root.querySelector(target.hash)?.scrollIntoView();
      else {
        const [find, variant, ...at] = JSON.parse(target.dataset.figure!);
        onWatch!({ find, variant, at });
      }
    };
    root.onclick = follow;
    root.onkeydown = (event) => void ((event.key === 'Enter' || event.key === ' ') && follow(event));
  });

  return <div class="report" ref={holder} />;
}
