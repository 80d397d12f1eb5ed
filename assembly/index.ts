// What the facade calls. Numbers arrive checked, flags are 0 or 1, and id 0 means none.

export * from './api/batch';
export * from './api/bulk';
export * from './api/descriptions';
export * from './api/handles';
export * from './api/images';
export * from './api/scheduler';
export * from './api/scopes';
export * from './api/targets';
export { endBatchTurn as endBatch } from './frame/batch-turn';
export { beginFrame, nextStep } from './frame/frame';
export { beginLeg, cutLeg } from './frame/leg';
export { createBatch, destroyBatch, removeEntity as unscheduleEntity } from './owners/batch';
export { destroyScheduler } from './owners/scheduler';
