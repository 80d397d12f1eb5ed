// Writes the docs' figures and chart from docs/benchmarks.json, a run of every suite.

import { readFileSync, writeFileSync } from 'node:fs';
import { drawChart } from './chart.ts';
import {
  bestPeer,
  cost,
  digits,
  label,
  markdownTable,
  measured,
  type RowResult,
  type Run,
  suiteTable,
} from './results.ts';
import { WORKLOADS } from './workloads/index.ts';

const HEADLINES: [workload: string, size: number, text: string][] = [
  ['game', 2000, 'A game of 2,000 nodes, on cold caches'],
  ['hot', 1000, '1,000 timers of 10 to 50 ms'],
  ['sparse', 100_000, '100,000 game timers'],
  ['idle', 1_000_000, 'A million long timers'],
  ['dense', 100_000, '100,000 timers that fire on every frame'],
  ['churn', 10_000, 'Scheduling and unscheduling 10,000'],
  ['memory', 1_000_000, 'Memory for each timer'],
];

const run: Run = JSON.parse(readFileSync('docs/benchmarks.json', 'utf8'));

function rowsOf(name: string): RowResult[] {
  const suite = run.suites.find((each) => each.name === name);
  if (!suite) throw new Error(`docs/benchmarks.json has no ${name} suite. Run with --suite all.`);
  return suite.rows;
}

function fill(path: string, sections: Record<string, string>): void {
  let text = readFileSync(path, 'utf8');
  for (const [name, content] of Object.entries(sections)) {
    const section = new RegExp(`(<!-- ${name} -->).*(<!-- /${name} -->)`, 's');
    text = text.replace(section, (_, open, close) => `${open}\n${content}\n${close}`);
  }
  writeFileSync(path, text);
}

function headline(): string {
  const rows = HEADLINES.map(([workload, size, text]) => {
    const row = run.suites
      .flatMap((suite) => suite.rows)
      .find(
        (each) => each.workload === workload && each.size === size && each.subjects[1] === 'cocos',
      ) as RowResult;
    const pair = { ...row, subjects: row.subjects.slice(0, 2), results: row.results.slice(0, 2) };
    return [
      text,
      ...pair.results.map((result) => cost(row, result)),
      `${digits(bestPeer(pair)?.ratio ?? NaN)}×`,
    ];
  });
  return `${markdownTable(['Workload', 'tickwork', 'Cocos', 'Ratio'], rows)}\n\nMedians of one run, on ${run.machine}.`;
}

/** For each workload, the sizes at which the best peer has the lower median. */
function rowsLost(): string {
  const lost = new Map<string, Map<string, string>>();
  for (const row of run.suites.flatMap(({ name, rows }) => (name === 'sweep' ? [] : rows))) {
    const peer = bestPeer(row);
    if (!peer || peer.ratio >= 1 || !measured(row.results[0])) continue;
    const [workload, size] = label(row);
    const sizes = lost.get(workload) ?? new Map<string, string>();
    if (!sizes.has(size))
      lost.set(workload, sizes.set(size, `${size} (${peer.name}, ${digits(1 / peer.ratio)}×)`));
  }
  const rows = [...lost].map(([workload, sizes]) => [workload, [...sizes.values()].join('; ')]);
  return markdownTable(['Workload', 'Size (the peer, and how much faster it is)'], rows);
}

fill('README.md', { headline: headline() });
fill('docs/benchmarks.md', {
  machine: `Every table here is from one run, on ${run.machine}.`,
  workloads: markdownTable(
    ['Workload', 'A round'],
    Object.entries(WORKLOADS).map(([name, { about }]) => [name, about]),
  ),
  lost: rowsLost(),
  results: run.suites.map((suite) => `## ${suite.title}\n\n${suiteTable(suite)}`).join('\n\n'),
});
await drawChart(
  {
    Node: rowsOf('scaling'),
    Chromium: rowsOf('chromium').filter((row) => row.workload === 'sparse'),
  },
  'docs/frame-cost.png',
);
