// The running statistic for one choice of settings.

import type { PerScheduler, SchedulerName } from './contenders.ts';

const WARM_UP_FRAMES = 60;
const FRAMES_PER_SAMPLE = 12;
/** A sample goes on until the faster side has lasted this many steps of the clock. */
const TICKS_PER_SAMPLE = 10;
const SAMPLES_FOR_RESULT = 5;
const SMALLEST_WINNING_RATIO = 1.05;

export interface Result {
  /** Milliseconds a frame. */
  medians: PerScheduler<number>;
  /** The slower over the faster. */
  ratio: number;
  /** None if chance could explain the difference. */
  winner: SchedulerName | undefined;
  frames: number;
}

function insertSorted(sorted: number[], value: number): void {
  sorted.splice(sorted.findLastIndex((other) => other <= value) + 1, 0, value);
}

const medianOf = (sorted: number[]) =>
  (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;

export class Measurement {
  private warmUpLeft = WARM_UP_FRAMES;
  private open = { stock: 0, tickwork: 0, frames: 0 };
  private readonly samples: PerScheduler<number[]> = { stock: [], tickwork: [] };
  private readonly wins: PerScheduler<number> = { stock: 0, tickwork: 0 };
  private frames = 0;

  constructor(private readonly clockTick: number) {}

  get isWarmingUp(): boolean {
    return this.warmUpLeft > 0;
  }

  /** From 0 to 1, where there is a result. */
  get progress(): number {
    const framesLeft =
      this.warmUpLeft +
      FRAMES_PER_SAMPLE * Math.max(0, SAMPLES_FOR_RESULT - this.samples.stock.length);
    return 1 - framesLeft / (WARM_UP_FRAMES + FRAMES_PER_SAMPLE * SAMPLES_FOR_RESULT);
  }

  /** Returns the sample that this frame completes, if any: each side's mean time a frame. */
  addFrame(times: PerScheduler<number>): PerScheduler<number> | undefined {
    if (this.isWarmingUp) {
      this.warmUpLeft--;
      return;
    }
    this.open.stock += times.stock;
    this.open.tickwork += times.tickwork;
    this.open.frames++;
    const { stock, tickwork, frames } = this.open;
    if (frames < FRAMES_PER_SAMPLE) return;
    if (Math.min(stock, tickwork) < TICKS_PER_SAMPLE * this.clockTick) return;
    this.open = { stock: 0, tickwork: 0, frames: 0 };
    this.frames += frames;
    if (stock !== tickwork) this.wins[stock < tickwork ? 'stock' : 'tickwork']++;
    const sample = { stock: stock / frames, tickwork: tickwork / frames };
    insertSorted(this.samples.stock, sample.stock);
    insertSorted(this.samples.tickwork, sample.tickwork);
    return sample;
  }

  result(): Result | undefined {
    const { samples, wins, frames } = this;
    const count = samples.stock.length;
    if (count < SAMPLES_FOR_RESULT) return;
    const medians = { stock: medianOf(samples.stock), tickwork: medianOf(samples.tickwork) };
    const faster = medians.stock < medians.tickwork ? 'stock' : 'tickwork';
    const slower = faster === 'stock' ? 'tickwork' : 'stock';
    const ratio = medians[slower] / medians[faster];
    // A sign test: between equals, the lead has a standard deviation of √count.
    const hasClearLead = wins[faster] - wins[slower] > 2 * Math.sqrt(count);
    const winner = hasClearLead && ratio >= SMALLEST_WINNING_RATIO ? faster : undefined;
    return { medians, ratio, winner, frames };
  }
}
