import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { fileName } from '../../scenario/files.js';
import type { ScenarioForm } from '../engine/form.js';
import { recipesFor, withHouseRule } from '../model/house-rules.js';
import * as edits from '../model/scenario-edits.js';
import { useSession } from './context.js';
import { ValueList } from './inner-values.js';
import { Button, Card, Dialog, Picker } from './parts.js';
import { NameList } from './question-form.js';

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

export function RulesForm({ form }: { form: ScenarioForm }): JSX.Element {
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
        about="Parts of the library, or your own files, added to these rules"
        list={form.layers}
        choices={[...own.filter(([name]) => name !== rules.text), ...ruleSet.otherParts]}
      />
      {isAdding && <HouseRules form={form} onClose={() => setIsAdding(false)} />}
    </section>
  );
}
