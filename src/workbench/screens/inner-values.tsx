// What opens beneath a value that has others inside it: records, the values of a numbered stat, or a deck's cards.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Names } from '../../scenario/names.js';
import type { FormHolding, FormRecord, FormValue } from '../engine/form-reader.js';
import { addRecord, removeRecord } from '../model/entering.js';
import { useSession } from './context.js';
import { Button, labelOf, NewName, Picker, useFolding } from './parts.js';
import { ValueControl } from './value-control.js';

const FEW = 4;

interface RecordsProps {
  readonly owner: string;
  readonly records: readonly FormRecord[];
  readonly onRemove?: (name: string) => unknown;
}

/** Records side by side, as combatants are. Stats that all leave at their defaults are folded away. */
export function RecordSheet({ owner, records, onRemove }: RecordsProps): JSX.Element {
  const all = records[0]!.stats.map(({ setting }) => setting);
  const { rows, toggle } = useFolding(
    all,
    (row) => all.length <= FEW || records.some(({ stats }) => stats[row]!.origin !== 'default'),
  );
  return (
    <>
      <div class="sheet">
        <table>
          <thead>
            <tr>
              <td />
              {records.map(({ name, copies }) => (
                <th scope="col">
                  <div class="removable">
                    <span class="name">{copies > 1 ? `${name} ×${copies}` : name}</span>
                    {onRemove && (
                      <Button icon="close" label={`Take ${name} from ${owner}`} onClick={() => onRemove(name)} />
                    )}
                  </div>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([row, { name: stat, description }]) => (
              <tr key={stat}>
                <th scope="row" class="term" title={description}>
                  {labelOf(stat)}
                  <small>{description}</small>
                </th>
                {records.map(({ name, stats }) => (
                  <td key={name}>
                    <ValueControl value={stats[row]!} label={`${owner} ${name} ${labelOf(stat)}`} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {toggle}
    </>
  );
}

function Holding({ holding, owner }: { holding: FormHolding; owner: string }): JSX.Element {
  const session = useSession();
  const { variant } = session.form.value!;
  const { records, offers, record, isList } = holding;
  const add = (name: string) =>
    session.edit((text) => addRecord(text, variant, holding, name, !new Names(offers).find(name)));
  return (
    <>
      {records.length > 0 && (
        <RecordSheet
          owner={owner}
          records={records}
          onRemove={(name) => session.edit((text) => removeRecord(text, variant, holding, name))}
        />
      )}
      <div class="adding">
        <NewName prompt={`${isList ? 'A new' : 'Another'} ${labelOf(record)}`} onAdd={add} />
        {offers.length > 0 && (
          <Picker prompt="+ Catalog" label={`Add to ${owner} from the catalog`} choices={offers} onPick={add} />
        )}
      </div>
    </>
  );
}

export function InnerValues({
  value,
  owner,
  onClose,
}: {
  value: FormValue;
  /** The combatant whose stat it is. An option has none. */
  owner?: string;
  onClose: () => void;
}): JSX.Element {
  const { parts, holding, setting } = value;
  const words = [...(owner === undefined ? [] : [owner]), labelOf(setting.name)];
  const title = words.join(' ');
  const isDeck = parts?.some((part) => part.setting.partOf!.isDeck);
  const panel = useRef<HTMLFieldSetElement>(null);
  useEffect(() => void panel.current!.scrollIntoView({ block: 'nearest' }), []);
  return (
    <fieldset ref={panel} class="inner" aria-label={title}>
      <div class="spread">
        <div class="term">
          {words.join(': ')}
          <small>{isDeck ? 'How many of each card the deck holds' : setting.description}</small>
        </div>
        <Button icon="close" label={`Close ${title}`} onClick={onClose} />
      </div>
      {holding && <Holding holding={holding} owner={owner ?? title} />}
      {parts && (
        <div class="parts">
          {parts.map((part) => (
            <div key={part.setting.name}>
              <small>
                {isDeck && /^-?\d/.test(part.setting.partOf!.key) && 'card '}
                {labelOf(part.setting.partOf!.key)}
              </small>
              <ValueControl value={part} label={`${title} ${part.setting.partOf!.key}`} />
            </div>
          ))}
        </div>
      )}
    </fieldset>
  );
}

/** Values down the page, each beside its name and description. */
export function ValueList({ values, kind }: { values: readonly FormValue[]; kind?: 'text' }): JSX.Element {
  const [open, setOpen] = useState<string>();
  return (
    <div class="values">
      {values.map((value) => {
        const { name, description } = value.setting;
        const isOpen = open === name && !!(value.parts ?? value.holding);
        return (
          <div key={value.keys.join()}>
            <div class="term">
              {labelOf(name)}
              <small>{description}</small>
            </div>
            <ValueControl
              value={value}
              label={labelOf(name)}
              kind={kind}
              isOpen={isOpen}
              onOpen={() => setOpen(isOpen ? undefined : name)}
            />
            {isOpen && <InnerValues value={value} onClose={() => setOpen(undefined)} />}
          </div>
        );
      })}
    </div>
  );
}
