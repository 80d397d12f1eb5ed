// Puts a workload of your own in the benchmark:
//   npm run bench -- --workload examples/spawners.workload.js --size 1k
// bench/workloads/workload.ts lists every field, and bench/world.ts what `world` has.

// What a callback writes to `calls`, `total` and `flips` goes into the checksum.
function spawn(dt) {
  this.calls++;
  this.total += dt;
}

export default {
  about: 'Spawners of 0.2 to 2 s, of which one gets a new interval in each frame',
  needs: ['every', 'cancel'],
  settlesAfter: 2,
  setUp(world, size) {
    const { driver } = world;
    // The world's random numbers are seeded, so every scheduler gets the same input.
    const start = (target) => driver.every(spawn, target, world.between([0.2, 2]));
    const targets = world.addTargets(size);
    const handles = targets.map(start);
    return {
      step(dt) {
        const index = world.below(size);
        driver.cancel(spawn, targets[index], handles[index]);
        handles[index] = start(targets[index]);
        driver.update(dt);
      },
    };
  },
};
