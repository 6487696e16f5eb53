import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { refuse } from '../../base/diagnostics.js';
import { fileName } from '../../scenario/files.js';
import { isScenario } from '../keep/bring.js';
import { isSafePath } from '../keep/project.js';
import { isNamedIn, mayBeBestiary, requestFor } from '../model/bestiaries.js';
import { withFile } from '../model/history.js';
import { freeName } from '../model/scenario-edits.js';
import { CodeEditor } from './code-editor.js';
import { useSession } from './context.js';
import { CsvSheet, sheetOf } from './csv-sheet.js';
import { Button, Chips, NameBox, Picker } from './parts.js';

const BLANKS: Readonly<Record<string, string>> = {
  rules: 'rules "My rules"\nextends hit-points\n',
  csv: 'Name,HP,AC,Damage\norc,1d8,13,1d8\n',
  yaml: 'rules: hit-points\ncombatants:\n  fighter: { hp: 12 }\nsides:\n  us: { fighter: 1 }\n  them: { fighter: 1 }\n',
};

export function FilesPane(): JSX.Element {
  const session = useSession();
  const [prefersText, setPrefersText] = useState(false);
  const project = session.project.value;
  const { path: wanted, bundledText, from } = session.opened.value;
  const path = bundledText !== undefined || project.files.has(wanted) ? wanted : project.main;
  const content = bundledText ?? project.files.get(path)!;
  const cells = typeof content === 'string' ? sheetOf(path, content) : undefined;
  const showsGrid = cells && !prefersText && from === undefined;
  const paths = [...new Set([project.main, ...project.files.keys(), path])];
  const isBestiary = path !== project.main && mayBeBestiary(path) && !isScenario([path, content]);

  const add = (ending: string): void => {
    const stems = paths.map((one) => one.replace(/\.\w+$/, ''));
    const added = `${freeName('untitled', stems, '-')}.${ending}`;
    session.change(withFile(project, added, BLANKS[ending]!));
    session.goTo({ path: added });
  };
  const move = (to: string): void => {
    if (!isSafePath(to)) refuse(`A file cannot be called "${to}".`);
    if (project.files.has(to)) refuse(`There is a file called ${to} already.`);
    const files = new Map(Array.from(project.files, ([one, text]) => [one === path ? to : one, text]));
    session.change({ ...project, files, main: path === project.main ? to : project.main });
    session.goTo({ path: to });
  };
  const remove = (): void => {
    session.change({ ...project, files: new Map([...project.files].filter(([one]) => one !== path)) });
    session.say(`${path} is deleted. Undo brings it back.`);
  };

  return (
    <div class="files">
      <Chips
        label="File"
        chips={paths.map((one) => [one, project.files.has(one) ? one : fileName(one)])}
        chosen={path}
        onChoose={(one) => one !== path && session.goTo({ path: one })}
      >
        <Picker
          prompt="+ File"
          label="Add a file"
          choices={[
            ['rules', 'Rules'],
            ['csv', 'A bestiary'],
            ['yaml', 'A scenario'],
          ]}
          onPick={add}
        />
      </Chips>
      {showsGrid ? (
        <CsvSheet key={path} path={path} cells={cells} />
      ) : typeof content === 'string' ? (
        <CodeEditor key={path} path={path} text={content} isReadOnly={bundledText !== undefined} />
      ) : (
        <p class="hint code">This is a workbook. To change it, save it again and drop it on this page.</p>
      )}
      <div class="file-actions">
        {bundledText !== undefined ? (
          <span class="hint">This comes with Woundlab. To change it, add a house rule under Fight.</span>
        ) : (
          <NameBox name={path} label="Name of the file" onRename={(to) => session.guard(() => move(to))} />
        )}
        {cells && (
          <Button
            look="link"
            onClick={() => {
              setPrefersText(!!showsGrid);
              session.goTo({ path });
            }}
          >
            {showsGrid ? 'As text' : 'As a grid'}
          </Button>
        )}
        {isBestiary && (
          <Button
            look="link"
            onClick={() => session.guard(() => (session.importing.value = requestFor(project, path)))}
          >
            {isNamedIn(project, path) ? 'Choose its columns' : 'Use as a bestiary'}
          </Button>
        )}
        {path !== project.main && isScenario([path, content]) && (
          <Button look="link" onClick={() => session.change({ ...project, main: path })}>
            Run this scenario
          </Button>
        )}
        {path !== project.main && bundledText === undefined && (
          <Button look="link" onClick={remove}>
            Delete
          </Button>
        )}
      </div>
    </div>
  );
}
