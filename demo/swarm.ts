// Dots in orbit. Each moves and flashes when its timer is called.

import { seededRandom } from '../bench/random.ts';
import type { CallLog } from './call-log.ts';
import { isOuter } from './race.ts';

const ARMS = 3;
const RADIANS_PER_SECOND = 0.15;
/** Where the halves meet, as a share of the swarm's radius. */
const BORDER = 0.6;
const LARGEST_DOT_RADIUS = 6;
/** Red, green and blue. They match the caption's. */
const INNER_COLOUR = [0.25, 0.85, 0.7];
const OUTER_COLOUR = [0.75, 0.55, 1];

/** The offsets of a disc's pixels from its centre. */
function discOffsets(radius: number, rowLength: number): number[] {
  const offsets: number[] = [];
  for (let y = -radius; y <= radius; y++) {
    for (let x = -radius; x <= radius; x++) {
      if (x * x + y * y <= radius * (radius + 0.8)) offsets.push(y * rowLength + x);
    }
  }
  return offsets;
}

export class Swarm {
  private readonly random = seededRandom(1);
  private readonly radii: Float32Array;
  private readonly angles: Float32Array;
  private readonly pixels: Uint32Array;
  private readonly context: CanvasRenderingContext2D;
  private readonly image: ImageData;
  private readonly innerDotsAt: Uint16Array;
  private readonly outerDotsAt: Uint16Array;
  private readonly glow: Uint8Array;
  private readonly disc: number[];
  private readonly brightness: number;
  private loaded = 0;

  constructor(
    canvas: HTMLCanvasElement,
    private readonly count: number,
  ) {
    const { width, height } = canvas;
    this.context = canvas.getContext('2d') as CanvasRenderingContext2D;
    this.image = this.context.createImageData(width, height);
    this.radii = new Float32Array(count);
    this.angles = new Float32Array(count);
    this.pixels = new Uint32Array(count);
    this.innerDotsAt = new Uint16Array(width * height);
    this.outerDotsAt = new Uint16Array(width * height);
    this.glow = new Uint8Array(width * height);
    // Few dots are drawn large and bright, and many small and faint, so that any swarm shows.
    const pixelsPerDot = (width * height) / count;
    const dotRadius = Math.min(LARGEST_DOT_RADIUS, Math.round(Math.sqrt(pixelsPerDot) / 6));
    this.disc = discOffsets(dotRadius, width);
    this.brightness = Math.min(210, 45 * pixelsPerDot ** 0.85);
  }

  loadUpTo(end: number): void {
    const { random } = this;
    for (; this.loaded < end; this.loaded++) {
      const dot = this.loaded;
      const radius = isOuter(dot, this.count)
        ? BORDER + (1 - BORDER) * random()
        : BORDER * random() ** 0.6;
      this.radii[dot] = radius;
      this.angles[dot] = ((dot % ARMS) * 2 * Math.PI) / ARMS + 5 * radius + random() + random();
      this.place(dot, 0);
    }
  }

  move({ dots, elapsed, length }: CallLog): void {
    for (let call = 0; call < length; call++) {
      const dot = dots[call];
      const dotsAt = this.layerOf(dot);
      for (const offset of this.disc) dotsAt[this.pixels[dot] + offset]--;
      this.angles[dot] = (this.angles[dot] + RADIANS_PER_SECOND * elapsed[call]) % (2 * Math.PI);
      this.place(dot, this.brightness);
    }
  }

  draw(): void {
    const { innerDotsAt, outerDotsAt, glow, brightness } = this;
    const { data } = this.image;
    for (let pixel = 0; pixel < glow.length; pixel++) {
      const inner = innerDotsAt[pixel];
      const outer = outerDotsAt[pixel];
      const light = Math.min(255, (inner + outer) * brightness);
      const colour = inner > outer ? INNER_COLOUR : OUTER_COLOUR;
      const flash = glow[pixel];
      data[4 * pixel] = colour[0] * light + flash;
      data[4 * pixel + 1] = colour[1] * light + flash;
      data[4 * pixel + 2] = colour[2] * light + flash;
      data[4 * pixel + 3] = 255;
      glow[pixel] = 0.88 * flash;
    }
    this.context.putImageData(this.image, 0, 0);
  }

  private layerOf(dot: number): Uint16Array {
    return isOuter(dot, this.count) ? this.outerDotsAt : this.innerDotsAt;
  }

  private place(dot: number, flash: number): void {
    const { width, height } = this.image;
    const margin = LARGEST_DOT_RADIUS + 1;
    const radius = this.radii[dot];
    const x = Math.floor(width / 2 + (width / 2 - margin) * radius * Math.cos(this.angles[dot]));
    const y = Math.floor(height / 2 + (height / 2 - margin) * radius * Math.sin(this.angles[dot]));
    const centre = y * width + x;
    const dotsAt = this.layerOf(dot);
    this.pixels[dot] = centre;
    for (const offset of this.disc) {
      dotsAt[centre + offset]++;
      this.glow[centre + offset] = flash;
    }
  }
}
