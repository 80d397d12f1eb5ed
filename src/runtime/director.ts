import type { Scheduler } from '../api/scheduler.ts';
import { checkFunction, readFinite } from '../arguments.ts';
import { badValue } from '../errors.ts';
import type { SchedulerOptions } from '../types.ts';
import { DEFAULT_FPS, FrameLoop } from './frame-loop.ts';
import { NodeScheduler } from './node-scheduler.ts';
import { type SceneNode, stageNodeOf } from './scene-node.ts';
import { SceneStack } from './scene-stack.ts';

export interface DirectorOptions {
  /** Its scheduler's timing. */
  timing?: SchedulerOptions['timing'];
  /** The most frames a second. The default is the screen's rate, or 60 without a screen. */
  maxFps?: number;
  /** The longest `dt`, in seconds. The default is 0.2, or two frames if that is longer. */
  maxDelta?: number;
  /** Makes every `dt` exactly this, as many times a frame as real time calls for. */
  fixedStep?: number;
  /** The most fixed steps in a frame. The default is 5, or two frames' worth if that is more. */
  maxSteps?: number;
  /** Takes each error that a callback or a hook throws. The default is `console.error`. */
  onError?: (error: unknown) => void;
}

const DEFAULT_MAX_DELTA = 0.2;
const DEFAULT_MAX_STEPS = 5;
/** A step that real time misses by a rounding error is still taken. */
const STEP_TOLERANCE = 1e-6;

let shared: Director | undefined;

function readPositive(name: string, value: unknown): number | undefined {
  if (value == null) return undefined;
  const number = readFinite(name, value, true);
  if (number <= 0) throw badValue(RangeError, name, 'above 0', value);
  return number;
}

/** Drives a scheduler from real time, and switches scenes between frames. */
export class Director {
  /** The shared director, made on first use. */
  static getInstance(): Director {
    shared ??= new Director();
    return shared;
  }

  private readonly scheduler: Scheduler;
  private readonly scenes = new SceneStack();
  private readonly loop: FrameLoop;
  private readonly onError: (error: unknown) => void;
  private readonly maxDelta: number;
  private readonly fixedStep: number | undefined;
  private readonly maxSteps: number;
  private unspentTime = 0;
  private paused = false;
  private hasJustResumed = false;
  private isTicking = false;

  constructor(options?: DirectorOptions) {
    const maxFps = readPositive('maxFps', options?.maxFps);
    const twoFrames = 2 / (maxFps ?? DEFAULT_FPS);
    this.maxDelta =
      readPositive('maxDelta', options?.maxDelta) ?? Math.max(DEFAULT_MAX_DELTA, twoFrames);
    this.fixedStep = readPositive('fixedStep', options?.fixedStep);
    this.maxSteps =
      readPositive('maxSteps', options?.maxSteps) ??
      Math.max(DEFAULT_MAX_STEPS, twoFrames / (this.fixedStep ?? Infinity));
    const onError = options?.onError ?? ((error) => console.error(error));
    checkFunction('onError', onError);
    this.onError = (error) => {
      try {
        onError(error);
      } catch (handlerError) {
        console.error(handlerError);
      }
    };
    this.scheduler = new NodeScheduler({ timing: options?.timing, onError: this.onError });
    this.loop = new FrameLoop(maxFps, (seconds) => this.runRealFrame(seconds));
  }

  get isRunning(): boolean {
    return this.loop.isRunning;
  }

  get isPaused(): boolean {
    return this.paused;
  }

  get runningScene(): SceneNode | undefined {
    return this.scenes.running?.owner as SceneNode | undefined;
  }

  getScheduler(): Scheduler {
    return this.scheduler;
  }

  start(): void {
    this.loop.start();
  }

  /** Nothing is left that keeps a process alive. Timers and scenes stay, for the next `start`. */
  stop(): void {
    this.loop.stop();
    this.unspentTime = 0;
  }

  /** Frames go on, and switch scenes, but skip the scheduler. */
  pause(): void {
    this.paused = true;
  }

  resume(): void {
    this.hasJustResumed ||= this.paused;
    this.paused = false;
  }

  /** Runs one frame with exactly this `dt`. */
  tick(dt: number): void {
    const seconds = readFinite('dt', dt, this.scheduler.timing === 'cocos');
    if (this.isTicking) throw new Error('tickwork: tick was called from inside a frame');
    this.isTicking = true;
    try {
      if (!this.paused) this.scheduler.update(seconds);
      try {
        this.scenes.switchScenes(this.scheduler);
      } catch (error) {
        this.onError(error);
      }
    } finally {
      this.isTicking = false;
    }
  }

  /** Starts the first scene, or replaces the current one. */
  runScene(scene: SceneNode): void {
    this.replaceScene(scene);
  }

  /** The current scene is cleaned up. */
  replaceScene(scene: SceneNode): void {
    this.scenes.replace(stageNodeOf('scene', scene));
  }

  /** The current scene is only paused, until this one is popped. */
  pushScene(scene: SceneNode): void {
    this.scenes.push(stageNodeOf('scene', scene));
  }

  /** The current scene is cleaned up. */
  popScene(): void {
    this.scenes.pop();
  }

  private runRealFrame(seconds: number): void {
    const dt = this.hasJustResumed ? 0 : Math.min(seconds, this.maxDelta);
    this.hasJustResumed = false;
    const { fixedStep } = this;
    if (!fixedStep || this.paused) {
      this.tick(dt);
      return;
    }
    this.unspentTime += dt;
    const steps = Math.floor(this.unspentTime / fixedStep + STEP_TOLERANCE);
    // Time for steps over the cap is dropped, or a slow machine would fall ever further behind.
    this.unspentTime -= steps * fixedStep;
    for (let step = 0; step < Math.min(steps, this.maxSteps) && this.isRunning; step++) {
      this.tick(fixedStep);
    }
  }
}
