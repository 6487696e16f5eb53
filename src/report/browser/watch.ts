// Keeps a watched report current. A page on a disk cannot fetch, but it can load a script that lies beside it.
import { ON_STATUS, type WatchStatus } from '../watch-status.js';

const POLL_MILLISECONDS = 150;
/** Charts are drawn after a page loads, and may move what is above the reader. */
const SETTLING_MILLISECONDS = 2000;

const { status: address, version } = (document.currentScript as HTMLScriptElement).dataset;
const earlier: { version?: number; scroll?: number } = history.state ?? {};

const banner = document.createElement('div');
banner.id = 'watch';
banner.setAttribute('role', 'status');
banner.hidden = true;
banner.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 9; max-height: 60vh; overflow: auto;
  padding: 0.75rem 1rem; color: #fff; white-space: pre-wrap; font: 0.9rem/1.4 ui-monospace, monospace`;
document.body.append(banner);

function show(status: WatchStatus): void {
  // A page that is no longer written, as when its scenario has gone, must not reload without end.
  const isOld = status.version > Number(version);
  if (isOld && status.version !== earlier.version) {
    history.scrollRestoration = 'manual';
    history.replaceState({ version: status.version, scroll: scrollY }, '');
    earlier.version = status.version;
    location.reload();
    return;
  }
  const reason =
    status.mistake !== undefined
      ? `The files have a mistake, so these figures are out of date.\n\n${status.mistake}`
      : status.isRunning
        ? 'The files have changed. New figures are on their way.'
        : isOld && 'This page is no longer being watched, so its figures may be out of date.';
  if (banner.textContent !== (reason || '')) banner.textContent = reason || '';
  banner.hidden = !reason;
  banner.style.background = status.mistake === undefined ? '#3b4252' : '#8f1d30';
  document.querySelector('main')!.style.opacity = reason ? '0.45' : '';
}

function poll(): void {
  const script = document.createElement('script');
  script.src = `${address}?${Date.now()}`;
  script.onload = script.onerror = () => {
    script.remove();
    setTimeout(poll, POLL_MILLISECONDS);
  };
  document.head.append(script);
}

function restoreScroll(top: number): void {
  const observer = new ResizeObserver(() => scrollTo({ top, behavior: 'instant' }));
  const stop = (): void => observer.disconnect();
  observer.observe(document.body);
  setTimeout(stop, SETTLING_MILLISECONDS);
  for (const event of ['wheel', 'keydown', 'pointerdown']) addEventListener(event, stop, { once: true });
  history.scrollRestoration = 'auto';
  history.replaceState({ version: earlier.version }, '');
}

Object.assign(window, { [ON_STATUS]: show });
if (earlier.scroll !== undefined) restoreScroll(earlier.scroll);
poll();
