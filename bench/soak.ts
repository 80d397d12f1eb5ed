// `npm run soak`: ten million frames of churn in each timing, and an hour of rollback, weighing the
// process as they go.

import { Scheduler, type Snapshot } from 'tickwork';
import { platform } from './node-platform.ts';
import { seededRandom } from './random.ts';
import { markdownTable } from './results.ts';

const STAGES = 10;
const FRAMES_PER_STAGE = 1_000_000;
const FRAMES_PER_HOUR = 216_000;
const TARGETS = 1000;

async function weigh(): Promise<string> {
  return `${(((await platform.weigh?.()) as number) / 1e6).toFixed(2)} MB`;
}

async function soak(timing: 'cocos' | 'exact'): Promise<string[]> {
  const scheduler = new Scheduler({ timing });
  const random = seededRandom(1);
  const batch = scheduler.createBatch(() => {});
  let born = 0;
  const create = () => (++born % 2 ? { uuid: `Node.${born}`, update() {} } : { update() {} });
  const targets = Array.from({ length: TARGETS }, create);

  const weights = [];
  for (let stage = 0; stage < STAGES; stage++) {
    for (let frame = 0; frame < FRAMES_PER_STAGE; frame++) {
      const slot = Math.floor(random() * TARGETS);
      const choice = random();
      if (choice < 0.2) {
        scheduler.unscheduleAllForTarget(targets[slot]);
        targets[slot] = create();
      } else if (choice < 0.3) scheduler.pauseTarget(targets[slot]);
      else if (choice < 0.5) scheduler.resumeTarget(targets[slot]);
      else if (choice < 0.51) scheduler.scheduleUpdate(targets[slot], random() - 0.5);
      else if (choice < 0.6) batch.schedule(born, 5 * random(), 2);
      else if (choice < 0.65) scheduler.after(5 * random(), () => {});
      else if (choice < 0.68) scheduler.scope(targets[slot]).every(0.1 + random(), () => {});
      else if (choice < 0.7) scheduler.scope(targets[slot]).setTimeScale(2 * random());
      else scheduler.schedule(() => {}, targets[slot], 5 * random(), 20 * random(), random());
      scheduler.update((0.95 + 0.1 * random()) / 60);
    }
    weights.push(await weigh());
  }
  scheduler.dispose();
  return weights;
}

/** An hour of frames, each of which is taken back and played again, with the last 60 snapshots kept. */
async function rollBack(): Promise<string[]> {
  const scheduler = new Scheduler();
  const random = seededRandom(1);
  const snapshots: Snapshot[] = [];
  const play = (): void => {
    scheduler.scope().after(10 * random(), () => {});
    scheduler.schedule(() => {}, { uuid: `Node.${random()}` }, random(), 20);
    scheduler.update(1 / 60);
  };
  const weights = [];
  for (let frame = 0; frame < FRAMES_PER_HOUR; frame++) {
    snapshots[frame % 60] = scheduler.snapshot();
    play();
    scheduler.restore(snapshots[frame % 60]);
    play();
    // Dropped scopes are found only between turns of the event loop, as a game has them.
    if (frame % 60 === 0) await new Promise(setImmediate);
    if ((frame + 1) % (FRAMES_PER_HOUR / STAGES) === 0) weights.push(await weigh());
  }
  return weights;
}

const rolledBack = await rollBack();
const [cocos, exact] = [await soak('cocos'), await soak('exact')];
const rows = cocos.map((weight, stage) => [
  `${10 * (stage + 1)} %`,
  weight,
  exact[stage],
  rolledBack[stage],
]);
console.log(markdownTable(['Stage', 'Cocos timing', 'Exact timing', 'Rollback'], rows));
