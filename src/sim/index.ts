export { all, race } from './combinations.ts';
export { Resource, type Turn } from './resource.ts';
export { type Put, Store } from './store.ts';
export { Trigger } from './trigger.ts';
