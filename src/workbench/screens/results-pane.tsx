import type { JSX } from 'preact';
import { counted } from '../../report/format.js';
import { freeName } from '../model/scenario-edits.js';
import { useSession } from './context.js';
import { Busy, Button } from './parts.js';
import { ReportView } from './report-view.js';

/** Whether the figures are those of the files, and how far along. */
export function RunStatus(): JSX.Element {
  const session = useSession();
  const { stage, progress, isStale, failure, figures } = session.live;
  if (stage.value === 'running') return <Busy progress={progress.value} onStop={() => session.live.stop()} />;
  if (stage.value === 'done') return <span class="status">Up to date</span>;
  const lead = isStale.value && figures.value ? 'Out of date: ' : '';
  return (
    <span class="status amiss">
      {stage.value === 'troubled' ? `${lead}${counted(failure.value.troubles!.length, 'mistake')}` : `${lead}stopped`}
      {stage.value === 'stopped' && (
        <Button look="link" onClick={() => session.run()}>
          Run
        </Button>
      )}
    </span>
  );
}

function PinBar(): JSX.Element {
  const session = useSession();
  const { live, pin, isPastPin, form } = session;
  const { variant, variants = [] } = form.value ?? {};
  const compared = variants.length > 0 ? `“${variant ?? variants[0]}”` : 'the fight';
  const isSound = live.stage.value !== 'troubled' && live.figures.value !== undefined;
  if (!pin.value) {
    return (
      <div class="pinning">
        <span class="hint">Click a figure to watch it happen.</span>
        <Button
          icon="pin"
          label="See each later change as a difference from these figures"
          disabled={!isSound}
          onClick={() => session.setPin(session.project.peek())}
        >
          Pin to compare
        </Button>
      </div>
    );
  }
  const name = freeName(live.figures.value?.change ?? 'kept change', variants);
  return (
    <div class="pinning pinned">
      <span>
        {isPastPin.value
          ? `Comparing ${compared} with the pin, on the same dice.`
          : `Pinned. Change anything to see what it does to ${compared}.`}
      </span>
      <Button icon="pin" onClick={() => session.setPin(undefined)}>
        Unpin
      </Button>
      {isPastPin.value && (
        <Button look="strong" disabled={!isSound} onClick={() => session.guard(() => session.keepAsVariant(name))}>
          Keep as a variant
        </Button>
      )}
    </div>
  );
}

export function ResultsPane(): JSX.Element {
  const session = useSession();
  const { figures, isStale, stage, ticket } = session.live;
  return (
    <>
      <PinBar />
      <div
        class={`scroller figures${isStale.value ? ' stale' : ''}${figures.value?.isPaired ? ' paired' : ''}`}
        data-stage={stage.value}
        aria-busy={isStale.value}
      >
        {figures.value ? (
          <ReportView
            html={figures.value.html}
            isPartial={!figures.value.isWhole}
            edition={ticket}
            onWatch={(choice) => session.watch(choice)}
          />
        ) : (
          <p class="empty">{stage.value === 'running' ? 'Rolling the dice…' : 'There are no figures yet.'}</p>
        )}
        {figures.value?.notices.map((notice) => (
          <p class="hint">{notice}</p>
        ))}
      </div>
    </>
  );
}
