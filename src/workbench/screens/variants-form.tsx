import type { JSX } from 'preact';
import type { ScenarioForm } from '../engine/form.js';
import * as edits from '../model/scenario-edits.js';
import { useSession } from './context.js';
import { Button, Chips, NameBox } from './parts.js';

function useVariantEdit(): (change: (text: string) => string, next: string | undefined) => Promise<void> {
  const session = useSession();
  return async (change, next) => {
    if (await session.edit(change)) session.choose(next);
  };
}

export function VariantsForm({ form: { variant, variants } }: { form: ScenarioForm }): JSX.Element {
  const [session, editThenChoose] = [useSession(), useVariantEdit()];
  const fresh = edits.freeName('new variant', variants);
  const hint =
    variant !== undefined
      ? 'What this variant changes is highlighted. Empty a box to undo that.'
      : variants.length > 0
        ? 'Changes below apply to all. Choose one to change it alone.'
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
export function Patching({ variant }: { variant: string }): JSX.Element {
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
