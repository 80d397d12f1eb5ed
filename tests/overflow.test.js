// A stack overflow may land anywhere inside any method. It must leave nothing half done.

import { describe, expect, test } from 'vitest';
import { Scheduler } from '../src/index.ts';
import { withInvariants } from './support/debug-core.js';
import { frames } from './support/helpers.js';

const ACTIONS = {
  schedule: ({ scheduler, fresh, count }) => scheduler.schedule(count, fresh(), 1),
  'schedule on one target': ({ scheduler, count }) => scheduler.schedule(() => count(), count, 1),
  after: ({ scheduler, count }) => scheduler.after(1, count),
  scheduleUpdate: ({ scheduler, fresh }) => scheduler.scheduleUpdate(fresh()),
  'schedule and unschedule': ({ scheduler, fresh, count }) => {
    const target = fresh();
    scheduler.schedule(count, target, 1);
    scheduler.pauseTarget(target);
    scheduler.unscheduleAllForTarget(target);
  },
  scopes: ({ scheduler, fresh, count }) => {
    const scope = scheduler.scope(fresh());
    scope.every(1, count).restart(2);
    scope.setTimeScale(2);
  },
  batches: ({ batch, fresh }) => batch.schedule(fresh().id, 1),
  update: ({ other }) => other.update(1),
};

describe.each(['cocos', 'exact'])('with %s timing, after an overflow inside', (timing) => {
  test.each(Object.keys(ACTIONS))('%s, every timer runs and can be cleared', (name) => {
    for (let padding = 0; padding < 6; padding++) {
      const [scheduler, other] = [0, 1].map(() => new Scheduler({ timing, onError() {} }));
      let [calls, ids] = [0, 0];
      const count = () => calls++;
      const batch = scheduler.createBatch((due) => (calls += due.length));
      const fresh = () => ({ uuid: `Node.${++ids}`, id: ids, update: count });
      const world = { scheduler, other, batch, fresh, count };
      other.schedule(() => {}, {});
      other.every(1, () => {});
      const recurse = () => {
        ACTIONS[name](world);
        recurse();
      };
      scheduler.schedule(() => recurse(...new Array(3 * padding)), {}, 0, 0);
      frames(scheduler, 3, 0);
      withInvariants(() => frames(other, 2));
      withInvariants(() => frames(scheduler, 2));
      calls = 0;
      scheduler.update(1);
      if (!/unschedule|scopes/.test(name)) expect(calls).toBe(scheduler.size);
      scheduler.unscheduleAll();
      expect([scheduler.size, other.size]).toEqual([0, 2]);
    }
  });
});
