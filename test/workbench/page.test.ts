import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import { workbook } from '../bestiary/workbook.js';
import { folder, melee } from '../cli/folder.js';
import { browserTest, ENGINES } from '../report/browser.js';
import { DUEL, filesIn, holding, PAGE, PATIENT, workbench } from './browser.js';

vi.setConfig(PATIENT);

/** Runs in the page. A pin is saved after it is shown, and a reading waits its turn behind that. */
const pinsSaved = () =>
  new Promise((done) => {
    indexedDB.open('woundlab-pins').onsuccess = ({ target }) => {
      target.result.transaction('pins').objectStore('pins').count().onsuccess = ({ target }) => done(target.result);
    };
  });

async function chord(page, ...keys) {
  for (const key of keys) await page.keyboard.down(key);
  for (const key of keys.toReversed()) await page.keyboard.up(key);
}

test('the page is under 3 MB, and holds the notices of the code in it', () => {
  const page = readFileSync(PAGE, 'utf8');
  const holders = ['preact', 'comlink', 'morphdom', 'yaml', '@codemirror/view', 'fflate', 'vega'];
  const notice = (name) => readFileSync(`node_modules/${name}/LICENSE`, 'utf8').replaceAll('\r', '').trim();
  expect(holders.filter((name) => !page.includes(notice(name)))).toEqual([]);
  expect(Buffer.byteLength(page)).toBeLessThan(3_000_000);
});

test('the command writes the page, and a plain report gains no sources', () => {
  const here = folder({
    'games/duel.yaml': `# Secret\n${DUEL.replace('hit-points', '../mine.rules')}`,
    'mine.rules': 'extends hit-points',
  });
  expect(here.woundlab('workbench').stdout).toBe('Workbench: reports/workbench.html\n');
  expect(here.woundlab('workbench games/duel.yaml').stdout).toBe(
    'The page holds games/duel.yaml and mine.rules.\nWorkbench: reports/duel.workbench.html\n',
  );
  expect(here.woundlab('run games/duel.yaml').stdout).toContain('Report: reports/duel.html');
  expect(here.read('reports/duel.html')).not.toContain('Secret');
  expect(here.read('reports/duel.workbench.html')).toContain('Secret');
});

