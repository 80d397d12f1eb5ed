import type { Platform } from './measure.ts';

export const platform: Platform = {
  // Exact timing sorts for several frames at once. The median of shorter samples would miss that.
  shortestSample: 0.05,
  async weigh() {
    for (let round = 0; round < 3; round++) {
      globalThis.gc?.();
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    // `external` includes array buffers and linear memory, touched or not.
    const { heapUsed, external } = process.memoryUsage();
    return heapUsed + external;
  },
};
