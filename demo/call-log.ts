/** The calls of one frame. A callback only writes here, so drawing is not timed as scheduling. */
export class CallLog {
  readonly dots: Uint32Array;
  readonly elapsed: Float64Array;
  length = 0;

  /** A Cocos timer is called at most once a frame. */
  constructor(timers: number) {
    this.dots = new Uint32Array(timers);
    this.elapsed = new Float64Array(timers);
  }

  add(dot: number, elapsed: number): void {
    this.dots[this.length] = dot;
    this.elapsed[this.length++] = elapsed;
  }

  equals({ dots, elapsed, length }: CallLog): boolean {
    if (length !== this.length) return false;
    for (let call = 0; call < length; call++) {
      if (dots[call] !== this.dots[call] || elapsed[call] !== this.elapsed[call]) return false;
    }
    return true;
  }
}
