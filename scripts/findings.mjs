// Remakes docs/findings.md and the pictures in reports/. It writes nothing unless every verdict still holds:
// the studies' own checks, and what findings/ insists on beside each paragraph.
// The screenshots need Chromium, at $CHROMIUM. With --check it writes nothing, and fails if the page is out of date.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ablation } from './findings/ablation.mjs';
import { abolishingHitPoints } from './findings/abolishing-hit-points.mjs';
import { lessLethal } from './findings/less-lethal.mjs';
import { oneRoll } from './findings/one-roll.mjs';
import { saveChart, saveFirstScreen, saveWorkbench } from './findings/pictures.mjs';
import { shootOut } from './findings/shoot-out.mjs';
import { overturned, runner } from './findings/study.mjs';
import { woundLevels } from './findings/wound-levels.mjs';

const OPENING = `<!-- Written by scripts/findings.mjs. Edit scripts/findings/, and run \`npm run findings\`. -->

# Findings

Five essays propose ways to be wounded in a role-playing game, and none of them measures its system. This page puts their claims
to the test. Each study is a short file in \`scenarios/\`, which you can copy for a question of your own.

No essay can be run as written, so Woundlab [fills the gaps with rulings](rule-sets.md). Where a ruling affects a finding,
it is run again with that ruling read the other way, and says whether its verdict survives. The combatants are Woundlab's too,
unless the essay gives them, and another cast would give other figures. The essays are drafts and sketches, and what
each says is given here in Woundlab's words.

Every figure comes from the commands under it, whose reports give its interval.
\`npm run findings\` remakes this page, and stops if a figure no longer supports its verdict.`;

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

function overview(chapters) {
  const rows = chapters.flatMap(({ title, findings }) =>
    findings.map(
      ({ question, verdict, survives = 'No ruling affects it' }, at) =>
        `| ${at === 0 ? title : ''} | [${question}](#${anchorOf(question)}) | ${verdict} | ${survives} |`,
    ),
  );
  return ['| | question | verdict | survives the other reading? |', '|---|---|---|---|', ...rows].join('\n');
}

function section({ question, claim, verdict, body, otherReading, studies }) {
  return [
    `### ${question}`,
    ...(claim ? [`**What it says.** ${claim}`] : []),
    `**${verdict}.** ${body}`,
    ...(otherReading ? [`**The other reading.** ${otherReading}`] : []),
    ['```console', ...studies.map(({ command }) => `npx ${command}`), '```'].join('\n'),
  ].join('\n\n');
}

const PAGE = 'docs/findings.md';

async function savePictures(chapters, scratch) {
  const studies = chapters.flatMap(({ findings }) => findings.flatMap((finding) => finding.studies));
  const asWritten = (name) => studies.find(({ command }) => command.endsWith(`/${name}.yaml`));
  mkdirSync('reports', { recursive: true });
  await saveChart(
    asWritten('shoot-out-campaign'),
    'what-becomes-of-the-party',
    scratch,
    'reports/shoot-out-campaign.svg',
  );
  await saveFirstScreen(asWritten('wound-levels'), scratch, 'reports/report.png');
  await saveWorkbench('reports/workbench.png');
}

const scratch = mkdtempSync(join(tmpdir(), 'woundlab-'));
try {
  const chapters = [];
  for (const chapter of [lessLethal, abolishingHitPoints, oneRoll, woundLevels, ablation, shootOut])
    chapters.push(await chapter());
  if (overturned.length > 0) throw new AggregateError(overturned, 'Some findings no longer hold.');
  const parts = chapters.flatMap(({ title, findings }) => [`## ${title}`, ...findings.map(section)]);
  const page = `${[OPENING, overview(chapters), ...parts].join('\n\n')}\n`;

  if (process.argv.includes('--check')) {
    const current = readFileSync(PAGE, 'utf8').replaceAll('\r', '') === page;
    console.log(current ? `${PAGE} is up to date.` : `${PAGE} is out of date. Run \`npm run findings\`.`);
    process.exitCode = current ? 0 : 1;
  } else {
    execFileSync(process.execPath, ['dist/cli.js', 'check', 'scenarios', '--out', scratch], { stdio: 'inherit' });
    writeFileSync(PAGE, page);
    await savePictures(chapters, scratch);
    console.log(`Wrote ${PAGE} and the pictures in reports/.`);
  }
} finally {
  await runner.close();
  rmSync(scratch, { recursive: true, force: true });
}
