// Cars queue for the two bays of a carwash. Four are there when it opens, and more keep coming.
// The scenario is SimPy's "Carwash", and so are the results. Times are in minutes.

import { Scheduler } from 'tickwork';
import { Resource } from 'tickwork/sim';
import { pythonRandom } from './random/python.js';

const CARS_AT_OPENING = 4;
const GAP = [5, 9];
const WASH_TIME = 5;
const PERCENT_CLEANED = [50, 99];
const CLOSING_TIME = 20;

const random = pythonRandom(42);
const scheduler = new Scheduler();
const bays = new Resource(2);
const log = (text) => console.log(`${scheduler.now.toFixed(2).padStart(5)} ${text}`);

function* wash(name) {
  yield WASH_TIME;
  log(`${name} loses ${random.randint(...PERCENT_CLEANED)}% of its dirt`);
}

function* car(name) {
  log(`${name} arrives`);
  const bay = yield bays.request();
  log(`${name} enters`);
  yield scheduler.spawn(wash(name));
  log(`${name} leaves`);
  bay.release();
}

function* traffic() {
  for (let number = 0; ; number++) {
    if (number >= CARS_AT_OPENING) yield random.randint(...GAP);
    scheduler.spawn(car(`car ${number}`));
  }
}

scheduler.spawn(traffic());
scheduler.run(CLOSING_TIME);
