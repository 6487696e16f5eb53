import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Askable, CellChoice } from '../engine/engine.js';
import { keepRolls, keptRolls } from '../keep/rolls.js';
import { useAsking, useSubject } from './asking.js';
import { CellPickers, settled } from './cell-pickers.js';
import { useSession } from './context.js';
import { Button, LabelledPicker } from './parts.js';

const EXAMPLE_ATTACK = `Sword: let natural = d20
if natural == 20 then 4d6+4
else if natural + 7 >= 15 then 2d6+4
else 0`;

/** The wait after the last keystroke, so that a roll is not called a mistake while it is being typed. */
const PAUSE_MILLISECONDS = 350;

export function RollOdds({ askable }: { askable: Askable | undefined }): JSX.Element {
  const [session, ask] = [useSession(), useAsking()];
  const { texts: rolls, isInFight } = keptRolls.value;
  const setRolls = (texts: readonly string[]): void => keepRolls({ texts });
  const [wanted, setCell] = useState<CellChoice>();
  const fight = isInFight ? askable : undefined;
  const cell = fight && settled(fight, wanted ?? { variant: session.form.value?.variant });
  const typed = rolls.filter((roll) => roll.trim() !== '');
  const add = (roll: string): void => setRolls([...typed, roll]);
  const inquiry = { kind: 'roll', rolls: typed, isInFight: Boolean(fight), ...cell } as const;
  const [subject, { files }] = [useSubject(inquiry), session.project.value];
  const awaitsFight = isInFight && !askable && session.live.stage.value === 'running';
  const isDue = session.viewTab.value === 'ask' && !awaitsFight;
  useLayoutEffect(() => {
    if (!isDue) return;
    if (typed.length === 0) return session.question.clear();
    const timer = setTimeout(() => ask(inquiry), PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [subject, fight && files, session.id.value, isDue]);
  return (
    <>
      <ul class="rolls">
        {rolls.map((roll, place) => (
          <li>
            <textarea
              aria-label={`Roll ${place + 1}`}
              rows={Math.max(roll.split('\n').length, Math.ceil(roll.length / 40))}
              placeholder="2d6 + 3"
              spellcheck={false}
              autocapitalize="off"
              value={roll}
              onInput={({ currentTarget }) => setRolls(rolls.with(place, currentTarget.value))}
            />
            {rolls.length > 1 && (
              <Button
                icon="close"
                label={`Delete roll ${place + 1}`}
                onClick={() => setRolls(rolls.toSpliced(place, 1))}
              />
            )}
          </li>
        ))}
      </ul>
      <div class="fields">
        <Button icon="plus" onClick={() => setRolls([...rolls, ''])}>
          Another roll
        </Button>
        <Button icon="plus" onClick={() => add(EXAMPLE_ATTACK)}>
          An example attack
        </Button>
        {askable && (
          <Button
            icon="plus"
            onClick={() => {
              keepRolls({ isInFight: true });
              add(`strike(${askable.opponents.join(', ')})`);
            }}
          >
            An attack from this fight
          </Button>
        )}
      </div>
      <div class="fields">
        {askable && (
          <LabelledPicker
            label="Rolls may use"
            choices={[
              ['dice', 'Dice alone'],
              ['fight', 'This fight’s rules and combatants'],
            ]}
            value={fight ? 'fight' : 'dice'}
            onPick={(use) => keepRolls({ isInFight: use === 'fight' })}
          />
        )}
        {fight && <CellPickers askable={fight} choice={cell!} onChoose={setCell} />}
      </div>
    </>
  );
}
