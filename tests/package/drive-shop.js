// Runs the machine shop for four weeks, and prints its counts as JSON on the last line.
//   node drive-shop.js processes|promises update|updateAsync|runAsync SLICE

import { Scheduler } from 'tickwork';
import { FOUR_WEEKS, openShop } from '../../examples/machine-shop.js';
import { openAwaitedShop } from './awaited-shop.js';

const [style, method, slice] = process.argv.slice(2);
const scheduler = new Scheduler();
const { machines, chores } = { processes: openShop, promises: openAwaitedShop }[style](scheduler);

const slices = Math.round(FOUR_WEEKS / slice);
for (let count = 1; count <= slices; count++) {
  await scheduler[method](method === 'runAsync' ? count * slice : Number(slice));
}

const parts = machines.map((machine) => machine.finished);
console.log(JSON.stringify({ parts, chores: chores.finished }));
