import FakeTimers from '@sinonjs/fake-timers';
import type { Adapter } from '../driver.ts';
import { driveWebApi, FRAME } from './web-api.ts';

export default (() => {
  const clock = FakeTimers.createClock();
  return {
    rules: 'own',
    ...driveWebApi(clock, FRAME),
    update: (dt) => clock.tick(1000 * dt),
    clearAll: () => clock.reset(),
  };
}) satisfies Adapter;
