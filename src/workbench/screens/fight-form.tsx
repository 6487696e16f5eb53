import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Mistakes } from '../../base/diagnostics.js';
import { fileName } from '../../scenario/files.js';
import { Names } from '../../scenario/names.js';
import type { FormSide, ScenarioForm } from '../engine/form.js';
import type { FormSquad } from '../engine/form-reader.js';
import { dialsOf } from '../model/dials.js';
import { recipesFor, withHouseRule } from '../model/house-rules.js';
import * as edits from '../model/scenario-edits.js';
import { rangeAround } from '../model/stepping.js';
import { useSession } from './context.js';
import { RecordSheet, ValueList } from './inner-values.js';
import { Button, Card, Chips, Dialog, labelOf, NameBox, Picker, useDraft } from './parts.js';
import { NameList, QuestionForm, VariablesForm } from './question-form.js';
import { StatGrid } from './stat-grid.js';
import { ValueControl } from './value-control.js';

function useVariantEdit(): (change: (text: string) => string, next: string | undefined) => Promise<void> {
  const session = useSession();
  return async (change, next) => {
    if (await session.edit(change)) session.choose(next);
  };
}

function Variants({ form: { variant, variants } }: { form: ScenarioForm }): JSX.Element {
  const [session, editThenChoose] = [useSession(), useVariantEdit()];
  const fresh = edits.freeName('new variant', variants);
  const hint =
    variant !== undefined
      ? 'What this variant changes is tinted. Empty a box to take that back.'
      : variants.length > 0
        ? 'Changes below hold for all. Choose one to change it alone.'
        : 'A variant is this fight with something changed, compared on the same dice.';
  return (
    <section>
      <div class="spread">
        <h2>Variants</h2>
        <Button look="quiet" icon="plus" onClick={() => editThenChoose((text) => edits.addVariant(text, fresh), fresh)}>
          Variant
        </Button>
      </div>
      {variants.length > 0 && (
        <Chips
          label="Variant to edit"
          chips={[[undefined, 'All'], ...variants.map((name) => [name, name] as const)]}
          chosen={variant}
          onChoose={(name) => session.choose(name)}
        />
      )}
      <p class="hint">{hint}</p>
    </section>
  );
}

/** It stays in sight, so that nobody changes one variant while meaning to change all. */
function Patching({ variant }: { variant: string }): JSX.Element {
  const [session, editThenChoose] = [useSession(), useVariantEdit()];
  return (
    <div class="patching">
      <span>Only in</span>
      <NameBox
        name={variant}
        label="Name of the variant"
        onRename={(to) => editThenChoose((text) => edits.rename(text, 'variant', variant, to), to)}
      />
      <Button look="link" onClick={() => editThenChoose((text) => edits.discard(text, 'variant', variant), undefined)}>
        Delete
      </Button>
      <Button look="link" onClick={() => session.choose(undefined)}>
        Edit all
      </Button>
    </div>
  );
}

function Squad({ side, squad: { name, count, entrance } }: { side: FormSide; squad: FormSquad }): JSX.Element {
  const session = useSession();
  const isGiven = entrance.some(({ origin }) => origin !== 'default');
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <div class="squad removable">
        <ValueControl value={count} kind="count" label={`${name} count in ${side.name}`} />
        <span>{name}</span>
        {!isGiven && (
          <Button icon="clock" label={`When ${name} arrives in ${side.name}`} onClick={() => setIsOpen(!isOpen)} />
        )}
        {side.squads.length > 1 && (
          <Button
            icon="close"
            label={`Take ${name} off ${side.name}`}
            onClick={() => session.edit((text) => edits.dismiss(text, session.form.peek()!.variant, count.keys))}
          />
        )}
      </div>
      {(isOpen || isGiven) && (
        <div class="entrance" onFocusIn={() => setIsOpen(true)}>
          {entrance.map((value) => (
            <div title={value.setting.description}>
              <small>{value.setting.name}</small>
              <ValueControl value={value} label={`${name} ${value.setting.name} in ${side.name}`} />
            </div>
          ))}
        </div>
      )}
    </>
  );
}

const NEWCOMER = '\n';

