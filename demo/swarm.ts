// Dots in orbit. A timer's call only marks its dot, so that drawing is not timed as scheduling.

import { seededRandom } from '../bench/random.ts';

export interface Dot {
  __instanceId: number;
  _id: number;
  radius: number;
  angle: number;
  /** Its interval, as a share of the mean. */
  pace: number;
  pixel: number;
}

const ARMS = 3;

export class Swarm {
  readonly dots: Dot[];
  private readonly image: ImageData;
  private readonly dotsAt: Uint16Array;
  private readonly glow: Uint8Array;
  private readonly called: Dot[] = [];

  constructor(
    private readonly context: CanvasRenderingContext2D,
    count: number,
  ) {
    const { width, height } = context.canvas;
    const random = seededRandom(1);
    this.image = context.createImageData(width, height);
    this.dotsAt = new Uint16Array(width * height);
    this.glow = new Uint8Array(width * height);
    this.dots = Array.from({ length: count }, (_, index) => {
      const radius = random() ** 0.7;
      const angle = ((index % ARMS) * 2 * Math.PI) / ARMS + 5 * radius + (random() + random() - 1);
      const dot = {
        __instanceId: index + 1,
        _id: index + 1,
        radius,
        angle,
        pace: 0.5 + random(),
        pixel: 0,
      };
      this.place(dot);
      return dot;
    });
  }

  /** The one callback that every dot's timer has. */
  readonly onTimer = ((called) =>
    function (this: Dot, elapsed: number): void {
      this.angle += 0.1 * elapsed;
      called.push(this);
    })(this.called);

  /** Returns how many calls were made since the last drawing. */
  draw(): number {
    const { called, dotsAt, glow, image } = this;
    const calls = called.length;
    for (const dot of called.splice(0)) {
      dotsAt[dot.pixel]--;
      this.place(dot);
      glow[dot.pixel] = 255;
    }
    const brightness = 24_000 / Math.sqrt(this.dots.length);
    for (let pixel = 0; pixel < glow.length; pixel++) {
      const light = dotsAt[pixel] * brightness;
      image.data[4 * pixel] = 0.3 * light + glow[pixel];
      image.data[4 * pixel + 1] = 0.55 * light + 0.8 * glow[pixel];
      image.data[4 * pixel + 2] = light + 0.3 * glow[pixel];
      image.data[4 * pixel + 3] = 255;
      glow[pixel] *= 0.9;
    }
    this.context.putImageData(image, 0, 0);
    return calls;
  }

  private place(dot: Dot): void {
    const { width, height } = this.image;
    const x = Math.floor((width / 2) * (1 + 0.98 * dot.radius * Math.cos(dot.angle)));
    const y = Math.floor((height / 2) * (1 + 0.98 * dot.radius * Math.sin(dot.angle)));
    dot.pixel = y * width + x;
    this.dotsAt[dot.pixel]++;
  }
}
