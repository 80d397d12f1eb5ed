// A bank has one counter, and its customers leave if they must queue for too long.
// The scenario is SimPy's "Bank Renege", and so are the results.

import { Scheduler } from 'tickwork';
import { Resource, race } from 'tickwork/sim';
import { pythonRandom } from './random/python.js';

const CUSTOMERS = 5;
const MEAN_GAP = 10;
const MEAN_SERVICE = 12;
const PATIENCE = [1, 3];

const random = pythonRandom(42);
const scheduler = new Scheduler();
const counter = new Resource(1);
const log = (text) => console.log(`${scheduler.now.toFixed(4).padStart(7)} ${text}`);

function* customer(name) {
  const arrival = scheduler.now;
  log(`${name} arrives`);

  const turn = counter.request();
  yield race(turn, random.uniform(...PATIENCE));
  const waited = (scheduler.now - arrival).toFixed(3);
  if (!turn.isHeld) return log(`${name} gives up after ${waited}`);

  log(`${name} is served after ${waited}`);
  yield random.expovariate(1 / MEAN_SERVICE);
  turn.release();
  log(`${name} leaves`);
}

function* arrivals() {
  for (let number = 0; number < CUSTOMERS; number++) {
    // `spawn` runs the customer at once and SimPy does not, so the gap is drawn first to match it.
    const gap = random.expovariate(1 / MEAN_GAP);
    scheduler.spawn(customer(`customer ${number}`));
    yield gap;
  }
}

scheduler.spawn(arrivals());
scheduler.run();
