// One seeded simulation, whose hash must be the same on every build and platform.
// It imports nothing, so that its source can be sent to a browser.

export const PINNED_HASH = 1461876364;

export function pinnedRun(Scheduler, slices) {
  const scheduler = new Scheduler({ timing: 'exact' });
  const bits = new DataView(new ArrayBuffer(8));
  let hash = 0;
  let state = 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return (state >>> 0) / 2 ** 32;
  };
  const mix = (number) => {
    bits.setFloat64(0, number);
    hash = Math.imul(Math.imul(hash ^ bits.getInt32(0), 16777619) ^ bits.getInt32(4), 16777619);
  };
  const targets = Array.from({ length: 300 }, (_, index) => ({ index }));
  function act(passed) {
    for (const number of [this.index, scheduler.now, passed]) mix(number);
    const other = targets[Math.floor(random() * targets.length)];
    const choice = random();
    if (choice < 0.05) scheduler.pauseTarget(other);
    else if (choice < 0.4) scheduler.resumeTarget(other);
    else if (choice < 0.45) scheduler.unschedule(act, other);
    else if (choice < 0.7)
      scheduler.schedule(act, other, 1 + 30 * random(), 50 * random(), random());
  }
  for (const target of targets) scheduler.schedule(act, target, 1 + 30 * random());
  for (let slice = 0; slice < slices; slice++) scheduler.update(3600 / slices);
  return hash >>> 0;
}
