// Where a job runs: each in a new Node process or a new Chromium page.

import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { bootEngine, launchChromium } from '../scripts/chromium.ts';
import type { Job, Measurement } from './measure.ts';
import { bundleSubject, parseSubject } from './subject.ts';
import type { Row } from './suites.ts';

export const RUNTIMES = ['node', 'jitless', 'chromium'] as const;
export type Runtime = (typeof RUNTIMES)[number];

/** Why there is no measurement. */
export type Absence = 'unsupported' | 'too slow';

type Result = Measurement | Absence;

const TURNS = 3;
const QUICK_ROW_MILLISECONDS = 6000;

export class Runner {
  private readonly folder = mkdtempSync(join(tmpdir(), 'tickwork-bench-'));
  private readonly scripts = new Map<string, string>();
  private browser: Browser | undefined;
  chromiumVersion: string | undefined;

  constructor(private readonly timeoutSeconds: number) {}

  /** A row with a target is run in turns, several times if it is quick, and keeps its middle results. */
  async runRow(
    { workload, size, runtime, start = 'warm', subjects, target }: Row,
    milliseconds: number,
  ): Promise<Result[]> {
    const turns = subjects.map((): Result[] => []);
    const started = performance.now();
    // A target says nothing without its baseline, however slow.
    const timeout = 1000 * this.timeoutSeconds * (target ? 6 : 1);
    for (let wanted = 1, turn = 0; turn < wanted; turn++) {
      for (const [index, subject] of subjects.entries()) {
        turns[index].push(
          await this.run(runtime, subject, { workload, size, start, milliseconds }, timeout),
        );
      }
      if (target && !turn && performance.now() - started < QUICK_ROW_MILLISECONDS) wanted = TURNS;
    }
    const cost = (result: Result): number =>
      typeof result === 'string' ? Infinity : result.median;
    return turns.map(
      (results) => results.sort((a, b) => cost(a) - cost(b) || 0)[results.length >> 1],
    );
  }

  private async run(
    runtime: Runtime,
    name: string,
    job: Omit<Job, 'variant'>,
    timeout: number,
  ): Promise<Measurement | Absence> {
    const inBrowser = runtime === 'chromium';
    const script = await this.scriptFor(name, inBrowser);
    const whole = { ...job, variant: parseSubject(name).variant };
    const result = inBrowser
      ? await this.runInChromium(script, whole, name.startsWith('engine'), timeout)
      : this.runInNode(script, whole, runtime === 'jitless', timeout);
    return result ?? 'unsupported';
  }

  async close(): Promise<void> {
    await this.browser?.close();
    rmSync(this.folder, { recursive: true });
  }

  private async scriptFor(name: string, inBrowser: boolean): Promise<string> {
    const key = `${name} ${inBrowser}`;
    let path = this.scripts.get(key);
    if (!path) {
      path = join(this.folder, `${this.scripts.size}.cjs`);
      const start =
        'runJob(JSON.parse(process.argv[2])).then((result) => console.log(JSON.stringify(result ?? null)));';
      writeFileSync(
        path,
        (await bundleSubject(parseSubject(name), inBrowser)) + (inBrowser ? '' : start),
      );
      this.scripts.set(key, path);
    }
    return path;
  }

  private runInNode(
    script: string,
    job: Job,
    isJitless: boolean,
    timeout: number,
  ): Measurement | Absence | null {
    const flags = ['--expose-gc', '--max-old-space-size=8192', ...(isJitless ? ['--jitless'] : [])];
    const { stdout, stderr, status, error } = spawnSync(
      process.execPath,
      [...flags, script, JSON.stringify(job)],
      {
        encoding: 'utf8',
        timeout,
        killSignal: 'SIGKILL',
      },
    );
    if ((error as NodeJS.ErrnoException | undefined)?.code === 'ETIMEDOUT') return 'too slow';
    if (status !== 0) throw new Error(`${job.workload} failed:\n${stderr}`);
    return JSON.parse(stdout.trim().split('\n').pop() as string);
  }

  private async runInChromium(
    script: string,
    job: Job,
    needsEngine: boolean,
    timeout: number,
  ): Promise<Measurement | Absence | undefined> {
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
    await page.addScriptTag({ content: readFileSync(script, 'utf8') });
    let timer: NodeJS.Timeout | undefined;
    const tooSlow = new Promise<Absence>((resolve) => {
      timer = setTimeout(resolve, timeout, 'too slow');
    });
    try {
      return await Promise.race([
        page.evaluate<Measurement | undefined>(`runJob(${JSON.stringify(job)})`),
        tooSlow,
      ]);
    } finally {
      clearTimeout(timer);
      await page.context().close();
    }
  }
}
