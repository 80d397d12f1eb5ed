// The baseline: the real `cc.Scheduler` of cocos2d-html5 3.17.

import { loadEngine } from '../../build/baseline.js';
import type { Adapter } from '../driver.ts';
import { driveCocosApi } from './cocos-api.ts';

const cc = loadEngine();
const create = () => new cc.Scheduler();

export default (() => ({ rules: 'cocos', ...driveCocosApi(create(), create) })) satisfies Adapter;
