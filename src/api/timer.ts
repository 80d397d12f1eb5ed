import { HAS_ENDED, IS_PAUSED } from '../../assembly/protocol.ts';
import { readWait } from '../arguments.ts';
import type { Handles } from '../bridge/handles.ts';

/** The handle of one timer from `after`, `at` or `every`. Once that has ended, it does nothing. */
export class Timer {
  /** @internal */
  constructor(
    /** @internal */ readonly _handles: Handles,
    /** @internal */ readonly _id: number,
    /** @internal */ readonly _generation: number,
  ) {}

  /** Whether it has a call to come, paused or not. */
  get isActive(): boolean {
    const { core, address } = this._handles.timeline;
    return core.handleState(address, this._handles.idOf(this), this._generation) !== HAS_ENDED;
  }

  /** Whether `pause` holds it. */
  get isPaused(): boolean {
    const { core, address } = this._handles.timeline;
    return core.handleState(address, this._handles.idOf(this), this._generation) === IS_PAUSED;
  }

  /** Seconds until its next call. */
  get remaining(): number {
    const { core, address } = this._handles.timeline;
    return core.handleRemaining(address, this._handles.idOf(this), this._generation);
  }

  /** How much of the wait for its next call is over, from 0 to 1. */
  get progress(): number {
    const { core, address } = this._handles.timeline;
    return address ? core.handleProgress(address, this._handles.idOf(this), this._generation) : 1;
  }

  cancel(): void {
    this._handles.cancel(this._handles.idOf(this), this._generation);
  }

  pause(): void {
    const { core, address } = this._handles.timeline;
    core.setHandlePaused(address, this._handles.idOf(this), this._generation, 1);
  }

  resume(): void {
    const { core, address } = this._handles.timeline;
    core.setHandlePaused(address, this._handles.idOf(this), this._generation, 0);
  }

  /** Counts afresh from now, with a new delay or interval if there is one. It stays paused if it was. */
  restart(seconds?: number): void {
    const wait = seconds === undefined ? NaN : readWait('seconds', seconds);
    const { core, address } = this._handles.timeline;
    const refusal = core.restartHandle(address, this._handles.idOf(this), this._generation, wait);
    if (refusal !== 0) this._handles.refuse(refusal, wait, 0);
  }
}
