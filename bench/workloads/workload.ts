import type { Driver } from '../driver.ts';
import type { Range, World } from '../world.ts';

export const SPARSE: Range = [0.5, 10];

/** One round of a workload, which is one frame unless it says otherwise. */
export interface Round {
  /** The part that is timed. */
  step(dt: number): void;
  /** Comes before each step, and is not timed. */
  prepare?(dt: number): void;
}

export interface Workload {
  about: string;
  needs: (keyof Driver)[];
  /** Seconds of game time after which its timers are out of step, and have made calls to check. For a file, 10 by default. */
  settlesAfter?: number;
  /** Most rounds have no call and a few have all, so their mean is taken. */
  isBursty?: boolean;
  /**
   * A target loses its last timer during a frame, on which the engine skips another. Subjects with
   * Cocos's rules may then differ in their checksums, and are compared by their calls.
   */
  meetsEngineFault?: boolean;
  /** What is measured, if not the time of a round: bytes a timer, or the time to set up. */
  measures?: 'memory' | 'startup';
  /** For `memory`, the result's `step` does the scheduling that is weighed. */
  setUp(world: World, size: number): Round;
}

export function frames(world: World): Round {
  const { driver } = world;
  return { step: (dt) => driver.update(dt) };
}