function SideCard({ form, side }: { form: ScenarioForm; side: FormSide }): JSX.Element {
  const session = useSession();
  const { variant, everyone } = form;
  const present = new Names(side.squads.map(({ name }) => name));
  const absent = everyone.filter((name) => !present.find(name));
  const join = (chosen: string) =>
    session.edit((before) => {
      const { text, name } = chosen === NEWCOMER ? edits.addCombatant(before, form) : { text: before, name: chosen };
      return edits.enter(text, variant, ['sides', side.name, name], '1');
    });
  return (
    <div class="side">
      <NameBox
        name={side.name}
        label={`Name of the side ${side.name}`}
        onRename={(to) => session.edit((text) => edits.rename(text, 'side', side.name, to))}
      />
      {side.isSwept ? (
        <p class="hint">The sweep chooses who is on this side.</p>
      ) : (
        <>
          {side.squads.map((squad) => (
            <Squad key={squad.name} side={side} squad={squad} />
          ))}
          <Picker
            prompt="+ Add"
            label={`Add to ${side.name}`}
            choices={[...absent, [NEWCOMER, 'A new combatant']]}
            onPick={join}
          />
        </>
      )}
    </div>
  );
}

function HouseRules({ form, onClose }: { form: ScenarioForm; onClose: () => void }): JSX.Element {
  const session = useSession();
  return (
    <Dialog title="Add a house rule" onClose={onClose}>
      <p class="hint">
        It goes in a file of its own, over “{form.ruleSet.title}”, and becomes a variant that is compared with the rules
        as they are. Start from any of these, and change its text.
      </p>
      <div class="tiles">
        {recipesFor(form.ruleSet).map((recipe) => (
          <Card
            title={recipe.name}
            about={recipe.about}
            onClick={() =>
              session.guard(() => {
                const { project, path, variant } = withHouseRule(session.project.peek(), form, recipe);
                onClose();
                session.variant.value = variant;
                session.change(project);
                session.goTo({ path });
              })
            }
          />
        ))}
      </div>
    </Dialog>
  );
}

function Rules({ form }: { form: ScenarioForm }): JSX.Element {
  const session = useSession();
  const [isAdding, setIsAdding] = useState(false);
  const { rules, ruleSet, variant } = form;
  const { main, files } = session.project.value;
  const folder = main.slice(0, -fileName(main).length);
  const own = [...files.keys()]
    .filter((path) => path.startsWith(folder) && /\.rules$/i.test(path))
    .map((path) => [`./${path.slice(folder.length)}`, path] as const);
  return (
    <section>
      <div class="spread">
        <h2>Rules</h2>
        <Button look="quiet" icon="plus" onClick={() => setIsAdding(true)}>
          House rule
        </Button>
      </div>
      <div class={`spread value${variant !== undefined && rules.origin === 'own' ? ' patched' : ''}`}>
        <Picker
          label="Rule set"
          choices={[...own, ...rules.setting.choices]}
          value={rules.text}
          onPick={(name) => session.edit((text) => edits.enter(text, variant, rules.keys, name))}
        />
        <Button look="link" onClick={() => session.goTo(ruleSet.at)}>
          {ruleSet.at.bundledText ? 'Read the rules' : 'Edit the rules'}
        </Button>
      </div>
      <p class="hint">{ruleSet.about}</p>
      <ValueList values={form.options} />
      <NameList
        label="with"
        about="Parts of the library, or your own files, laid over these rules"
        list={form.layers}
        choices={[...own.filter(([name]) => name !== rules.text), ...ruleSet.otherParts]}
      />
      {isAdding && <HouseRules form={form} onClose={() => setIsAdding(false)} />}
    </section>
  );
}

function SweepRow({ path, text, label }: { path: string; text: string; label: string }): JSX.Element {
  const session = useSession();
  const [draft, setDraft] = useDraft();
  const type = (typed: string): void => {
    setDraft(typed);
    // Half-typed brackets are no mistake yet.
    const values = typed.trim() && new Mistakes().attempt(() => edits.sweepValues(typed));
    if (values !== undefined && values !== '')
      void session.edit((text) => edits.write(text, ['sweep', path], values), path);
  };
  return (
    <div>
      <div class="term">{label}</div>
      <div class="value removable">
        <input
          aria-label={`Values of ${label}`}
          spellcheck={false}
          value={draft ?? text}
          onInput={({ currentTarget }) => type(currentTarget.value)}
          onBlur={() => setDraft(undefined)}
        />
        <Button
          icon="close"
          label={`Stop sweeping ${label}`}
          onClick={() => session.edit((text) => edits.enter(text, undefined, ['sweep', path], ''))}
        />
      </div>
    </div>
  );
}

