import { NotificationCenter } from 'tickwork';
import type { Adapter } from '../driver.ts';

export default (() => {
  const center = new NotificationCenter<Record<string, number>>();
  return {
    rules: 'own',
    update() {},
    observe: (target, callback, name) => center.addObserver(target, callback, name),
    post: (name, data) => center.postNotification(name, data),
  };
}) satisfies Adapter;
