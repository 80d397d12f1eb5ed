// Timers that only repeat, at any intervals and frame rate.

import type { Range } from '../world.ts';
import type { Workload } from './workload.ts';

interface Variation {
  /** Each has a repeat count, which outlasts the run. */
  isCounted?: boolean;
  /** Frames come at exactly this rate. */
  fps?: number;
  /** The time scale keeps sweeping from a quarter to four, and back. */
  wobbles?: boolean;
}

const LONG_REPEAT = 1e9;
const FRAMES_PER_WOBBLE = 240;

export function repeating(intervals: Range, about: string, variation: Variation = {}): Workload {
  const { isCounted, fps, wobbles } = variation;
  return {
    about,
    needs: [isCounted ? 'schedule' : 'every', wobbles ? 'setTimeScale' : 'update'],
    settlesAfter: intervals[1],
    isBursty: wobbles || (intervals[0] === intervals[1] && intervals[0] > 0),
    setUp(world, size) {
      const { driver } = world;
      world.forEachPair(world.addTargets(size / 2), intervals, (callback, target, interval) => {
        if (isCounted) driver.schedule(callback, target, interval, LONG_REPEAT, 0);
        else driver.every(callback, target, interval);
      });
      if (!fps && !wobbles) return { step: (dt) => driver.update(dt) };
      let frame = 0;
      return {
        step(dt) {
          if (wobbles)
            driver.setTimeScale(4 ** Math.sin((2 * Math.PI * frame++) / FRAMES_PER_WOBBLE));
          // The long frames that settle a workload stay as they are.
          driver.update(fps && dt < 0.018 ? 1 / fps : dt);
        },
      };
    },
  };
}

export const REPEATING_FORM = 'every:SECONDS[-SECONDS][:counted][:RATEfps][:wobbling]';

/** Reads a name such as `every:0.1-2:counted:30fps`. */
export function parseRepeating(name: string): Workload | undefined {
  const match = /^every:([\d./]+)(?:-([\d./]+))?(:counted)?(?::(\d+)fps)?(:wobbling)?$/.exec(name);
  if (!match) return undefined;
  const [, low, high = low, counted, fps, wobbling] = match;
  const [first, last] = [low, high].map((text) =>
    text
      .split('/')
      .map(Number)
      .reduce((a, b) => a / b),
  );
  if (!(first <= last)) return undefined;
  return repeating([first, last], name, { isCounted: !!counted, fps: +fps, wobbles: !!wobbling });
}
