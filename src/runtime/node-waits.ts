// The waits of one node, which stop and move with it.

import type { Scheduler } from '../api/scheduler.ts';
import type { Timer } from '../api/timer.ts';
import { readSeconds, readSignal, SignalWatch } from '../api/wait.ts';
import type { WaitOptions } from '../types.ts';

interface Wait {
  /** While it has no timer. */
  remaining: number;
  timer: Timer | undefined;
  finish(): void;
}

export class NodeWaits {
  private readonly waits = new Set<Wait>();
  private readonly watches = new Set<SignalWatch>();

  constructor(
    private scheduler: Scheduler | undefined,
    private isPaused: boolean,
  ) {}

  add(seconds: number, options: WaitOptions | undefined): Promise<void> {
    return new Promise((resolve, reject) => {
      const signal = readSignal(options);
      const finish = (): void => {
        if (!this.waits.delete(wait)) return;
        watch?.end();
        resolve();
      };
      const wait: Wait = { remaining: readSeconds(seconds), timer: undefined, finish };
      const stop = (): void => void (this.waits.delete(wait) && wait.timer?.cancel());
      this.waits.add(wait);
      this.place(wait);
      const watch = signal && new SignalWatch(signal, reject, stop, this.watches);
    });
  }

  runOn(scheduler: Scheduler | undefined, isPaused: boolean): void {
    if (scheduler === this.scheduler && isPaused === this.isPaused) return;
    this.scheduler = scheduler;
    this.isPaused = isPaused;
    this.waits.forEach((wait) => {
      if (wait.timer?.isActive === false) return;
      wait.remaining = wait.timer?.remaining ?? wait.remaining;
      wait.timer?.cancel();
      this.place(wait);
    });
  }

  drop(): void {
    this.runOn(undefined, true);
    this.waits.clear();
    this.watches.forEach((watch) => {
      watch.drop();
    });
  }

  private place(wait: Wait): void {
    // The waiting code runs after the frame, by when the node may have been cleaned up.
    const fire = (): void => void Promise.resolve().then(wait.finish);
    wait.timer = this.isPaused ? undefined : this.scheduler?.after(wait.remaining, fire);
  }
}
