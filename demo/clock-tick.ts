/** The smallest step of the page's clock, in milliseconds. */
export function measureClockTick(): number {
  let smallest = Infinity;
  for (let steps = 0, last = performance.now(); steps < 10; ) {
    const now = performance.now();
    if (now === last) continue;
    smallest = Math.min(smallest, now - last);
    last = now;
    steps++;
  }
  return smallest;
}
