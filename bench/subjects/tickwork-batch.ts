// A batch whose handler makes the same calls as the others, through arrays of its own.

import { Scheduler } from 'tickwork';
import { load, save } from 'tickwork/save';
import type { Adapter, Callback, Target } from '../driver.ts';

export default (({ timing }) => {
  const scheduler = new Scheduler({ timing });
  const callbacks: Callback[] = [];
  const targets: Target[] = [];
  const freeIds: number[] = [];
  const batch = scheduler.createBatch((ids, elapsed) => {
    if (!callbacks.length) return;
    for (let index = 0; index < ids.length; index++) {
      callbacks[ids[index]].call(targets[ids[index]], elapsed[index]);
    }
  });
  const cancel = (id: number): void => {
    batch.unschedule(id);
    freeIds.push(id);
  };
  return {
    rules: timing,
    update: (dt) => scheduler.update(dt),
    every(callback, target, interval) {
      const id = freeIds.pop() ?? callbacks.length;
      callbacks[id] = callback;
      targets[id] = target;
      batch.schedule(id, interval);
      return id;
    },
    everyId: (intervals) => batch.scheduleMany(Uint32Array.from(intervals.keys()), intervals),
    replaceId(id, interval) {
      batch.unschedule(id);
      batch.schedule(id, interval);
    },
    cancel: (_callback, _target, id) => cancel(id),
    retune: (_callback, _target, interval, id) => batch.schedule(id, interval),
    isScheduled: (_callback, _target, id) => batch.isScheduled(id),
    getRemaining: (_callback, _target, id) => batch.getRemaining(id),
    pause(_target, ids) {
      for (const id of ids) batch.pause(id);
    },
    resume(_target, ids) {
      for (const id of ids) batch.resume(id);
    },
    clearTarget: (_target, ids) => ids.forEach(cancel),
    save() {
      const bytes = save(scheduler, () => 'handler');
      return () => {
        const loaded = new Scheduler({ timing });
        load(loaded, bytes, () => () => {});
        loaded.dispose();
      };
    },
    dispose: () => scheduler.dispose(),
    clearAll: () => batch.unscheduleAll(),
    pauseAll() {
      batch.pause();
      return () => batch.resume();
    },
  };
}) satisfies Adapter;
