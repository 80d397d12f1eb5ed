import { createTimeouts, Scheduler } from 'tickwork';
import type { Adapter } from '../driver.ts';
import { driveWebApi } from './web-api.ts';

export default (({ timing }) => {
  const scheduler = new Scheduler({ timing });
  return {
    rules: 'own',
    ...driveWebApi(createTimeouts(scheduler), 0),
    update: (dt) => scheduler.update(dt),
    dispose: () => scheduler.dispose(),
  };
}) satisfies Adapter;
