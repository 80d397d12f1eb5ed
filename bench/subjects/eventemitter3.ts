import { EventEmitter } from 'eventemitter3';
import type { Adapter } from '../driver.ts';

export default (() => {
  const emitter = new EventEmitter();
  return {
    rules: 'own',
    update() {},
    observe: (target, callback, name) => emitter.on(name, callback, target),
    post: (name, data) => emitter.emit(name, data),
  };
}) satisfies Adapter;
