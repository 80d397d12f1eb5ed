import { type Engine, install } from 'tickwork/cocos';
import type { Adapter } from '../driver.ts';
import engine from './engine.ts';

declare const cc: Engine;

export default (() => {
  install(cc);
  return engine();
}) satisfies Adapter;
