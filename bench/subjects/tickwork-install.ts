// The baseline's scheduler object, forwarding to tickwork.

import { install } from 'tickwork/cocos';
import { loadEngine } from '../../build/baseline.js';
import type { Adapter } from '../driver.ts';
import { driveCocosApi } from './cocos-api.ts';

const cc = loadEngine();

function create() {
  const scheduler = new cc.Scheduler();
  install({ Scheduler: cc.Scheduler, director: { getScheduler: () => scheduler } });
  return scheduler;
}

export default (() => ({
  rules: 'cocos',
  ...driveCocosApi(create(), create),
  nest: undefined,
})) satisfies Adapter;
