// A bestiary as Woundlab reads it, with a chooser for each column, before it joins the project.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../report/format.js';
import { listed } from '../../report/words.js';
import type { ColumnReading, ImportColumn, ImportPreview } from '../../scenario/import/import.js';
import { Names } from '../../scenario/names.js';
import type { Attempt } from '../engine/files.js';
import type { ImportAnswer, ImportRequest } from '../engine/importing.js';
import { type ChosenColumns, PASTED, withBestiary, withIgnored, withReading } from '../model/bestiaries.js';
import { withFile } from '../model/history.js';
import { useSession } from './context.js';
import { FileButton } from './dialogs.js';
import { Button, Dialog, LabelledPicker, labelOf, NameBox, Picker, Troubles } from './parts.js';

const MOST_MONSTERS = 50;
const MOST_COLUMNS = 200;
const IGNORED = 'ignore it';

interface ColumnProps {
  readonly column: ImportColumn;
  readonly chosen: ChosenColumns;
  /** Whether it must still be chosen. */
  readonly isOpen: boolean;
  readonly onChoose: (columns: ChosenColumns, isIgnored?: boolean) => void;
}

function ColumnChooser({ column, chosen, isOpen, onChoose }: ColumnProps): JSX.Element {
  const { heading, samples, choices, readings, question } = column;
  const stats = ['name', ...(useSession().form.value?.stats.map(({ name }) => name) ?? [])];
  const plain = stats.filter((stat) => !choices.some((choice) => choice.stat === stat));
  const offers = [...choices, ...plain.map((stat) => ({ stat, spelling: heading, meaning: stat }))];
  const keyOf = ({ stat, spelling }: ColumnReading): string => `${stat}: ${spelling}`;
  const pairs = offers.map((offer) => {
    const words = offer.meaning === offer.stat ? labelOf(offer.stat) : `${labelOf(offer.stat)}: ${offer.meaning}`;
    return [keyOf(offer), offer.spelling.startsWith(`${heading}.`) ? `${words} (${offer.spelling})` : words] as const;
  });
  const pick = (old: ColumnReading | undefined) => (key: string) => {
    const next = offers.find((offer) => keyOf(offer) === key);
    if (next || readings.length > 1) onChoose(withReading(chosen, old, next));
    else onChoose(withIgnored(chosen, column), true);
  };
  const others = pairs.filter((_, place) => !readings.some(({ stat }) => stat === offers[place]!.stat));
  return (
    <li class={isOpen ? 'open' : undefined}>
      <div class="term">
        {heading}
        <small>{samples.filter(Boolean).join(' · ')}</small>
      </div>
      <div>
        {(readings.length > 0 ? readings : [undefined]).map((reading) => (
          <div class="reading">
            <Picker
              label={`Meaning of ${heading}`}
              choices={[IGNORED, ...pairs]}
              value={isOpen ? 'Choose…' : reading ? keyOf(reading) : IGNORED}
              onPick={pick(reading)}
            />
            {reading && !isOpen && (
              <NameBox
                name={reading.spelling}
                label={`Formula for ${reading.stat}`}
                onRename={(spelling) => onChoose(withReading(chosen, reading, { ...reading, spelling }))}
              />
            )}
          </div>
        ))}
        {readings.length > 0 && choices.some(({ spelling }) => spelling.includes(`${heading}.`)) && (
          <Picker prompt="+ Also" label={`Another meaning of ${heading}`} choices={others} onPick={pick(undefined)} />
        )}
        {isOpen && <small>{question}</small>}
      </div>
    </li>
  );
}

function Monsters({ preview: { monsters, doubts, kind } }: { preview: ImportPreview }): JSX.Element {
  const own = new Names((useSession().form.value?.combatants ?? []).flatMap((one) => (one.isLocal ? one.name : [])));
  const patched = monsters.flatMap(({ name }) => own.find(name) ?? []);
  const doubted = monsters.filter(({ doubts }) => doubts.length > 0);
  const [showsDoubted, setShowsDoubted] = useState(false);
  const shown = (showsDoubted && doubted.length > 0 ? doubted : monsters).slice(0, MOST_MONSTERS);
  const stats = [...new Set(shown.flatMap(({ stats }) => Object.keys(stats)))];
  return (
    <>
      <div class="spread">
        <h3>As they are read</h3>
        {doubted.length > 0 && (
          <Button look="link" onClick={() => setShowsDoubted(!showsDoubted)}>
            {showsDoubted ? 'Show all' : `Show the ${doubted.length} with notes`}
          </Button>
        )}
      </div>
      {kind !== 'table' && doubts.slice(0, MOST_MONSTERS).map((doubt) => <p class="hint">{doubt}</p>)}
      {patched.length > 0 && (
        <p class="caution">The scenario has its own {listed(patched)}, whose stats will be laid over these.</p>
      )}
      <section class="monsters" aria-label="Monsters" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {['name', ...stats].map((stat) => (
                <th scope="col">{labelOf(stat)}</th>
              ))}
            </tr>
          </thead>
          {shown.map((monster) => (
            <tbody>
              <tr>
                <th scope="row">{monster.name}</th>
                {stats.map((stat) => (
                  <td>{monster.stats[stat]}</td>
                ))}
              </tr>
              {monster.doubts.length > 0 && (
                <tr>
                  <td colSpan={stats.length + 1}>
                    <small>{monster.doubts.join(' ')}</small>
                  </td>
                </tr>
              )}
            </tbody>
          ))}
        </table>
      </section>
      {shown.length === MOST_MONSTERS && <p class="hint">The first {MOST_MONSTERS} are shown.</p>}
    </>
  );
}

