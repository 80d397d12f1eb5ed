import { writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import type { Rules } from './loading.ts';
import { STARTS } from './measure.ts';
import { type RowResult, type Run, reasonsUnranked, suiteTable } from './results.ts';
import { RUNTIMES, Runner, type Runtime } from './runtimes.ts';
import { isFile, parseSubject } from './subject.ts';
import { ALL_PEERS, type Row, SUITES } from './suites.ts';
import { isTooLight, lineUp } from './verdict.ts';
import { workloadFile } from './workload-file.ts';
import { WORKLOAD_NAMES, workloadNamed } from './workloads/index.ts';

const USAGE = `npm run bench -- [options]      Lists take commas or repeats.

  --suite NAMES     all, ${Object.keys(SUITES).join(', ')}
  --workload NAMES  ${WORKLOAD_NAMES.join(', ')}, or your own workload's file
  --size NUMBERS    timers, such as 1000, 100k or 1e6
  --peer NAMES      subjects such as phaser or tickwork-batch:exact:js, or your own adapter's file.
                    Ratios are against the first tickwork subject that is named
  --runtime NAME    ${RUNTIMES.join(', ')}
  --start NAME      warm, first (a process's first rounds) or cold (those, on cold caches)
  --json FILE       also write the results there
  --time MS         how long to time each (400, or less in a suite of many rows)
  --timeout S       when to give up on one (12), times six with a target or over a million`;

function oneOf<Name extends string>(option: string, names: readonly Name[], name: string): Name {
  if (!names.includes(name as Name))
    throw new Error(`--${option} ${name} is not one of ${names.join(', ')}`);
  return name as Name;
}

function readPositive(option: string, text: string): number {
  const [, digits, unit] = /^(.*?)([km]?)$/i.exec(text.replaceAll('_', '')) as string[];
  const number = Number(digits) * ({ k: 1e3, m: 1e6 }[unit.toLowerCase()] ?? 1);
  if (!(number > 0 && Number.isSafeInteger(number)))
    throw new Error(`--${option} ${text} is not a whole number above 0`);
  return number;
}

function readOptions() {
  const many = { type: 'string', multiple: true } as const;
  const one = { type: 'string' } as const;
  const { values } = parseArgs({
    options: {
      suite: many,
      workload: many,
      size: many,
      peer: many,
      runtime: one,
      start: one,
      json: one,
      time: one,
      timeout: one,
      help: { type: 'boolean' },
    },
  });
  const list = (items: string[] | undefined): string[] | undefined =>
    items?.flatMap((item) => item.split(',')).map((item) => item.trim());
  if (values.size?.some((size) => /,0/.test(size)))
    throw new Error('--size takes commas between sizes, not inside them');
  const peers = list(values.peer);
  peers?.forEach(parseSubject);
  const workloads = list(values.workload);
  for (const name of workloads ?? []) if (!workloadFile(name)) workloadNamed(name);
  return {
    ...values,
    suites: list(values.suite)?.flatMap((name) =>
      name === 'all' ? Object.keys(SUITES) : oneOf('suite', Object.keys(SUITES), name),
    ),
    workloads,
    start: values.start === undefined ? undefined : oneOf('start', STARTS, values.start),
    sizes: list(values.size)?.map((size) => readPositive('size', size)),
    peers,
    runtime:
      values.runtime === undefined
        ? undefined
        : oneOf<Runtime>('runtime', RUNTIMES, values.runtime),
    milliseconds: values.time === undefined ? undefined : readPositive('time', values.time),
    timeout: readPositive('timeout', values.timeout ?? '12'),
  };
}

/** With suites, the other options narrow them. Without, they make a grid of their own. */
function plan({ suites, workloads, sizes, peers, runtime, start }: ReturnType<typeof readOptions>) {
  if (!suites && (workloads || sizes || peers || runtime || start)) {
    const rows = (workloads ?? ['sparse', 'busy', 'dense', 'oneshots', 'churn']).flatMap(
      (workload) =>
        (sizes ?? [100, 10_000]).map(
          (size): Row => ({
            workload,
            size,
            runtime: runtime ?? 'node',
            start,
            subjects: peers ?? ALL_PEERS,
          }),
        ),
    );
    return [{ name: 'chosen', title: 'Chosen workloads', rows }];
  }
  const isChosen = (row: Row): boolean =>
    (workloads?.includes(row.workload) ?? true) &&
    (sizes?.includes(row.size) ?? true) &&
    row.runtime === (runtime ?? row.runtime) &&
    (!start || start === (row.start ?? 'warm'));
  return Object.entries(SUITES)
    .filter(([name, suite]) => suites?.includes(name) ?? suite.isDefault)
    .map(([name, { title, rows }]) => ({
      name,
      title,
      rows: rows
        .filter(isChosen)
        .map((row) => (peers ? { ...row, subjects: peers, target: undefined } : row)),
    }))
    .filter(({ rows }) => rows.length);
}

/** Adds the tickwork subjects that a row of `--peer` subjects is compared with. */
async function withTickwork(runner: Runner, row: Row, notes: Set<string>): Promise<Row> {
  const rulesOf = new Map<string, Rules>();
  for (const name of row.subjects) {
    const trial = await runner.trial(name, row);
    if (typeof trial === 'string') continue;
    rulesOf.set(name, trial.rules);
    if (trial.lacks && (isFile(name) || workloadFile(row.workload)))
      notes.add(`${name} skips ${row.workload}: it has no \`${trial.lacks.join('`, `')}\`.`);
  }
  const subjects = lineUp(row.subjects, rulesOf);
  notes.add(`Ratios are against ${subjects[0]}.`);
  return { ...row, subjects };
}

async function main(): Promise<void> {
  const options = readOptions();
  if (options.help) return console.log(USAGE);
  const suites = plan(options);
  if (!suites.length) throw new Error('no row of those suites matches the other options');
  const total = suites.flatMap(({ rows }) => rows).length;
  const runner = new Runner(options.timeout);
  const run: Run = { machine: '', suites: [] };
  let started = 0;
  try {
    for (const suite of suites) {
      const milliseconds = options.milliseconds ?? SUITES[suite.name]?.milliseconds ?? 400;
      const rows: RowResult[] = [];
      const notes = new Set<string>();
      for (const planned of suite.rows) {
        const progress = `[${++started}/${total}] ${planned.workload} ${planned.size} ${planned.runtime}`;
        process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${progress}` : `${progress}\n`);
        const isOwn = options.peers || workloadFile(planned.workload);
        const row = isOwn ? await withTickwork(runner, planned, notes) : planned;
        const results = await runner.runRow(row, milliseconds);
        rows.push({ ...row, results });
        if (results.some((result) => isTooLight(result, row.size))) {
          notes.add(
            'Memory under a megabyte is mostly noise, so it has no ratio. Give a larger --size.',
          );
        }
      }
      run.suites.push({ ...suite, rows });
      console.log(`\n\n${suite.title}\n\n${suiteTable({ ...suite, rows })}`);
      const remarks = [...notes, ...reasonsUnranked(rows)];
      if (remarks.length) console.log(`\n${remarks.join('\n')}`);
    }
  } finally {
    await runner.close();
  }
  const chromium = runner.chromiumVersion ? `, Chromium ${runner.chromiumVersion}` : '';
  run.machine = `${cpus()[0].model.trim()}, ${cpus().length} cores, ${process.platform}, Node ${process.versions.node}${chromium}`;
  console.log(`\n${run.machine}`);
  if (options.json)
    writeFileSync(
      options.json,
      `${JSON.stringify(run, (_, value) => (typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(4)) : value))}\n`,
    );
}

main().catch((error) => {
  console.error(`\n${error.message}\nSee npm run bench -- --help`);
  process.exitCode = 1;
});
