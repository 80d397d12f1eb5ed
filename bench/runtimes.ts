// Where a job runs: each in a new Node process or a new Chromium page.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { bootEngine, launchChromium } from '../scripts/chromium.ts';
import { bundle } from './bundle.ts';
import type { TrialJob } from './jobs.ts';
import type { Job, Measurement } from './measure.ts';
import { parseSubject } from './subject.ts';
import type { Row } from './suites.ts';
import type { Trial } from './trial.ts';
import { workloadFile } from './workload-file.ts';

export const RUNTIMES = ['node', 'jitless', 'chromium'] as const;
export type Runtime = (typeof RUNTIMES)[number];

/** Why there is no measurement. */
export type Absence = 'unsupported' | 'too slow';

type Result = Measurement | Absence;

const TURNS = 3;
const QUICK_ROW_MILLISECONDS = 6000;

/** The result goes to a file, as a subject may print. The exit ends any real timers that it left. */
const START_IN_NODE = `
globalThis.runJob(JSON.parse(process.argv[2])).then(
  (result) => {
    require('node:fs').writeFileSync(process.argv[3], JSON.stringify(result ?? null));
    process.exit(0);
  },
  (error) => {
    console.error(error);
    process.exit(1);
  },
);`;

/** What Node exits with when top-level await is left waiting. */
const UNSETTLED_AWAIT = 13;

export class Runner {
  private readonly folder = mkdtempSync(join(tmpdir(), 'tickwork-bench-'));
  private readonly scripts = new Map<string, string>();
  private readonly trials = new Map<string, Trial | Absence>();
  private browser: Browser | undefined;
  chromiumVersion: string | undefined;

  constructor(private readonly timeoutSeconds: number) {}

  /** A row with a target is run in turns, several times if it is quick, and keeps its middle results. */
  async runRow(row: Row, milliseconds: number): Promise<Result[]> {
    const { size, start = 'warm', subjects, target } = row;
    const trials: (Trial | Absence)[] = [];
    for (const subject of subjects) trials.push(await this.trial(subject, row));
    const turns = subjects.map((): Result[] => []);
    const started = performance.now();
    for (let wanted = 1, turn = 0; turn < wanted; turn++) {
      for (const [index, subject] of subjects.entries()) {
        const trial = trials[index];
        if (typeof trial === 'string') turns[index].push(trial);
        else if (trial.lacks) turns[index].push('unsupported');
        else {
          const result = await this.run<Measurement>(subject, row, { size, start, milliseconds });
          turns[index].push(typeof result === 'string' ? result : { ...result, trial });
        }
      }
      if (target && !turn && performance.now() - started < QUICK_ROW_MILLISECONDS) wanted = TURNS;
    }
    const cost = (result: Result): number =>
      typeof result === 'string' ? Infinity : result.median;
    return turns.map(
      (results) => results.sort((a, b) => cost(a) - cost(b) || 0)[results.length >> 1],
    );
  }

  /** Run once for each workload and runtime, whatever the size. */
  async trial(subject: string, row: Row): Promise<Trial | Absence> {
    const key = JSON.stringify([subject, row.workload, row.runtime]);
    const trial = this.trials.get(key) ?? (await this.run<Trial>(subject, row, { isTrial: true }));
    this.trials.set(key, trial);
    return trial;
  }

  private async run<Outcome>(
    name: string,
    { workload, size, runtime, target }: Row,
    details: Omit<Job, keyof TrialJob> | Pick<TrialJob, 'isTrial'>,
  ): Promise<Outcome | Absence> {
    // A target says nothing without its baseline, however slow, and millions take long to set up.
    const timeout = 1000 * this.timeoutSeconds * (target || size > 1e6 ? 6 : 1);
    const inBrowser = runtime === 'chromium';
    const job = { ...details, workload, variant: parseSubject(name).variant };
    try {
      const script = await this.scriptFor(name, workloadFile(workload), inBrowser);
      const result = inBrowser
        ? await this.runInChromium<Outcome>(script, job, /^engine[\w-]*(:|$)/.test(name), timeout)
        : this.runInNode<Outcome>(script, job, runtime === 'jitless', timeout);
      return result ?? 'unsupported';
    } catch (error) {
      throw new Error(`${name} failed on ${workload}, in ${runtime}:\n${(error as Error).message}`);
    }
  }

  async close(): Promise<void> {
    await this.browser?.close();
    rmSync(this.folder, { recursive: true });
  }

  private async scriptFor(
    name: string,
    workload: string | undefined,
    inBrowser: boolean,
  ): Promise<string> {
    const key = JSON.stringify([name, workload, inBrowser]);
    let path = this.scripts.get(key);
    if (!path) {
      const { code, isModule } = await bundle(parseSubject(name), workload, inBrowser);
      path = join(this.folder, `${this.scripts.size}.${isModule ? 'mjs' : 'cjs'}`);
      writeFileSync(path, code + (inBrowser ? '' : START_IN_NODE));
      this.scripts.set(key, path);
    }
    return path;
  }

  private runInNode<Outcome>(
    script: string,
    job: Job | TrialJob,
    isJitless: boolean,
    timeout: number,
  ): Outcome | Absence | null {
    const output = join(this.folder, 'result.json');
    rmSync(output, { force: true });
    const flags = ['--expose-gc', '--max-old-space-size=8192', ...(isJitless ? ['--jitless'] : [])];
    const { stderr, status, signal, error } = spawnSync(
      process.execPath,
      [...flags, script, JSON.stringify(job), output],
      {
        encoding: 'utf8',
        stdio: ['ignore', 'ignore', 'pipe'],
        timeout,
        killSignal: 'SIGKILL',
      },
    );
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT') return 'too slow';
    if (existsSync(output)) return JSON.parse(readFileSync(output, 'utf8'));
    if (status === 0 || status === UNSETTLED_AWAIT)
      throw new Error(
        'it ended with no result: a promise never settled, or it called process.exit',
      );
    throw new Error(error?.message ?? (stderr.trim() || `it ended with ${signal ?? status}`));
  }

  private async runInChromium<Outcome>(
    script: string,
    job: Job | TrialJob,
    needsEngine: boolean,
    timeout: number,
  ): Promise<Outcome | Absence | undefined> {
    this.browser ??= await launchChromium();
    this.chromiumVersion = this.browser.version();
    const page = await this.browser.newPage();
    // An isolated page gets a clock that is twenty times finer. The route answers; nothing is fetched.
    const headers = {
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
    };
    await page.route('**', (route) =>
      route.fulfill({ headers, contentType: 'text/html', body: '' }),
    );
    await page.goto('http://localhost/');
    if (needsEngine) await bootEngine(page);
    const loadAndRun = async (): Promise<Outcome | undefined> => {
      // Unlike a script tag, these wait for top-level await, and pass on what the file throws.
      const code = readFileSync(script, 'utf8');
      const blob = `new Blob([${JSON.stringify(code)}], { type: 'text/javascript' })`;
      await page.evaluate(
        script.endsWith('.mjs') ? `import(URL.createObjectURL(${blob})).then(() => {})` : code,
      );
      return page.evaluate(`runJob(${JSON.stringify(job)})`);
    };
    let timer: NodeJS.Timeout | undefined;
    const tooSlow = new Promise<Absence>((resolve) => {
      timer = setTimeout(resolve, timeout, 'too slow');
    });
    try {
      return await Promise.race([loadAndRun(), tooSlow]);
    } finally {
      clearTimeout(timer);
      await page.context().close();
    }
  }
}
