// The draws of Python's `random` module, so that a model can be compared with one in SimPy.

import randomJs from 'random-js';

const NORMAL_BOUND = (4 * Math.exp(-0.5)) / Math.SQRT2;

/** As after `random.seed(seed)`, for a whole seed below 2 ** 32. */
export function pythonRandom(seed) {
  const twister = randomJs.MersenneTwister19937.seedWithArray([seed]);
  const bits = (count) => twister.next() >>> (32 - count);
  const random = () => (bits(27) * 2 ** 26 + bits(26)) / 2 ** 53;

  return {
    random,
    uniform: (low, high) => low + (high - low) * random(),
    expovariate: (rate) => -Math.log(1 - random()) / rate,

    /** Both ends are included. */
    randint(low, high) {
      const choices = high - low + 1;
      for (;;) {
        const choice = bits(32 - Math.clz32(choices));
        if (choice < choices) return low + choice;
      }
    },

    /** Kinderman and Monahan's ratio of uniforms. */
    normalvariate(mean, deviation) {
      for (;;) {
        const numerator = NORMAL_BOUND * (random() - 0.5);
        const denominator = 1 - random();
        const ratio = numerator / denominator;
        if ((ratio * ratio) / 4 <= -Math.log(denominator)) return mean + ratio * deviation;
      }
    },
  };
}
