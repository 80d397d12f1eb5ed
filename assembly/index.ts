// What the facade calls. Numbers arrive checked, flags are 0 or 1, and id 0 means none.

export * from './exports/batch';
export * from './exports/scheduler';
export * from './exports/timeline';
export { beginFrame, nextStep } from './frame';
export { destroyTimeline as destroy } from './timeline';
