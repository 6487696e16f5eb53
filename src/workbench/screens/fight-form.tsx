import type { JSX } from 'preact';
import { useSession } from './context.js';
import { RecordSheet, ValueList } from './inner-values.js';
import { Button, labelOf } from './parts.js';
import { QuestionForm, VariablesForm } from './question-form.js';
import { RulesForm } from './rules-form.js';
import { SidesForm } from './sides-form.js';
import { StatGrid } from './stat-grid.js';
import { SweepForm } from './sweep-form.js';
import { Patching, VariantsForm } from './variants-form.js';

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
          <VariantsForm form={form} />
          {form.variant !== undefined && <Patching variant={form.variant} />}
          <SidesForm form={form} />
          <StatGrid key={session.project.value.main} form={form} />
          {form.catalog.map(({ record, records }) => (
            <section key={record}>
              <h2>Catalog: {labelOf(record)}</h2>
              <RecordSheet owner="every" records={records} />
            </section>
          ))}
          <RulesForm form={form} />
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
