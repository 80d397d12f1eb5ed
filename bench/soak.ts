// `npm run soak`: ten million frames of churn in each timing, weighing the memory as they go.

import { Scheduler } from 'tickwork';
import { platform } from './node-platform.ts';
import { seededRandom } from './random.ts';
import { markdownTable } from './results.ts';

const STAGES = 10;
const FRAMES_PER_STAGE = 1_000_000;
const TARGETS = 1000;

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
    weights.push(`${(((await platform.weigh?.()) as number) / 1e6).toFixed(2)} MB`);
  }
  scheduler.dispose();
  return weights;
}

const [cocos, exact] = [await soak('cocos'), await soak('exact')];
const rows = cocos.map((weight, stage) => [`${stage + 1} million`, weight, exact[stage]]);
console.log(markdownTable(['Frames', 'Process, Cocos timing', 'Process, exact timing'], rows));
