/** Gets the time that has passed, with the timer's target as `this`. */
export type TimerCallback<Target = unknown> = (this: Target, dt: number) => void;

/** For looking a timer up. Creator's own types pass `Function`. */
// biome-ignore lint/complexity/noBannedTypes: it is only compared, never called
export type AnyCallback = Function;

/** A timer as it stands. `schedule` and `setElapsed` can make its like from this. */
// biome-ignore lint/suspicious/noExplicitAny: a bare `TimerState` holds the timer of any target
export interface TimerState<Target = any> {
  callback: TimerCallback<Target>;
  interval: number;
  /** Calls left after the next one, or `REPEAT_FOREVER`. During its last call, -1. */
  repeat: number;
  /** 0 once the first call is made. */
  delay: number;
  /** Time waited for the next call, or `undefined` before the frame that starts the timer. */
  elapsed: number | undefined;
}

/** Any timer of a scheduler. A handle has no target, and a one-shot one has a delay. A process's target is its generator. */
export interface ListedTimer extends TimerState {
  target: object | undefined;
}

/** What threw. An error of the scheduler's own has neither, a handle has no target, and a process has only its generator. */
export interface ErrorSource {
  callback: AnyCallback | undefined;
  target: object | undefined;
}

export type ErrorHandler = (error: unknown, source: ErrorSource) => void;

/** A target for `scheduleUpdate`. */
export interface Updatable {
  update?(dt: number): void;
}

/** A Cocos component. Its `update` is protected, so a type can know it only by its id. */
export interface ComponentLike {
  readonly uuid: string;
}

/** Which build of the core is running: WebAssembly with or without SIMD, or JavaScript. */
export type Backend = 'simd' | 'scalar' | 'js';

/** A build by name, or a WebAssembly module or instance made from a shipped `.wasm` file. */
export type BackendSource = Backend | object;

export interface SchedulerOptions {
  /** `'cocos'`, the default, counts time frame by frame. `'exact'` makes calls in time order. */
  timing?: 'cocos' | 'exact';
  /** What `now` is at first. The default is 0. */
  startTime?: number;
  /** Takes each error that a callback throws. Without it, a frame throws at its end, and a run stops. */
  onError?: ErrorHandler;
  /** What a target is known by. The default is its `uuid`, else its `_id`, else the object. */
  // biome-ignore lint/suspicious/noExplicitAny: only the caller knows what its targets are
  targetKey?: (target: any) => unknown;
}

/** The part of `AbortSignal` that waiting needs, so that no DOM or Node types are required. */
export interface Abortable {
  readonly aborted: boolean;
  readonly reason?: unknown;
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

export interface WaitOptions {
  signal?: Abortable;
}

/** Gets the ids that are due, how long each has waited, and when it was due. The arrays are reused. */
export type BatchHandler = (ids: Uint32Array, elapsed: Float64Array, times: Float64Array) => void;
