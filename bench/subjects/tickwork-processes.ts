// For the models that have a form as processes.

import { Scheduler } from 'tickwork';
import type { Adapter } from '../driver.ts';

export default (({ timing }) => {
  const scheduler = new Scheduler({ timing });
  return {
    rules: 'exact',
    update: (dt) => scheduler.update(dt),
    once: (callback, target, delay) => scheduler.after(delay, () => callback.call(target, delay)),
    events: (handle) => (delay, id) => void scheduler.after(delay, handle, id),
    now: () => scheduler.now,
    spawn: (generator) => scheduler.spawn(generator),
    dispose: () => scheduler.dispose(),
  };
}) satisfies Adapter;
