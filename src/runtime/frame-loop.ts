// Calls back once a frame with the real time that has passed, on whatever the platform has.

export const DEFAULT_FPS = 60;
/** Screens and timers run a little early. Refusing such a frame would halve the rate. */
const EARLY_MILLISECONDS = 2;

function readClock(): number {
  return (typeof performance === 'object' ? performance : Date).now();
}

export class FrameLoop {
  private cancel: (() => void) | undefined;
  private lastFrameAt: number | undefined;
  private nextFrameAt = 0;
  private period = 0;

  constructor(
    private readonly maxFps: number | undefined,
    private readonly onFrame: (seconds: number) => void,
  ) {}

  get isRunning(): boolean {
    return !!this.cancel;
  }

  start(): void {
    if (this.cancel) return;
    this.lastFrameAt = undefined;
    const hasScreen = typeof requestAnimationFrame === 'function';
    this.period = 1000 / (this.maxFps ?? (hasScreen ? Infinity : DEFAULT_FPS));
    if (hasScreen) this.awaitScreen();
    else this.awaitTimer(0);
  }

  stop(): void {
    this.cancel?.();
    this.cancel = undefined;
  }

  // Each asks for the next frame before it runs this one, so that a frame can stop the loop.

  private awaitScreen(): void {
    const request = requestAnimationFrame((timestamp) => {
      this.awaitScreen();
      // Creator's adapter for WeChat passes none.
      const seconds = this.admit(Number.isFinite(timestamp) ? timestamp : readClock());
      if (seconds !== undefined) this.onFrame(seconds);
    });
    this.cancel = () => cancelAnimationFrame(request);
  }

  private awaitTimer(milliseconds: number): void {
    const timer = setTimeout(
      () => {
        const now = readClock();
        const seconds = this.admit(now);
        this.awaitTimer(Math.ceil(this.nextFrameAt - now));
        if (seconds !== undefined) this.onFrame(seconds);
      },
      Math.max(milliseconds, 0),
    );
    this.cancel = () => clearTimeout(timer);
  }

  /** The seconds since the last frame, unless it is too soon for another. */
  private admit(now: number): number | undefined {
    const { lastFrameAt, period } = this;
    const startsOver = lastFrameAt === undefined || now < lastFrameAt;
    if (!startsOver && now < this.nextFrameAt - Math.min(EARLY_MILLISECONDS, period / 4)) return;
    // Frames are due on a fixed grid, so lateness does not build up. Missed ones are not made up.
    const keepsGrid = !startsOver && now < this.nextFrameAt + period;
    this.nextFrameAt = (keepsGrid ? this.nextFrameAt : now) + period;
    this.lastFrameAt = now;
    return startsOver ? 0 : (now - lastFrameAt) / 1000;
  }
}
