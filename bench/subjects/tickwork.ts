import { Scheduler } from 'tickwork';
import type { Adapter } from '../driver.ts';
import { driveCocosApi } from './cocos-api.ts';
import { snapshotOf } from './snapshot-api.ts';

export default (({ timing }) => {
  const create = () => new Scheduler({ timing });
  const scheduler = create();
  return {
    rules: timing,
    ...driveCocosApi(scheduler, create),
    getRemaining: (callback, target) => scheduler.getRemaining(callback, target),
    nextDueIn: () => scheduler.nextDueIn(),
    snapshot: () => snapshotOf(scheduler),
    dispose: () => scheduler.dispose(),
    wait: (seconds) => scheduler.wait(seconds),
  };
}) satisfies Adapter;
