import { NAMES, TITLES } from './contenders.ts';
import { element, setText } from './element.ts';
import { formatCount, formatDuration, formatRoughly } from './format.ts';
import type { Result } from './measurement.ts';

const NO_FIGURE = '–';

function showVerdict(verdict: string, detail: string, result?: Result): void {
  setText('verdict', verdict);
  setText('detail', detail);
  element('verdict').className = result?.winner ?? '';
  element('progress').hidden = true;
  for (const name of NAMES) {
    setText(`${name}-time`, result ? formatDuration(result.medians[name]) : NO_FIGURE);
    const share = result ? result.medians[name] / Math.max(...Object.values(result.medians)) : 0;
    element(`${name}-bar`).style.width = `${100 * share}%`;
  }
}

/** Takes down every figure. */
export function showProgress(stage: string, progress: number): void {
  showVerdict(`${stage}…`, '');
  Object.assign(element('progress'), { hidden: false, value: progress });
  for (const half of ['inner', 'outer']) setText(`${half}-calls`, NO_FIGURE);
}

export function showResult(result: Result): void {
  const { winner, ratio, frames } = result;
  showVerdict(
    winner ? `${TITLES[winner]} is ${formatRoughly(ratio)}× as fast` : 'No clear winner',
    `Time per frame over ${formatCount(frames)} frames of identical calls.`,
    result,
  );
}

export function showUnequalWork(): void {
  showVerdict('No fair comparison', 'The two schedulers made different calls.');
}

export function showCallsPerFrame(inner: number, outer: number): void {
  setText('inner-calls', formatRoughly(inner));
  setText('outer-calls', formatRoughly(outer));
}
