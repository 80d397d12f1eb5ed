// Writes the docs' figures and chart from docs/benchmarks.json, a run of every suite.

import { readFileSync, writeFileSync } from 'node:fs';
import { drawChart } from './chart.ts';
import {
  bestPeer,
  digits,
  duration,
  label,
  markdownTable,
  measured,
  type RowResult,
  type Run,
  suiteTable,
} from './results.ts';
import { ranked } from './verdict.ts';
import { WORKLOADS } from './workloads/index.ts';

/** Each is taken where its users run the code. */
const HEADLINES: [suite: string, workload: string, size: number, text: string][] = [
  ['engine', 'game', 200, 'A game of 200 nodes, a frame'],
  ['engine', 'game', 2000, 'A game of 2,000 nodes'],
  ['engine', 'game', 20_000, 'A game of 20,000 nodes'],
  ['engine', 'sparse', 1000, '1,000 timers of 0.5 to 10 s, a frame'],
  ['engine', 'sparse', 100_000, '100,000 such timers'],
  ['handles', 'hold', 1000, 'The hold model with 1,000 pending, an event'],
  ['handles', 'hold', 100_000, 'With 100,000 pending'],
  ['handles', 'hold', 1_000_000, 'With a million pending'],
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
  const rows = HEADLINES.map(([suite, workload, size, text]) => {
    const row = rowsOf(suite).find(
      (each) => each.workload === workload && each.size === size,
    ) as RowResult;
    const against = (name: string | undefined): string => {
      const index = row.subjects.indexOf(name ?? '');
      const [ours, theirs] = [0, index].map((at) => ranked(row, at)?.median ?? NaN);
      return index < 0 ? '–' : `${digits(theirs / ours)}×`;
    };
    const { median, callsPerRound = 1 } = measured(row.results[0]) ?? { median: NaN };
    const peer = bestPeer(row)?.name;
    return [
      text,
      duration(workload === 'hold' ? median / callsPerRound : median),
      against('engine'),
      `${against(peer)} ${peer === 'engine' ? 'the engine' : peer}`,
    ];
  });
  const header = ['Workload', 'tickwork', 'Speed against the engine', 'Against the best peer'];
  return `${markdownTable(header, rows)}

Games and timers are timed in Chromium, through the nodes and main loop of the real cocos2d-html5, and
games on cold caches. The hold model is timed in Node. These are medians of one run, on
${run.machine}.`;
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
