import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { listed } from '../../report/words.js';
import { fold, Names } from '../../scenario/names.js';
import { pastedCells } from '../edits/paste.js';
import type { FormCombatant, ScenarioForm } from '../engine/form.js';
import { PASTED } from '../model/bestiaries.js';
import { pastedStats } from '../model/pasting.js';
import { addCombatant, discard, enter, rename } from '../model/scenario-edits.js';
import { useSession } from './context.js';
import { InnerValues } from './inner-values.js';
import { Button, labelOf, NameBox, useFolding } from './parts.js';
import { ValueControl } from './value-control.js';

function Heading({ form, combatant }: { form: ScenarioForm; combatant: FormCombatant }): JSX.Element {
  const session = useSession();
  const { name, like, isLocal } = combatant;
  const fights = form.sides.some(
    ({ squads, isSwept }) => isSwept || squads.some((squad) => fold(squad.name) === fold(name)),
  );
  const remark = [like && `like ${like}`, !fights && 'on no side'].filter(Boolean).join(', ');
  return (
    <th scope="col">
      {isLocal ? (
        <div class="removable">
          <NameBox
            name={name}
            label={`Name of ${name}`}
            onRename={(to) => session.edit((text) => rename(text, 'combatant', name, to))}
          />
          <Button
            icon="close"
            label={`Delete ${name}`}
            onClick={() => session.edit((text) => discard(text, 'combatant', name))}
          />
        </div>
      ) : (
        <span class="name">{name}</span>
      )}
      <small>{remark}</small>
    </th>
  );
}

/** Stat blocks side by side. Stats that everyone leaves at their defaults are folded away. */
export function StatGrid({ form }: { form: ScenarioForm }): JSX.Element {
  const session = useSession();
  const { stats, combatants, variant } = form;
  const { rows, toggle } = useFolding(
    stats,
    (row) =>
      form.ruleSet.ownStats.includes(stats[row]!.name) ||
      combatants.some((one) => one.stats[row]!.origin !== 'default'),
  );
  const [open, setOpen] = useState<{ combatant: string; stat: string }>();
  const opened = combatants
    .find(({ name }) => name === open?.combatant)
    ?.stats.find(({ setting, parts, holding }) => setting.name === open!.stat && (parts ?? holding));

  const paste = (event: ClipboardEvent, row: number, column: number): void => {
    const cells = pastedCells(event.clipboardData!.getData('text/plain'));
    if (cells.flat().length < 2) return;
    event.preventDefault();
    const target = {
      combatants: combatants.map(({ name }) => name),
      stats: rows.map(([, { name }]) => name),
      row,
      column,
    };
    const values = combatants[0]!.stats;
    const names = values.flatMap((value) => [value, ...(value.parts ?? [])]).map(({ setting }) => setting.name);
    session.upsets.value++;
    void session.edit((before) => {
      const { stats: pasted, ignored } = pastedStats(cells, names, target);
      if (ignored.length > 0) session.say(`No stat is called ${listed(ignored)}, so that was left out.`);
      return pasted.reduce((text, { combatant, stat, text: typed }) => {
        const isKnown = new Names(form.everyone).find(combatant) !== undefined;
        return enter(text, isKnown ? variant : undefined, ['combatants', combatant, stat], typed);
      }, before);
    });
  };
  const moveDown = (event: KeyboardEvent, row: number, column: number): void => {
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
    const next = event.target.closest('tbody')!.rows[row + (event.shiftKey ? -1 : 1)];
    next?.cells[column + 1]?.querySelector<HTMLElement>('input, select')?.focus();
  };

  return (
    <section>
      <div class="spread">
        <h2>Stat blocks</h2>
        <Button look="quiet" icon="plus" onClick={() => (session.importing.value = { path: PASTED, content: '' })}>
          Bestiary
        </Button>
        <Button look="quiet" icon="plus" onClick={() => session.edit((text) => addCombatant(text, form).text)}>
          Combatant
        </Button>
      </div>
      <div class="sheet">
        <table>
          <thead>
            <tr>
              <td />
              {combatants.map((combatant) => (
                <Heading form={form} combatant={combatant} />
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([place, { name, description }], row) => (
              <tr key={name}>
                <th scope="row" class="term" title={description}>
                  {labelOf(name)}
                  <small>{description}</small>
                </th>
                {combatants.map((combatant, column) => (
                  <td
                    onPaste={(event) => paste(event, row, column)}
                    onKeyDown={(event) => moveDown(event, row, column)}
                  >
                    <ValueControl
                      value={combatant.stats[place]!}
                      label={`${combatant.name} ${labelOf(name)}`}
                      isOpen={opened === combatant.stats[place]}
                      onOpen={() =>
                        setOpen(
                          opened === combatant.stats[place] ? undefined : { combatant: combatant.name, stat: name },
                        )
                      }
                    />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {opened && (
        <InnerValues
          key={opened.keys.join()}
          value={opened}
          owner={open!.combatant}
          onClose={() => setOpen(undefined)}
        />
      )}
      <p class="hint spread">
        <span>Type, drag sideways, or paste from a spreadsheet.</span>
        {toggle}
      </p>
    </section>
  );
}
