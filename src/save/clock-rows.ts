// The clocks in a save: the scheduler's, and each scope's.

import {
  CLOCK_IS_EXACT,
  CLOCK_NOW,
  CLOCK_REWOUND,
  CLOCK_TOTAL,
  CLOCK_TOTAL_ERROR,
  SCOPE_ANCHORS,
  SCOPE_CLEARS,
  SCOPE_IS_PAUSED,
  SCOPE_IS_TARGET_PAUSED,
  SCOPE_SCALE,
  SCOPE_TARGET_RATE,
} from '../../assembly/protocol.ts';
import type { Scheduler } from '../api/scheduler.ts';
import type { Timeline } from '../bridge/timeline.ts';
import { damaged, type Reader, type Writer } from './bytes.ts';

export const SCOPE_CLOCK_BYTES = 56;

const TIMINGS = ['cocos', 'exact'];
const CLOCK_FIELDS = [CLOCK_NOW, CLOCK_TOTAL, CLOCK_TOTAL_ERROR, CLOCK_REWOUND];
const ANCHORS = [0, 1, 2, 3].map((index) => SCOPE_ANCHORS + index);

/** Whether two times differ by no more than rounding could make them, beside a third. */
export function isAbout(time: number, other: number, size: number): boolean {
  return Math.abs(time - other) <= 1e-6 * Math.max(1, Math.abs(time), Math.abs(size));
}

export function writeClock(writer: Writer, scheduler: Scheduler): void {
  const { timeline } = scheduler._handles;
  timeline.core.describeClock(timeline.address);
  writer.word(TIMINGS.indexOf(scheduler.timing));
  writer.word(timeline.description[CLOCK_IS_EXACT]);
  writer.double(scheduler.getTimeScale());
  for (const field of CLOCK_FIELDS) writer.double(timeline.description[field]);
}

export function readClock(reader: Reader, scheduler: Scheduler): void {
  const { timeline } = scheduler._handles;
  const timing = TIMINGS[reader.below(TIMINGS.length, 'its timing')];
  if (timing !== scheduler.timing) {
    throw new Error(
      `tickwork: the save has ${timing} timing, so load it into new Scheduler({ timing: '${timing}' })`,
    );
  }
  const isExact = reader.below(2, "its clock's flag");
  scheduler.setTimeScale(reader.finite('its time scale', timeline.isExact ? 0 : -Infinity));
  const { description } = timeline;
  description[CLOCK_IS_EXACT] = isExact;
  for (const field of CLOCK_FIELDS) description[field] = reader.finite('its time');
  const total = description[CLOCK_TOTAL] + description[CLOCK_TOTAL_ERROR];
  const mayBeRewound = isExact && !timeline.isExact;
  const isPossible =
    isAbout(description[CLOCK_NOW], total, 0) &&
    isExact >= +timeline.isExact &&
    (mayBeRewound || description[CLOCK_REWOUND] === 0);
  if (!isPossible) throw damaged('its clock is wrong');
  timeline.core.loadClock(timeline.address);
}

export function writeScopeClock(writer: Writer, described: Float64Array): void {
  writer.word(described[SCOPE_IS_PAUSED]);
  writer.word(described[SCOPE_IS_TARGET_PAUSED]);
  for (const field of [SCOPE_SCALE, SCOPE_TARGET_RATE, ...ANCHORS]) writer.double(described[field]);
}

/** The scope must be new. */
export function readScopeClock(reader: Reader, timeline: Timeline, id: number): void {
  const { description } = timeline;
  description[SCOPE_CLEARS] = 0;
  description[SCOPE_IS_PAUSED] = reader.below(2, "a scope's flag");
  description[SCOPE_IS_TARGET_PAUSED] = reader.below(2, "a scope's flag");
  description[SCOPE_SCALE] = reader.finite("a scope's scale", 0);
  description[SCOPE_TARGET_RATE] = reader.finite("a target's scale", Number.MIN_VALUE);
  for (const field of ANCHORS) description[field] = reader.finite("a scope's time");
  timeline.core.loadScope(timeline.address, id, 0);
}
