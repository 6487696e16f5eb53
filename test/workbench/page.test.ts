import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadScenario, run } from '../../dist/index.js';
import { catchDownloads, drive } from '../../scripts/drive-workbench.mjs';
import { workbook } from '../bestiary/workbook.js';
import { folder, melee } from '../cli/folder.js';
import { browserOf, browserTest, ENGINES, opened } from '../report/browser.js';

const PAGE = resolve('dist/workbench.html');
const DUEL = melee(2, 2, 'fights: 2000');

/** A browser's worth of storage, for one test. */
async function freshContext(engine) {
  const context = await (await browserOf(engine)).createBrowserContext();
  onTestFinished(() => context.close());
  return context;
}

/** `opened` fails the test if the page makes any request. */
async function workbench(engine, { path = PAGE, context, script = '', ...options } = {}) {
  context ??= await freshContext(engine);
  const bench = drive(await opened(path, { engine, context, ...options }, `(${catchDownloads})();${script}`));
  await bench.page.waitForSelector('.top');
  return { ...bench, context };
}

/** A workbench that the command wrote, with these files inside. The first is the scenario. */
async function holding(engine, files, options) {
  const here = folder(files);
  const { stdout } = here.woundlab(['workbench', Object.keys(files)[0]]);
  const bench = await workbench(engine, { ...options, path: here.path(/^Workbench: (.*)/m.exec(stdout)[1]) });
  await bench.stage();
  return { ...bench, here };
}

const filesIn = async (bench) =>
  Object.fromEntries(
    Object.entries(unzipSync(await bench.save('Export a zip'))).map(([path, bytes]) => [path, strFromU8(bytes)]),
  );

const shows = (bench, label, value) =>
  bench.until((label, value) => document.querySelector(`[aria-label="${label}"]`)?.value === value, label, value);

const says = (bench, selector, words) =>
  bench.until((selector, words) => document.querySelector(selector)?.textContent.includes(words), selector, words);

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
  // bench/workbench.mjs compares them at their full size.
  test("every bundled study gives the command's JSON", { timeout: 180_000 }, async () => {
    const bench = await workbench(engine);
    const paths = ['scenarios', 'examples'].flatMap((top) => readdirSync(top).map((name) => `${top}/${name}`));
    for (const path of paths.filter((path) => path.endsWith('.yaml') && /^sides:/m.test(readFileSync(path, 'utf8')))) {
      const scenario = loadScenario(path);
      await bench.openExample(scenario.title);
      await bench.enter('fights', '300');
      const { results } = await run(scenario.effort.kind === 'exact' ? scenario : scenario.with({ fights: 300 }));
      expect(JSON.parse(await bench.save('JSON')), path).toEqual(JSON.parse(JSON.stringify(results)));
    }
  });

  test('a house rule is made, compared, tuned, watched and shared', async () => {
    const bench = await holding(engine, { 'duel.yaml': DUEL });
    await bench.press('House rule');
    await bench.press('breaking shields');
    await says(bench, '#answer', 'breaking shields');
    await bench.press('Fight');
    await bench.press('Pin to compare');
    await bench.enter('fighter ac', '19');
    await says(bench, '#answer', 'pinned');
    await bench.page.reload();
    await says(bench, '#answer', 'pinned');
    await bench.press('Keep as a variant');
    await says(bench, '#answer', 'fighter ac 19');

    await bench.press('Ask');
    await bench.press('Find it');
    await says(bench, '.reply', 'Nearest to 50%');
    await bench.press('A roll');
    await bench.enter('Roll 1', 'abs(d4 - 4)');
    await bench.press('An example attack');
    await bench.press('An attack from this fight');
    await bench.press('Show the odds');
    await says(bench, '.reply', 'The highest mean is 7.5');
    await says(bench, '.reply', 'The hp that orc loses.');
    await bench.press('Results');
    await bench.page.$eval('#answer [data-figure*="party.any_dead"]', (figure) => figure.click());
    await says(bench, '.story', 'Round 1');
    await bench.enter('Step', '9999');
    await says(bench, '.everyone', 'dead');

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
    await says(linked, '.project', 'Melee');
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
    await shows(first, 'orc hp', '21');

    const second = await workbench(engine, {
      context: first.context,
      path: first.here.path('reports/duel.workbench.html'),
    });
    await second.page.evaluate((id) => history.replaceState(id, ''), await first.page.evaluate(() => history.state));
    await second.page.reload();
    await shows(second, 'orc hp', '21');
    await second.enter('orc hp', '22');
    await second.page.waitForSelector('.saved[data-state=saved]');
    await first.page.bringToFront();
    await first.enter('orc hp', '23');
    await first.page.waitForSelector('.toast');
    await first.page.reload();
    await shows(first, 'orc hp', '23');

    await first.page.evaluate((hash) => location.assign(hash), hash.slice(0, -20));
    await says(first, '.toast', 'cut off');
    await first.enter('orc hp', '24');
    await first.page.evaluate((hash) => location.assign(hash), hash);
    await shows(first, 'orc hp', '9');

    const found = [];
    await first.page.click('.project');
    await first.page.waitForSelector('.shelf li + li');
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
    await says(bench, '.project', 'fen');
    await bench.drop({ 'fen.xlsx': [...workbook({ Notes: [['to do']], Imps: rows })] });
    await says(bench, '.verdict', 'First choose AC and Atk');
    await bench.page.select('[aria-label="Meaning of AC"]', 'ac: =19 - AC');
    await says(bench, '.verdict', 'First choose Atk');
    await bench.page.select('[aria-label="Meaning of Atk"]', 'attacks: Atk');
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
    await bench.page.select('[aria-label="Add to the sweep"]', 'combatants.orc.hp');
    await bench.enter('Values of orc: hp', '1..1000000');
    await says(bench, '.failure', '1,000,000');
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
    await shows(bench, label, '');
  };
  await bench.press('hero named attacks: axe');
  await add('A new named attack', 'kick');
  await bench.enter('hero kick damage', '1d4');
  await bench.press('When hero arrives in party');
  await bench.enter('hero arrives in party', '2');
  await add('A new variable', 'tier');
  await bench.enter('hero hp', '=20*tier');
  await add('A new measure', 'clean');
  await bench.press('Report hit points, and chart them');
  await bench.page.select('[aria-label="Add to the sweep"]', 'sides.foes');
  await shows(bench, 'Values of foes', 'each monster');
  await bench.stage();
  await bench.page.select('[aria-label="Add to show"]', 'measures.clean');
  await says(bench, '#answer', 'clean');

  await bench.press('Ask');
  await bench.press('Find it');
  await bench.press('Save as CSV');
  const rated = await bench.page.evaluate(() => window.downloaded.blob.text().finally(() => delete window.downloaded));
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
  'the forms catch up when their worker is too slow, and is replaced in the middle of a reading',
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
    await bench.box('orc hp');
    await bench.page.evaluate(() => (window.reader.isStalled = true));
    await bench.enter('orc hp', '21');
    await bench.press('Variant');
    await shows(bench, 'Name of the variant', 'new variant');
    expect(await bench.valueOf('orc hp')).toBe('21');
  },
);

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
  await page.waitForSelector('.figures .plot svg');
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
  await shows(bench, 'ogre hp', '30');
  await bench.stage();
  expect(await bench.text('#answer')).not.toBe(before);
  expect(await choice.evaluate((one) => [one.isConnected, one.selectedIndex])).toEqual([true, 1]);
  expect(await report.evaluate((pane) => pane.scrollTop)).toBeGreaterThan(200);

  await bench.press('Files');
  await page.click('.cm-line');
  await page.keyboard.press('End');
  await page.keyboard.type('!');
  expect((await filesIn(bench))['duel.yaml']).toMatch(/^# Mine!\n[\s\S]*orc: \{ hp: 12,[\s\S]*ogre/);
  for (let step = 0; step < 3; step++) await chord(page, 'Control', 'z');
  expect((await filesIn(bench))['duel.yaml']).toBe(text);
  expect(await bench.text('.cm-line')).toBe('# Mine');
});