function SweepForm({ form }: { form: ScenarioForm }): JSX.Element {
  const session = useSession();
  const dials = new Map(dialsOf(form).map((dial) => [dial.path, dial]));
  const unswept = [...dials.values()].filter(({ path }) => !form.sweep.some((axis) => axis.path === path));
  const sides = new Map(form.sides.map((side) => [`sides.${side.name}`, side]));
  const matchups = [...sides].filter(([, { isSwept }]) => !isSwept).toReversed();
  // The first side is the designer's own, so it goes through the scenario's combatants and not the bestiary's.
  const own = form.combatants.flatMap(({ name, isLocal }) => (isLocal ? name : []));
  const takesMonsters = (path: string): boolean =>
    form.hasBestiary && (sides.get(path) !== form.sides[0] || own.length === 0);
  const addSide = (path: string) => {
    const taken = new Names(
      form.sides.flatMap((side) => (side === sides.get(path) ? [] : side.squads.map(({ name }) => name))),
    );
    const values = takesMonsters(path) ? 'each monster' : own.filter((name) => !taken.find(name));
    return session.edit((text) => edits.write(text, ['sweep', path], values));
  };
  const add = (path: string) => {
    if (sides.has(path)) return addSide(path);
    const { setting, text: now } = dials.get(path)!.value;
    return session.edit((text) => edits.write(text, ['sweep', path], edits.sweepValues(rangeAround(setting, now))));
  };
  return (
    <section>
      <div class="spread">
        <h2>Sweep</h2>
        <Picker
          prompt="+ Sweep"
          label="Add to the sweep"
          choices={[
            ...matchups.map(
              ([path, { name }]) =>
                [path, `${name}: each ${takesMonsters(path) ? 'monster' : 'combatant'} in turn`] as const,
            ),
            ...unswept.map(({ path, label }) => [path, label] as const),
          ]}
          onPick={add}
        />
      </div>
      <div class="values">
        {form.sweep.map(({ path, text }) => (
          <SweepRow
            key={path}
            path={path}
            text={text}
            label={dials.get(path)?.label ?? sides.get(path)?.name ?? path}
          />
        ))}
      </div>
      <p class="hint">
        Chart a range of values, such as 1..6, or a list, such as 1d4, 1d6, 1d8. A side takes a list such as orc, 4
        goblin.
      </p>
    </section>
  );
}

export function FightForm(): JSX.Element {
  const session = useSession();
  const [form, isLost] = [session.form.value, session.isFormLost.value];
  return (
    <div class="form">
      {isLost && (
        <p class="caution">
          The forms are waiting for a mistake in the text to be fixed.{' '}
          <Button look="link" onClick={() => session.show('files')}>
            Open the files
          </Button>
        </p>
      )}
      {form && (
        <div inert={isLost} class={isLost ? 'stale' : undefined}>
          <Variants form={form} />
          {form.variant !== undefined && <Patching variant={form.variant} />}
          <section>
            <h2>Sides</h2>
            <div class="sides">
              {form.sides.map((side) => (
                <SideCard form={form} side={side} />
              ))}
            </div>
          </section>
          <StatGrid key={session.project.value.main} form={form} />
          {form.catalog.map(({ record, records }) => (
            <section key={record}>
              <h2>Catalog: {labelOf(record)}</h2>
              <RecordSheet owner="every" records={records} />
            </section>
          ))}
          <Rules form={form} />
          <VariablesForm form={form} />
          <SweepForm form={form} />
          <QuestionForm form={form} />
          <section>
            <h2>The run</h2>
            <ValueList values={form.run} kind="text" />
            <ValueList values={form.fight} />
            {form.others.length > 0 && (
              <p class="hint others">
                Also set in the text:
                {form.others.map(({ key, at }) => (
                  <Button look="link" onClick={() => session.goTo(at)}>
                    {key}
                  </Button>
                ))}
              </p>
            )}
          </section>
        </div>
      )}
    </div>
  );
}
