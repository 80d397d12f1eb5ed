export { load } from './load.ts';
export { save } from './save.ts';
export type { Name } from './values.ts';