describe.each(ENGINES)('in %s', (engine) => {
  test('a house rule is made, compared, tuned, watched and shared', async () => {
    const bench = await holding(engine, { 'duel.yaml': DUEL });
    await bench.press('House rule');
    await bench.press('breaking shields');
    await bench.says('#answer', 'breaking shields');
    await bench.press('Fight');
    await bench.shows('Name of the variant', 'breaking shields');
    await bench.press('Pin to compare');
    await bench.enter('fighter ac', '19');
    await bench.says('#answer', 'pinned');
    expect(await bench.page.evaluate(pinsSaved)).toBe(1);
    await bench.page.reload();
    await bench.says('#answer', 'pinned');
    await bench.press('Keep as a variant');
    await bench.says('#answer', 'fighter ac 19');
    await bench.shows('Name of the variant', 'fighter ac 19');

    await bench.press('Ask');
    await bench.press('Find it');
    await bench.says('.reply', 'Nearest to 50%');
    await bench.press('A roll');
    await bench.enter('Roll 1', 'abs(d4 - 4)');
    await bench.press('An example attack');
    await bench.press('An attack from this fight');
    await bench.says('.reply', 'The highest mean is 7.5');
    await bench.says('.reply', 'The hp that orc loses.');
    await bench.press('Results');
    await bench.page.$eval('#answer [data-figure*="party.any_dead"]', (figure) => figure.click());
    await bench.says('.story', 'Round 1');
    await bench.enter('Step', '9999');
    await bench.says('.everyone', 'dead');

    // The zip runs in the command, on whose figures a saved page and a link then open.
    const here = folder(await filesIn(bench));
    const { stdout } = here.woundlab('run duel.yaml --json');
    expect(JSON.parse(stdout).cells.map(({ variant }) => variant)).toEqual([
      'as written',
      'breaking shields',
      'fighter ac 19',
    ]);
    here.write('saved.html', await bench.save('Save as a page'));
    await bench.press('Share');
    await bench.press('Copy a link');
    const link = await bench.valueOf('Link');
    const [saved, linked] = [await workbench(engine, { path: here.path('saved.html') }), await workbench(engine)];
    await linked.page.evaluate((hash) => location.assign(hash), new URL(link).hash);
    await linked.says('.project', 'Melee');
    for (const other of [saved, linked]) expect(String(await other.save('JSON'))).toBe(stdout);
  });

  test('nothing is lost to a reload, a second tab, a link or a cut-off link', async () => {
    const first = await holding(engine, { 'duel.yaml': DUEL });
    await first.press('Share');
    await first.press('Copy a link');
    const { hash } = new URL(await first.valueOf('Link'));
    await first.press('Close');
    await first.enter('orc hp', '21');
    await first.page.reload();
    await first.shows('orc hp', '21');

    const second = await workbench(engine, {
      context: first.context,
      path: first.here.path('reports/duel.workbench.html'),
    });
    await second.page.evaluate((id) => history.replaceState(id, ''), await first.page.evaluate(() => history.state));
    await second.page.reload();
    await second.shows('orc hp', '21');
    await second.enter('orc hp', '22');
    await second.has('.saved[data-state=saved]');
    await first.page.bringToFront();
    await first.enter('orc hp', '23');
    await first.has('.toast');
    await first.page.reload();
    await first.shows('orc hp', '23');

    await first.page.evaluate((hash) => location.assign(hash), hash.slice(0, -20));
    await first.says('.toast', 'cut off');
    await first.enter('orc hp', '24');
    await first.page.evaluate((hash) => location.assign(hash), hash);
    await first.shows('orc hp', '9');

    const found = [];
    await first.page.click('.project');
    await first.has('.shelf li + li');
    for (const name of await first.page.$$eval('.shelf li + li > :first-child', (all) =>
      all.map((one) => one.textContent),
    )) {
      await first.press(name);
      await first.until((name) => document.title === `${name} · Woundlab`, name);
      found.push(/orc: \{ hp: (\d+)/.exec((await filesIn(first))['duel.yaml'])[1]);
      await first.page.click('.project');
    }
    expect(found.sort()).toEqual(['22', '24']);
  });

  test('a dropped workbook and pasted stat blocks fight as they would if typed', async () => {
    const scenario = 'rules: hit-points\nfights: 200\nsides: { us: { imp: 2 }, them: { toad: 1 } }\n';
    const bench = await holding(engine, { 'fen.yaml': melee(1, 1, 'fights: 200') });
    const rows = [
      ['Monster', 'AC', 'HD', 'Atk', 'Dam'],
      ['imp', 7, '2+1', 2, '1d4'],
    ];
    await bench.drop({ 'fen.yaml': scenario });
    await bench.says('.project', 'fen');
    await bench.drop({ 'fen.xlsx': [...workbook({ Notes: [['to do']], Imps: rows })] });
    await bench.says('.verdict', 'First choose AC and Atk');
    await bench.pick('Meaning of AC', 'ac: =19 - AC');
    await bench.says('.verdict', 'First choose Atk');
    await bench.pick('Meaning of Atk', 'attacks: Atk');
    await bench.press('Use 1 monster');
    await bench.press('Bestiary');
    await bench.enter('Stat blocks or cells', 'toad: AC 6 [13], HD 4, Att 1 × bite (1d8), THAC0 16 [+3]');
    await bench.press('Use 1 monster');
    await bench.stage();

    const typed = `combatants:
  imp: { hp: 2d8+1, ac: 12, attacks: 2, damage: 1d4 }
  toad: { hp: 4d8, ac: 13, attack: 3, damage: 1d8 }`;
    const { stdout } = folder({ 'fen.yaml': scenario + typed }).woundlab('run fen.yaml --json');
    expect(JSON.parse(await bench.save('JSON')).cells[0].metrics).toEqual(JSON.parse(stdout).cells[0].metrics);
  });

  test('an endless rule, a huge sweep and a hostile name leave the page usable', async () => {
    const hostile = '<img src=//x onerror=alert(1)></script>';
    const scenario = DUEL.replace('hit-points', './mine.rules')
      .replace('Melee', hostile)
      .replaceAll('orcs:', `"${hostile}":`);
    const bench = await holding(engine, { 'duel.yaml': scenario, 'mine.rules': 'extends hit-points' });
    expect([await bench.text('.report h1'), await bench.page.$('img[src="//x"]')]).toEqual([hostile, null]);

    const looping = (body) => ({ 'mine.rules': `extends hit-points\nalso on turn(self) { ${body} }` });
    await bench.drop(looping('while true { self.ac += 1d2 }'));
    await bench.stage('troubled');
    expect(await bench.page.$('.figures.stale')).not.toBeNull();
    // Each fight stays within the limit on steps, so only ending its worker stops this one.
    await bench.drop(looping('if round < 3 { repeat 2000000 { self.ac += 1000d2 - 1500 } }'));
    await bench.stage('running');
    await bench.drop(looping(''));
    await bench.stage();

    await bench.press('Fight');
    await bench.pick('Add to the sweep', 'combatants.orc.hp');
    await bench.enter('Values of orc: hp', '1..1000000');
    await bench.says('.failure', '1,000,000');
    await bench.press('Stop sweeping orc: hp');
    await bench.stage();
  });
});

browserTest('a workbook goes through the page and its zip byte for byte', async () => {
  const bytes = Buffer.from(
    workbook({
      Imps: [
        ['Name', 'HP'],
        ['imp', 4],
      ],
    }),
  );
  const scenario = 'rules: hit-points\nfights: 100\nbestiary: fen.xlsx\nsides: { us: { imp: 1 }, them: { imp: 2 } }';
  const bench = await holding('chromium', { 'fen.yaml': scenario, 'fen.xlsx': bytes });
  expect(await bench.valueOf('imp hp')).toBe('4');
  expect(Buffer.from(unzipSync(await bench.save('Export a zip'))['fen.xlsx'])).toEqual(bytes);
});

browserTest('records, latecomers and questions are set in the forms, and a bestiary is rated', async () => {
  const scenario = `rules: hit-points
with: named-attacks
fights: 200
bestiary: fen.csv
combatants: { hero: { hp: 20, named_attacks: { axe: { damage: 1d8 } } } }
sides: { party: { hero: 2 }, foes: { imp: 1 } }
`;
  const bench = await holding('chromium', { 'fen.yaml': scenario, 'fen.csv': 'name,hp\nimp,3\ntoad,9\n' });
  const add = async (label, name) => {
    await (await bench.box(label)).type(`${name}\n`);
    await bench.shows(label, '');
  };
  await bench.press('hero named attacks: axe');
  await add('A new named attack', 'kick');
  await bench.enter('hero kick damage', '1d4');
  await bench.press('When hero arrives in party');
  await bench.enter('hero arrives in party', '2');
  await add('A new variable', 'tier');
  await bench.enter('hero hp', '=20*tier');
  await add('A new measure', 'clean');
  await bench.box('measure clean');
  await bench.press('Report hit points, and chart them');
  await bench.pick('Add to the sweep', 'sides.foes');
  await bench.shows('Values of foes', 'each monster');
  await bench.stage();
  await bench.pick('Add to show', 'measures.clean');
  await bench.says('#answer', 'clean');
  await bench.box('Take measures.clean from show');

  await bench.press('Ask');
  await bench.press('Find it');
  await bench.press('Save as CSV');
  const rated = String(await bench.download());
  const files = await filesIn(bench);
  for (const part of ['kick: { damage: 1d4 }', 'hero: { count: 2, arrives: 2 }', 'timeline: [hp]'])
    expect(files['fen.yaml']).toContain(part);
  const tuned = folder(files).woundlab('tune fen.yaml --each --vary sides.foes=1..30 --target party.wins=50% --json');
  const rows = rated
    .trim()
    .split(/\r?\n/)
    .slice(1)
    .map((row) => row.split(',').slice(0, 2).join());
  expect(rows).toEqual(
    JSON.parse(tuned.stdout).points.map(({ sweep, setting }) => `${sweep['sides.foes']},${setting}`),
  );
});

browserTest(
  'the forms and a preview catch up when their worker is too slow, and is replaced in the middle of a reading',
  async () => {
    const script = `window.Worker = class extends Worker {
    constructor(script, { name }) {
      super(script, { name });
      if (name === 'reader') window.reader ??= this;
    }
    postMessage(message, ...rest) {
      if (!this.isStalled || message.path.includes('stop')) super.postMessage(message, ...rest);
    }
  };`;
    const bench = await holding('chromium', { 'duel.yaml': DUEL }, { script });
    await bench.page.evaluate(() => (window.reader.isStalled = true));
    await bench.enter('orc hp', '21');
    await bench.press('Variant');
    await bench.drop({ 'fen.csv': 'name,hp\nimp,3\n' });
    await bench.shows('Name of the variant', 'new variant');
    expect(await bench.valueOf('orc hp')).toBe('21');
    await bench.says('.monsters', 'imp');
  },
);

browserTest('a run whose worker hangs starts again by itself', async () => {
  const script = `const every = setInterval;
  window.setInterval = (tick, milliseconds) => every(tick, milliseconds / 20);
  window.Worker = class extends Worker {
    constructor(script, { name }) {
      super(script, { name });
      if (name === 'figures') window.first ??= this;
    }
    postMessage(message, ...rest) {
      this.hangs ||= this === window.first && message.path?.includes('run');
      if (!this.hangs) super.postMessage(message, ...rest);
    }
  };`;
  const bench = await holding('chromium', { 'duel.yaml': DUEL }, { script });
  expect(await bench.page.evaluate(() => window.first.hangs)).toBe(true);
  await bench.says('.byline', '2,000 fights');
});

browserTest('a full store says so, keeps the work on screen, and asks before it is left', async () => {
  const script = `for (const [kind, name] of [[IDBObjectStore, 'put'], [Storage, 'setItem']]) {
    kind.prototype[name] = () => { throw new DOMException('Full', 'QuotaExceededError'); };
  }
  window.confirm = () => !(window.asked = true);`;
  const bench = await holding('chromium', { 'duel.yaml': DUEL }, { script });
  await bench.enter('orc hp', '21');
  await bench.press('Examples');
  await bench.press('One punch');
  await bench.until(() => window.asked);
  expect([await bench.text('.saved'), await bench.text('.alerts')]).toEqual([
    'Not saved',
    expect.stringContaining('zip'),
  ]);
  expect((await filesIn(bench))['duel.yaml']).toContain('hp: 21');
});

browserTest('forms and text share one history, and the report keeps its scroll and its choices', async () => {
  const text = `# Mine\n${DUEL}variants: { plain: {}, slow: { max_rounds: 9 } }\n`;
  const bench = await holding('chromium', { 'duel.yaml': text });
  const { page } = bench;
  const [report, choice] = [await page.$('.figures'), await page.$('.figures .chooser select')];
  await choice.select('1');
  await bench.has('.figures .plot svg');
  await report.evaluate((pane) => pane.scrollTo(0, 300));
  const before = await bench.text('#answer');

  const { x, y } = await (await bench.box('orc hp')).boundingBox();
  await page.mouse.move(x + 10, y + 10);
  await page.mouse.down();
  await page.mouse.move(x + 42, y + 10);
  await page.mouse.up();
  await (await bench.box('orc ac')).evaluate((box) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'Name\tHP\r\nogre\t30\r\n');
    box.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await bench.shows('ogre hp', '30');
  await bench.stage();
  expect(await bench.text('#answer')).not.toBe(before);
  expect(await choice.evaluate((one) => [one.isConnected, one.selectedIndex])).toEqual([true, 1]);
  expect(await report.evaluate((pane) => pane.scrollTop)).toBeGreaterThan(200);

  await bench.press('Files');
  await bench.has('.cm-line');
  await page.click('.cm-line');
  await page.keyboard.press('End');
  await page.keyboard.type('!');
  expect((await filesIn(bench))['duel.yaml']).toMatch(/^# Mine!\n[\s\S]*orc: \{ hp: 12,[\s\S]*ogre/);
  for (let step = 0; step < 3; step++) await chord(page, 'Control', 'z');
  expect((await filesIn(bench))['duel.yaml']).toBe(text);
  expect(await bench.text('.cm-line')).toBe('# Mine');
});

browserTest('a dropped folder opens as the command reads it, and a file dropped again takes its place', async () => {
  const here = folder({
    'fen/fen.yaml':
      'rules: ./rules/mine.rules\nfights: 200\nbestiary: data/beasts.csv\nsides: { us: { imp: 2 }, them: { toad: 1 } }',
    'fen/rules/mine.rules': 'extends hit-points',
    'fen/data/beasts.csv': 'name,hp\nimp,3\ntoad,9\n',
    'fen/notes.txt': Buffer.from('caf\xe9', 'latin1'),
    'fen/.git/config.yaml': 'sides: none',
    'beasts.csv': 'name,hp\nimp,3\ntoad,12\n',
  });
  const { stdout } = here.woundlab('run fen/fen.yaml --json');
  here.woundlab('run fen/fen.yaml --out fen/reports');
  expect(here.list('fen/reports')).toContain('fen.json');
  const bench = await holding('chromium', { 'duel.yaml': DUEL });
  const devTools = await bench.page.createCDPSession();
  const drop = async (name) => {
    const data = { items: [], files: [here.path(name)], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await devTools.send('Input.dispatchDragEvent', { type, x: 600, y: 400, data });
  };

  await drop('fen');
  await bench.says('.toast', 'Opened as a project of 3 files. Left out: fen/notes.txt.');
  expect(JSON.parse(await bench.save('JSON')).cells).toEqual(JSON.parse(stdout).cells);
  await drop('beasts.csv');
  await bench.says('.toast', 'Replaced data/beasts.csv.');
  await bench.press('Fight');
  await bench.shows('toad hp', '12');
});

browserTest('an answer is marked once its question changes, and a roll follows what is typed', async () => {
  const bench = await holding('chromium', { 'duel.yaml': DUEL });
  await bench.press('Ask');
  await bench.press('Find it');
  await bench.says('.reply', 'Nearest to 50%');
  await bench.page.type('.together + .together input', '1');
  await bench.says('.reply', 'The question has changed');

  // A fighter hits on a 10, for 1d8+2.
  await bench.press('A roll');
  await bench.enter('orc hp', '20');
  await bench.enter('Roll 1', '');
  await bench.press('An attack from this fight');
  await bench.says('.reply .headline', '3.575');
  await bench.enter('orc ac', '14');
  await bench.says('.reply .headline', '3.25');
  await bench.page.reload();
  await bench.press('Ask');
  await bench.press('A roll');
  await bench.says('.reply .headline', '3.25');
});