export function ImportDialog({ request }: { request: ImportRequest }): JSX.Element {
  const session = useSession();
  const [answered, setAnswered] = useState<{ request: ImportRequest; answer: Attempt<ImportAnswer> }>();
  // The choosers stay while a choice is refused, so that it can be taken back.
  const [sound, setSound] = useState<ImportPreview>();
  const [ignored, setIgnored] = useState<readonly string[]>([]);
  const { path, content } = request;
  const isEmpty = typeof content === 'string' && content.trim() === '';
  const close = (): void => {
    session.importing.value = undefined;
  };
  const restart = (next: ImportRequest): void => {
    setSound(undefined);
    setIgnored([]);
    session.importing.value = { ...next, columns: undefined };
  };
  useEffect(() => {
    if (isEmpty) return setAnswered(undefined);
    void session.preview(request).then((answer) => {
      if (session.importing.peek() !== request) return;
      setAnswered({ request, answer });
      if ('value' in answer && 'value' in answer.value.preview) setSound(answer.value.preview.value);
    });
  }, [request]);

  const { answer } = answered ?? {};
  const found = answer && 'value' in answer ? answer.value : undefined;
  const outcome = found?.preview ?? answer;
  const troubles = outcome && 'troubles' in outcome ? outcome.troubles : undefined;
  const open = (sound?.columns ?? []).filter(({ question, heading }) => question && !ignored.includes(heading));
  const [showsAll, setShowsAll] = useState(false);
  // A column stays in sight once it has been, so that ignoring it does not make it vanish.
  const seen = useRef(new Set<string>()).current;
  const all = sound?.columns ?? [];
  for (const { heading, readings, question } of all) if (readings.length > 0 || question) seen.add(heading);
  const folded = showsAll ? [] : all.filter(({ heading }) => !seen.has(heading));
  const shown = all.filter((column) => !folded.includes(column));
  // A choice that is still being read must not be lost to the next.
  const chosen = answered?.request === request ? sound?.chosen : (request.columns ?? sound?.chosen);
  const isReady = answered?.request === request && sound && !troubles && open.length === 0;
  const add = () =>
    session.guard(() => {
      session.change(withBestiary(session.project.peek(), { ...request, sheets: found!.sheets }, sound!));
      close();
      session.show('fight');
      session.say(`Added ${counted(sound!.monsters.length, 'monster')}. Put one on a side, or sweep over them all.`);
    });

  return (
    <Dialog title={path === PASTED ? 'Add a bestiary' : path} onClose={close} holdsWork={!isEmpty}>
      <div class="importing">
        {path === PASTED && (
          <>
            <p class="hint">Paste stat blocks, or a spreadsheet’s cells with their headings. Or drop its file here.</p>
            <textarea
              aria-label="Stat blocks or cells"
              placeholder="Mire Imp: AC 6 [13], HD 1-1, Att 2 × claw (1d4), THAC0 18 [+1], ML 7"
              spellcheck={false}
              value={content as string}
              onInput={({ currentTarget }) => restart({ path, content: currentTarget.value })}
            />
          </>
        )}
        {found && found.allSheets.length > 1 && (
          <LabelledPicker
            label="Sheet"
            choices={found.allSheets}
            value={found.sheets.join(', ')}
            onPick={(sheet) => restart({ ...request, sheets: [sheet] })}
          />
        )}
        {!answer && !isEmpty && <p class="hint">Reading…</p>}
        {sound && sound.columns.length > 0 && (
          <>
            <h3>What its columns mean</h3>
            <p class="hint">The file stays as it is. A heading can become a formula, such as =19 - AC.</p>
            <ul class="columns">
              {shown.slice(0, MOST_COLUMNS).map((column) => (
                <ColumnChooser
                  key={column.heading}
                  column={column}
                  chosen={chosen!}
                  isOpen={open.includes(column)}
                  onChoose={(columns, isIgnored) => {
                    setIgnored([
                      ...ignored.filter((one) => one !== column.heading),
                      ...(isIgnored ? [column.heading] : []),
                    ]);
                    session.importing.value = { ...request, sheets: found?.sheets, columns };
                  }}
                />
              ))}
            </ul>
            {folded.length > 0 && (
              <p class="hint">
                Ignored: {listed(folded.slice(0, MOST_COLUMNS).map(({ heading }) => heading))}.{' '}
                <Button look="link" onClick={() => setShowsAll(true)}>
                  Choose among these
                </Button>
              </p>
            )}
          </>
        )}
        {sound && <Monsters preview={sound} />}
        <div class="verdict">
          <div role="status">
            {troubles ? (
              <Troubles troubles={troubles.slice(0, 3)} />
            ) : (
              open.length > 0 && `First choose ${listed(open.map(({ heading }) => heading))}.`
            )}
          </div>
          {path === PASTED ? (
            <FileButton text="Open a file" onClose={close} />
          ) : (
            session.project.value.files.get(path) !== content && (
              <Button
                label="For a catalog, or to name it in the scenario yourself"
                onClick={() => {
                  session.change(withFile(session.project.peek(), path, content));
                  session.goTo({ path });
                  close();
                }}
              >
                Only add the file
              </Button>
            )
          )}
          <Button look="strong" disabled={!isReady} onClick={add}>
            {sound ? `Use ${counted(sound.monsters.length, 'monster')}` : 'Use them'}
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
