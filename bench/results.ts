// The shape of a run's JSON, and the tables made from it.

import type { Measurement } from './measure.ts';
import type { Absence } from './runtimes.ts';
import type { Row } from './suites.ts';
import { isPeer, ranked, verdictOn } from './verdict.ts';
import { WORKLOADS } from './workloads/index.ts';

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

export function digits(value: number): string {
  return value.toLocaleString('en-US', { maximumSignificantDigits: value < 1 ? 2 : 3 });
}

export function duration(milliseconds: number): string {
  if (milliseconds < 0.001) return `${digits(milliseconds * 1e6)} ns`;
  return milliseconds < 1 ? `${digits(milliseconds * 1000)} µs` : `${digits(milliseconds)} ms`;
}

export function cost(row: Row, result: Measurement | Absence): string {
  if (typeof result === 'string') return result === 'unsupported' ? '–' : result;
  return result.isBytes || WORKLOADS[row.workload]?.measures === 'memory'
    ? `${digits(result.median)} B`
    : duration(result.median);
}

function spikes(result: Measurement | Absence): string[] {
  const { p99, worst } = measured(result) ?? {};
  return [p99, worst].map((time) => (time === undefined ? '' : duration(time)));
}

/** The ranked peer with the lowest median, and its cost over the first subject's. */
export function bestPeer(row: RowResult): { name: string; ratio: number } | undefined {
  const ours = ranked(row, 0);
  const ratios = row.subjects.flatMap((name, index) => {
    const theirs = ranked(row, index);
    return ours && theirs && isPeer(name) ? [{ name, ratio: theirs.median / ours.median }] : [];
  });
  return ratios.sort((a, b) => a.ratio - b.ratio)[0];
}

/** Paths come from users. Backticks are left, as the workloads' descriptions have code in them. */
function asText(cell: string): string {
  return cell.replace(/[|<\\*[\]~&]|(?<![a-z\d])_|_(?![a-z\d])/gi, '\\$&').replace(/[\r\n]+/g, ' ');
}

export function markdownTable(header: string[], rows: string[][]): string {
  const cells = [header, ...rows].map((row) => row.map(asText));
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
function cheapestOther(row: RowResult): number {
  const medians = row.results.map((_, index) => ranked(row, index)?.median ?? Infinity).slice(1);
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
    const ratio = (ranked(row, rival)?.median ?? NaN) / (ranked(row, 0)?.median ?? NaN);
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
      (measured(ours) && verdictOn(row, ranked(row, 0) ? rival : 0)?.kind) ?? '',
    ];
  });
  return markdownTable(header, cells);
}

/** A subject's median, with its calls a round and its verdict where they are not as the first's. */
function costAndCalls(row: RowResult, index: number): string {
  const result = row.results[index];
  if (!result) return '';
  const calls = measured(result)?.callsPerRound ?? 0;
  const ourCalls = measured(row.results[0])?.callsPerRound ?? 0;
  const differs = Math.abs(calls - ourCalls) > 0.05 * ourCalls + 0.5 && measured(result);
  const kind = verdictOn(row, index)?.kind;
  const remarks = [
    ...(kind === 'different work' || kind === 'engine fault' ? [kind] : []),
    ...(differs ? [`${digits(calls)} calls`] : []),
  ];
  return cost(row, result) + (remarks.length ? ` (${remarks.join(', ')})` : '');
}

function comparisonTable(rows: RowResult[]): string {
  const [first, ...others] = [...new Set(rows.flatMap((row) => row.subjects))];
  const cells = rows.map((row) => {
    const peer = bestPeer(row);
    const ours = row.results[row.subjects.indexOf(first)];
    return [
      ...label(row),
      digits(measured(row.results[0])?.callsPerRound ?? 0),
      ...(ours ? [costAndCalls(row, row.subjects.indexOf(first)), ...spikes(ours)] : ['', '', '']),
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
    const [ours, theirs, floor] = row.results.map((_, index) => ranked(row, index)?.median ?? NaN);
    const isShort = theirs / ours < (row.size < 100 ? 1 : 1.5) && !(ours < 1.1 * floor);
    const line = lines.get(workload) ?? sizes.map(() => '');
    const isDifferent = [0, 1].some((index) => verdictOn(row, index)?.kind === 'different work');
    line[sizes.indexOf(size)] = isDifferent
      ? 'different work'
      : `${digits(theirs / ours)}× (${digits(theirs / floor)}×)${isShort ? ' missed' : ''}`;
    lines.set(workload, line);
  }
  return markdownTable(
    ['Workload', ...sizes],
    [...lines].map(([workload, cells]) => [workload, ...cells]),
  );
}

/** Why subjects are not ranked, each reason once. */
export function reasonsUnranked(rows: RowResult[]): string[] {
  const reasons = rows.flatMap((row) =>
    row.subjects.flatMap((name, index) => {
      const reason = verdictOn(row, index)?.reason;
      return reason ? [`${name} did different work on ${row.workload}: ${reason}.`] : [];
    }),
  );
  return [...new Set(reasons)];
}

export function suiteTable({ name, rows }: SuiteResult): string {
  // With `--peer`, the sweep has other subjects than the three that its table is made for.
  if (name === 'sweep' && rows.every((row) => row.subjects.join() === 'tickwork,cocos,floor'))
    return sweepTable(rows);
  return rows.every((row) => row.target) ? targetsTable(rows) : comparisonTable(rows);
}