browserTest('the main path works by keyboard alone', async () => {
  const bench = await holding('chromium', { 'duel.yaml': DUEL });
  const { page } = bench;
  const reach = async (words, key = 'Enter') => {
    const isThere = () =>
      page.evaluate((words) => {
        const { ariaLabel, textContent, tagName } = document.activeElement;
        return /BUTTON|INPUT/.test(tagName) && (ariaLabel ?? textContent).trim().startsWith(words);
      }, words);
    for (let presses = 0; !(await isThere()); presses++) {
      expect(presses, words).toBeLessThan(300);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press(key);
  };
  await reach('orc hp', 'ArrowUp');
  await reach('House rule');
  await reach('escalation');
  await says(bench, '#answer', 'escalation');
  await reach('Ask');
  await reach('Find it');
  await says(bench, '.reply', 'Nearest to');
  await reach('Share');
  await reach('Copy a link');
  await bench.box('Link');
  await page.keyboard.press('Escape');
  await bench.until(() => document.activeElement.textContent === 'Share');
  expect((await filesIn(bench))['duel.yaml']).toContain('orc: { hp: 10');
});

browserTest.each([
  ['light', { width: 1280, height: 800 }],
  ['dark', { width: 390, height: 800 }],
])('axe finds nothing serious on any screen, %s', async (colorScheme, viewport) => {
  const files = {
    'duel.yaml': `${DUEL}bestiary: beasts.csv\nvariants: { a: {}, b: { max_rounds: 9 } }`,
    'beasts.csv': 'name,hp\nrat,1\n',
  };
  const bench = await holding('chromium', files, { colorScheme, viewport });
  const { page } = bench;
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  const found = [];
  const screens = [
    [[], '.headline'],
    [['Fight', 'b'], '.patching'],
    [['House rule'], 'dialog'],
    [['Close', 'Files'], '.cm-line'],
    [['beasts.csv'], '.csv'],
    [['Choose its columns'], '.monsters'],
    [['Close', 'Ask', 'Find it'], '.reply .report'],
    [['Watch'], '.story'],
    [['Examples'], 'dialog'],
    [['Close', 'Share'], 'dialog'],
    [['Close', 'Melee'], 'dialog'],
  ];
  for (const [presses, selector] of screens) {
    for (const words of presses) await bench.press(words);
    await page.waitForSelector(selector);
    const { violations, isTooWide } = await page.evaluate(async () => ({
      // What is out of date is dimmed on purpose, and only for a moment.
      ...(await axe.run({ exclude: ['.behind .plot'] }, { resultTypes: ['violations'] })),
      isTooWide: document.documentElement.scrollWidth > innerWidth,
    }));
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    found.push(
      ...serious.map(({ id, nodes }) => `${presses}: ${id} ${nodes[0].html}`),
      ...(isTooWide ? [`${presses}: too wide`] : []),
    );
  }
  expect(found).toEqual([]);
});
