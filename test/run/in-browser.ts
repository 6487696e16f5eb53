// Bundled, and started as a Web Worker that runs a scenario. It starts copies of itself as its own workers.
import { resultsCsv } from '../../src/report/csv.js';
import { reportPage } from '../../src/report/page.js';
import { run } from '../../src/run/run.js';
import { sampleFights } from '../../src/run/sample-fights.js';
import { taskHandler } from '../../src/run/task.js';
import { rebuildScenario } from '../../src/scenario/load.js';

let answered = 0;

function startWorkers(count, code) {
  const all = Array.from({ length: count }, () => {
    const one = { worker: new Worker(URL.createObjectURL(new Blob([code]))), waiting: [], jobId: undefined };
    one.worker.onmessage = ({ data }) => one.waiting.shift()(data);
    return one;
  });
  const ask = (one, message) => {
    one.worker.postMessage(message);
    return new Promise((done) => one.waiting.push(done));
  };
  return {
    ready: Promise.all(all.map((one) => ask(one, {}))),
    async run({ job, ...rest }) {
      const [one] = all.toSorted((a, b) => a.waiting.length - b.waiting.length);
      const task = { ...rest, job: one.jobId === rest.jobId ? undefined : job };
      one.jobId = rest.jobId;
      const work = await ask(one, { task });
      answered++;
      return work;
    },
    async close() {
      for (const { worker } of all) worker.terminate();
    },
  };
}

/** Its clock races and its main thread waits, so that a short run goes to the workers. */
function browserHost(code) {
  let time = 0;
  let workers: ReturnType<typeof startWorkers> | undefined;
  return {
    cores: () => 3,
    now: () => (time += 200),
    yield: () => Promise.resolve(workers?.ready).then(() => new Promise((done) => setTimeout(done))),
    startWorkers: (count) => (workers = startWorkers(count, code)),
  };
}

async function report({ code, sources, bundles }) {
  const scenario = rebuildScenario(sources, {});
  const done = await run(scenario, { host: browserHost(code) });
  const { results } = done;
  const page = reportPage({ scenario, results, samples: sampleFights(done), path: sources[0].path }, bundles);
  return { results, csv: resultsCsv(scenario, results), page, answered };
}

const handle = taskHandler();

self.onmessage = async ({ data }) => {
  if (data.sources) postMessage(await report(data).catch((error) => ({ error: error.stack })));
  else postMessage(data.task && handle(data.task, () => data.task.job));
};
