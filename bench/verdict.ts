// Whether a subject did the work that it is compared on. Only one that did is ranked.

import type { Rules } from './loading.ts';
import type { Measurement } from './measure.ts';
import type { RowResult } from './results.ts';
import type { Absence } from './runtimes.ts';

export interface Verdict {
  kind: 'same' | 'other rules' | 'engine fault' | 'different work';
  /** Why the work is different. */
  reason?: string;
}

/** One timer more or less decides nothing. */
const SPARE_CALLS = 4;
const FEWEST_WEIGHED_BYTES = 1e6;

/** The path of a file has a dot or a slash, so it is never one of these. */
export function isTickwork(subject: string): boolean {
  return /^(tickwork[\w-]*|engine-install)(:|$)/.test(subject);
}

export function isPeer(subject: string): boolean {
  return !isTickwork(subject) && subject !== 'floor';
}

/**
 * The subjects of a row for `--peer`. The first is the one that ratios are taken against, and each
 * peer that claims Cocos's rules or exact time has a tickwork beside it that follows them.
 */
export function lineUp(named: string[], rulesOf: Map<string, Rules>): string[] {
  const areExact = named.filter(isPeer).map((name) => rulesOf.get(name) === 'exact');
  const exact = areExact.includes(true) ? ['tickwork:exact'] : [];
  const references = areExact.includes(false) ? ['tickwork', ...exact] : [...exact, 'tickwork'];
  return [...new Set([...named.filter(isTickwork), ...references, ...named])];
}

/**
 * Under half, both up to the checksum and while timed. Either alone can be chance: the first rounds
 * may end just before a burst, and a slow scheduler is timed over a few frames.
 */
function makesFarFewerCalls(theirs: Measurement, ours: Measurement): boolean {
  if (theirs.checkedCalls === undefined || ours.checkedCalls === undefined) return false;
  return (
    2 * theirs.checkedCalls + SPARE_CALLS < ours.checkedCalls &&
    2 * (theirs.callsPerRound ?? 0) < (ours.callsPerRound ?? Infinity)
  );
}

/** `undefined` for a subject that has no figure. */
export function verdictOn({ subjects, results }: RowResult, index: number): Verdict | undefined {
  const figures = results.map((result) => (typeof result === 'object' ? result : undefined));
  const [ours, theirs] = [figures[0], figures[index]];
  if (!theirs) return undefined;
  const different = (reason: string): Verdict => ({ kind: 'different work', reason });
  const { rules = 'own', failed, checksum, meetsEngineFault } = theirs.trial ?? {};
  if (failed) return different(`its \`${failed}\` does not do what bench/driver.ts says`);
  if (ours && makesFarFewerCalls(theirs, ours))
    return different(`it makes under half the calls of ${subjects[0]}`);

  const at = figures.findIndex(
    (each, at) => isTickwork(subjects[at]) && each?.trial?.rules === rules,
  );
  const reference = rules === 'own' ? undefined : figures[at];
  if (reference) {
    const isSame = theirs.checksum === reference.checksum;
    const isExcused = rules === 'cocos' && meetsEngineFault;
    if (checksum !== reference.trial?.checksum || !(isSame || isExcused)) {
      return different(
        `it is held to \`rules: '${rules}'\`, but its calls or their \`dt\` are not those of ${subjects[at]}`,
      );
    }
    if (!isSame) return { kind: 'engine fault' };
  }
  return { kind: theirs.checksum === ours?.checksum ? 'same' : 'other rules' };
}

export function isTooLight(result: Measurement | Absence, size: number): boolean {
  return (
    typeof result === 'object' && !!result.isBytes && result.median * size < FEWEST_WEIGHED_BYTES
  );
}

/** A subject's figure, if it may be compared. */
export function ranked(row: RowResult, index: number): Measurement | undefined {
  if (isTooLight(row.results[index], row.size)) return undefined;
  const kind = verdictOn(row, index)?.kind;
  return kind && kind !== 'different work' ? (row.results[index] as Measurement) : undefined;
}
