// Handles, dealt out over scopes that each run at a speed of their own.

import { Scheduler } from 'tickwork';
import type { Adapter } from '../driver.ts';
import { seededRandom } from '../random.ts';
import { FRAME } from './web-api.ts';

const SCOPES = 2000;

export default (({ timing }) => {
  const scheduler = new Scheduler({ timing });
  const random = seededRandom(3);
  const scopes = Array.from({ length: SCOPES }, () => scheduler.scope());
  // The mean is 1, so that as many calls come due as without scopes.
  for (const scope of scopes) scope.setTimeScale(0.5 + random());
  let dealt = 0;
  return {
    rules: 'own',
    update: (dt) => scheduler.update(dt),
    every: (callback, target, interval) =>
      scopes[dealt++ % SCOPES].every(interval || FRAME, () => callback.call(target, interval)),
    nextDueIn: () => scheduler.nextDueIn(),
    dispose: () => scheduler.dispose(),
  };
}) satisfies Adapter;
