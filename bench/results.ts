// The shape of a run's JSON, and the tables made from it.

import type { Measurement } from './measure.ts';
import type { Absence } from './runtimes.ts';
import type { Row } from './suites.ts';
import { workloadNamed } from './workloads/index.ts';

export interface RowResult extends Row {
  /** In the order of `subjects`. */
  results: (Measurement | Absence)[];
}

export interface SuiteResult {
  name: string;
  title: string;
  rows: RowResult[];
}

export interface Run {
  machine: string;
  suites: SuiteResult[];
}

export function measured(result: Measurement | Absence | undefined): Measurement | undefined {
  return typeof result === 'object' ? result : undefined;
}

function isPeer(subject: string): boolean {
  return !/^(tickwork|floor$|engine-install$)/.test(subject);
}

export function digits(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: value < 1 ? 2 : 3 });
}

export function duration(milliseconds: number): string {
  if (milliseconds < 0.001) return `${digits(milliseconds * 1e6)} ns`;
  return milliseconds < 1 ? `${digits(milliseconds * 1000)} µs` : `${digits(milliseconds)} ms`;
}

export function cost(row: Row, result: Measurement | Absence): string {
  if (typeof result === 'string') return result === 'unsupported' ? '–' : result;
  return workloadNamed(row.workload).measures === 'memory'
    ? `${digits(result.median)} B`
    : duration(result.median);
}

function spikes(result: Measurement | Absence): string[] {
  const { p99, worst } = measured(result) ?? {};
  return [p99, worst].map((time) => (time === undefined ? '' : duration(time)));
}

/** The peer with the lowest median, and its cost over the first subject's. */
export function bestPeer(row: RowResult): { name: string; ratio: number } | undefined {
  const ours = measured(row.results[0]);
  const ratios = row.subjects.flatMap((name, index) => {
    const theirs = measured(row.results[index]);
    return ours && theirs && isPeer(name) ? [{ name, ratio: theirs.median / ours.median }] : [];
  });
  return ratios.sort((a, b) => a.ratio - b.ratio)[0];
}

export function markdownTable(header: string[], rows: string[][]): string {
  const cells = [header, ...rows].map((row) => row.map((cell) => cell.replace(/[|<\\]/g, '\\$&')));
  const widths = header.map((_, column) => Math.max(3, ...cells.map((row) => row[column].length)));
  const line = (row: string[]): string =>
    `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [
    line(cells[0]),
    line(widths.map((width) => '-'.repeat(width))),
    ...cells.slice(1).map(line),
  ].join('\n');
}

export function label(row: Row): string[] {
  const unusual = [row.runtime, row.start ?? 'warm'].filter((each) => !/node|warm/.test(each));
  return [
    row.workload + (unusual.length ? ` (${unusual.join(', ')})` : ''),
    row.size.toLocaleString('en-US'),
  ];
}

/** The index of the subject that a row's target is against. */
function cheapestOther({ results }: RowResult): number {
  const medians = results.map((result) => measured(result)?.median ?? Infinity).slice(1);
  return 1 + medians.indexOf(Math.min(...medians));
}

function targetsTable(rows: RowResult[]): string {
  const header = [
    'Workload',
    'Size',
    'Subject',
    'Median',
    'p99',
    'Worst',
    'Against',
    'Median',
    'Ratio',
    'Target',
    'Checksum',
  ];
  const cells = rows.map((row) => {
    const [ours] = row.results;
    const rival = cheapestOther(row);
    const theirs = row.results[rival];
    const ratio = (measured(theirs)?.median ?? NaN) / (measured(ours)?.median ?? NaN);
    const target = row.target as number;
    return [
      ...label(row),
      row.subjects[0],
      cost(row, ours),
      ...spikes(ours),
      row.subjects[rival],
      cost(row, theirs),
      Number.isNaN(ratio) ? '' : `${digits(ratio)}×`,
      `${digits(target)}×${ratio < target ? ' missed' : ''}`,
      Number.isNaN(ratio)
        ? ''
        : measured(ours)?.checksum === measured(theirs)?.checksum
          ? 'same'
          : 'other rules',
    ];
  });
  return markdownTable(header, cells);
}

/** A subject's median, and its calls a round if they are not about the first subject's. */
function costAndCalls(row: RowResult, index: number): string {
  const result = row.results[index];
  if (!result) return '';
  const calls = measured(result)?.callsPerRound ?? 0;
  const ourCalls = measured(row.results[0])?.callsPerRound ?? 0;
  const differs = Math.abs(calls - ourCalls) > 0.05 * ourCalls + 0.5 && measured(result);
  return cost(row, result) + (differs ? ` (${digits(calls)} calls)` : '');
}

function comparisonTable(rows: RowResult[]): string {
  const [first, ...others] = [...new Set(rows.flatMap((row) => row.subjects))];
  const cells = rows.map((row) => {
    const peer = bestPeer(row);
    const ours = row.results[row.subjects.indexOf(first)];
    return [
      ...label(row),
      digits(measured(row.results[0])?.callsPerRound ?? 0),
      ...(ours ? [cost(row, ours), ...spikes(ours)] : ['', '', '']),
      ...others.map((name) => costAndCalls(row, row.subjects.indexOf(name))),
      peer ? `${digits(peer.ratio)}×` : '',
    ];
  });
  return markdownTable(
    ['Workload', 'Size', 'Calls', first, 'p99', 'Worst', ...others, 'Over best peer'],
    cells,
  );
}

/** A workload a line and a size a column, each cell the second subject's cost over the first's. */
function sweepTable(rows: RowResult[]): string {
  const sizes = [...new Set(rows.map((row) => label(row)[1]))];
  const lines = new Map<string, string[]>();
  for (const row of rows) {
    const [workload, size] = label(row);
    const [ours, theirs, floor] = row.results.map((result) => measured(result)?.median ?? NaN);
    const isShort = theirs / ours < (row.size < 100 ? 1 : 1.5) && !(ours < 1.1 * floor);
    const line = lines.get(workload) ?? sizes.map(() => '');
    line[sizes.indexOf(size)] =
      `${digits(theirs / ours)}× (${digits(theirs / floor)}×)${isShort ? ' missed' : ''}`;
    lines.set(workload, line);
  }
  return markdownTable(
    ['Workload', ...sizes],
    [...lines].map(([workload, cells]) => [workload, ...cells]),
  );
}

export function suiteTable({ name, rows }: SuiteResult): string {
  if (name === 'sweep') return sweepTable(rows);
  return rows.every((row) => row.target) ? targetsTable(rows) : comparisonTable(rows);
}
