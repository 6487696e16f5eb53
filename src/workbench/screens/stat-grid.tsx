import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { counted } from '../../report/format.js';
import { listed } from '../../report/words.js';
import { pastedCells } from '../edits/paste.js';
import type { FormCombatant, ScenarioForm } from '../engine/form.js';
import { PASTED } from '../model/bestiaries.js';
import { pastedStats } from '../model/pasting.js';
import { addCombatant, discard, enter, freeName, rename } from '../model/scenario-edits.js';
import { useSession } from './context.js';
import { Button, labelOf, NameBox } from './parts.js';
import { ValueControl } from './value-control.js';

function Heading({ form, combatant }: { form: ScenarioForm; combatant: FormCombatant }): JSX.Element {
  const session = useSession();
  const { name, like, isLocal } = combatant;
  const fights = form.sides.some(({ counts }) => counts.some(({ keys }) => keys[2] === name));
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
  const [showsAll, setShowsAll] = useState(false);
  // A row must not vanish while its last value is being typed over.
  const seen = useRef(new Set<string>()).current;
  const { stats, combatants, variant } = form;
  for (const [row, { name, default: usual, formula }] of stats.entries()) {
    const isWanted = (usual === undefined && formula === undefined) || form.ruleSet.ownStats.includes(name);
    if (isWanted || combatants.some((one) => one.stats[row]!.origin !== 'default')) seen.add(name);
  }
  const rows = [...stats.entries()].filter(([, { name }]) => showsAll || seen.has(name));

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
    const names = stats.map(({ name }) => name);
    session.upsets.value++;
    void session.edit((before) => {
      const { stats: pasted, ignored } = pastedStats(cells, names, target);
      if (ignored.length > 0) session.say(`No stat is called ${listed(ignored)}, so that was left out.`);
      return pasted.reduce((text, { combatant, stat, text: typed }) => {
        const isKnown = freeName(combatant, form.everyone) !== combatant;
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
                    <ValueControl value={combatant.stats[place]!} label={`${combatant.name} ${labelOf(name)}`} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p class="hint spread">
        <span>Type, drag sideways, or paste from a spreadsheet.</span>
        {(showsAll || rows.length < stats.length) && (
          <Button look="link" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Fewer stats' : counted(stats.length - rows.length, 'more stat')}
          </Button>
        )}
      </p>
    </section>
  );
}
