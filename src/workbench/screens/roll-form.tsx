import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Askable, CellChoice } from '../engine/engine.js';
import { Asking } from './asking.js';
import { CellPickers, settled } from './cell-pickers.js';
import { useSession } from './context.js';
import { Button, LabelledPicker } from './parts.js';

const EXAMPLE_ATTACK = `Sword: let natural = d20
if natural == 20 then 4d6+4
else if natural + 7 >= 15 then 2d6+4
else 0`;

export function RollOdds({ askable }: { askable: Askable | undefined }): JSX.Element {
  const session = useSession();
  const [rolls, setRolls] = useState<readonly string[]>(['4d6kh3']);
  const [wanted, setCell] = useState<CellChoice>();
  const [isInFight, setInFight] = useState(false);
  const fight = isInFight ? askable : undefined;
  const cell = fight && settled(fight, wanted ?? { variant: session.form.value?.variant });
  const typed = rolls.filter((roll) => roll.trim() !== '');
  const add = (roll: string): void => setRolls([...typed, roll]);
  const inquiry = { kind: 'roll', rolls: typed.length > 0 ? typed : [''], isInFight: Boolean(fight), ...cell } as const;
  return (
    <>
      <ul class="rolls">
        {rolls.map((roll, place) => (
          <li>
            <textarea
              aria-label={`Roll ${place + 1}`}
              rows={Math.max(roll.split('\n').length, Math.ceil(roll.length / 40))}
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
              setInFight(true);
              add(`strike(${askable.opponents.join(', ')})`);
            }}
          >
            An attack from this fight
          </Button>
        )}
      </div>
      <Asking verb="Show the odds" inquiry={inquiry}>
        {askable && (
          <LabelledPicker
            label="Rolls may use"
            choices={[
              ['dice', 'Dice alone'],
              ['fight', 'This fight’s rules and combatants'],
            ]}
            value={fight ? 'fight' : 'dice'}
            onPick={(use) => setInFight(use === 'fight')}
          />
        )}
        {fight && <CellPickers askable={fight} choice={cell!} onChoose={setCell} />}
      </Asking>
    </>
  );
}
