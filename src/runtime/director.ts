import type { Scheduler } from '../api/scheduler.ts';
import { checkFunction, readFinite } from '../arguments.ts';
import { waitsEnded } from '../bridge/frames.ts';
import { afterPromises } from '../bridge/promises.ts';
import { badValue, NO_SOURCE } from '../errors.ts';
import type { ErrorHandler, SchedulerOptions } from '../types.ts';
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
  /** Makes every `dt` exactly this, as many times a frame as scaled time calls for. */
  fixedStep?: number;
  /** The most fixed steps in a frame at scale 1. The default is 5, or two frames' worth if that is more. */
  maxSteps?: number;
  /** Takes each error that a callback or a hook throws. The default is `console.error`. */
  onError?: ErrorHandler;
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

  private readonly scheduler: NodeScheduler;
  private readonly scenes = new SceneStack();
  private readonly loop: FrameLoop;
  private readonly onError: ErrorHandler;
  private readonly maxDelta: number;
  private readonly fixedStep: number | undefined;
  private readonly maxSteps: number;
  /** How much of the next fixed step's time has passed, from 0 to 1. */
  private stepProgress = 0;
  /** The real time of frames that came while a step was waiting for promises. */
  private owedSeconds = 0;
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
    const onError: ErrorHandler = options?.onError ?? ((error) => console.error(error));
    checkFunction('onError', onError);
    this.onError = (error, source) => {
      try {
        onError(error, source);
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
    this.stepProgress = this.owedSeconds = 0;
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
    this.runFrame(readFinite('dt', dt, this.scheduler.timing === 'cocos'), false);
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

  /** With no `dt`, it only switches scenes. It gives a promise only if a wait ends in a fixed step. */
  private runFrame(dt: number | undefined, isFixed: boolean): Promise<void> | undefined {
    if (this.isTicking) throw new Error('tickwork: tick was called from inside a frame');
    this.isTicking = true;
    let rest: Promise<void> | undefined;
    try {
      if (!this.paused && dt !== undefined) {
        if (isFixed) rest = this.scheduler.takeFixedStep(dt);
        else this.scheduler.update(dt);
      }
      rest = rest
        ? rest.catch((error) => this.onError(error, NO_SOURCE)).then(() => this.switchScenes(true))
        : this.switchScenes(isFixed);
    } finally {
      this.isTicking = rest !== undefined;
    }
    return rest?.then(() => {
      this.isTicking = false;
    });
  }

  /** A scene's cleanup may reject waits, whose code must run before the next fixed step. */
  private switchScenes(isFixed: boolean): Promise<void> | undefined {
    const endedBefore = waitsEnded;
    try {
      this.scenes.switchScenes(this.scheduler);
    } catch (error) {
      this.onError(error, NO_SOURCE);
    }
    return isFixed && waitsEnded !== endedBefore ? new Promise(afterPromises) : undefined;
  }

  private runRealFrame(seconds: number): void {
    this.owedSeconds += seconds;
    if (this.isTicking) return;
    const dt = this.hasJustResumed ? 0 : Math.min(this.owedSeconds, this.maxDelta);
    this.owedSeconds = 0;
    this.hasJustResumed = false;
    if (!this.fixedStep) this.runFrame(dt, false);
    else if (this.paused || !this.scheduler.getTimeScale()) this.runFrame(undefined, true);
    else this.runFixedSteps(this.fixedStep, dt, 0);
  }

  /** The time scale sets how many there are, and a step may change it. */
  private runFixedSteps(step: number, seconds: number, taken: number): void {
    for (; this.isRunning; taken++) {
      const scale = this.scheduler.getTimeScale();
      const speed = Math.abs(scale);
      const due = this.stepProgress + (seconds * speed) / step;
      const whole = Math.floor(due + STEP_TOLERANCE);
      // Time for steps over the cap is dropped, or a slow machine would fall ever further behind.
      if (whole < 1 || taken >= this.maxSteps * Math.max(speed, 1)) {
        this.stepProgress = due - Math.max(whole, 0);
        return;
      }
      seconds = ((due - 1) * step) / speed;
      this.stepProgress = 0;
      const rest = this.runFrame(Math.sign(scale) * step, true);
      if (rest) {
        void rest.then(() => this.runFixedSteps(step, seconds, taken + 1));
        return;
      }
    }
  }
}
