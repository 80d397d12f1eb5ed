import { CHAIN_CUT, TIMER_STALLED } from '../../assembly/protocol.ts';
import { combine, endlessChain, NO_SOURCE, stalledTimer } from '../errors.ts';
import type { ErrorHandler, ErrorSource } from '../types.ts';
import type { Timeline } from './timeline.ts';

/** A frame may throw millions of errors, each of which holds its stack. */
const MOST_KEPT = 100;

/** What callbacks throw in a frame. It goes to `onError`, or is thrown when the frame ends. */
export class ErrorLog {
  private errors: unknown[] | undefined = undefined;
  private count = 0;
  /** Whether this frame has something to throw or forget. */
  isInUse = false;
  private hasRunaway = false;
  /** Hears of each error that is kept for throwing. */
  onKept: (() => void) | undefined = undefined;

  constructor(public onError: ErrorHandler | undefined) {}

  report(error: unknown, source: ErrorSource = NO_SOURCE): void {
    const { onError } = this;
    if (onError) {
      try {
        onError(error, source);
        return;
      } catch (handlerError) {
        error = handlerError;
      }
    }
    this.isInUse = true;
    this.errors ??= [];
    if (++this.count <= MOST_KEPT) this.errors.push(error);
    this.onKept?.();
  }

  /** A runaway may be refused a million times in a frame. Once is enough to say. */
  reportRunaway(): void {
    if (this.hasRunaway) return;
    this.hasRunaway = this.isInUse = true;
    this.report(endlessChain());
  }

  /** Reports the runaways that the core has cut. Returns whether there were any. */
  reportNews(timeline: Timeline): boolean {
    const news = timeline.takeNews(TIMER_STALLED | CHAIN_CUT);
    if (news & TIMER_STALLED) this.report(stalledTimer());
    if (news & CHAIN_CUT) this.reportRunaway();
    return news !== 0;
  }

  endFrame(): void {
    const { errors, count } = this;
    this.count = 0;
    this.errors = undefined;
    this.hasRunaway = this.isInUse = false;
    if (errors) throw combine(errors, count);
  }
}
