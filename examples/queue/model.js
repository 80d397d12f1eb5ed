// An M/M/c queue: random arrivals, random service times, and several servers.

import { Scheduler } from 'tickwork';
import { Resource } from 'tickwork/sim';
import { pythonRandom } from '../random/python.js';

export const BANK = { arrivalRate: 2.4, serviceRate: 1, servers: 3 };

/** The mean wait for a server, from the Erlang C formula. */
export function erlangWait({ arrivalRate, serviceRate, servers }) {
  const load = arrivalRate / serviceRate;
  let blocking = 1;
  for (let count = 1; count <= servers; count++)
    blocking = (load * blocking) / (count + load * blocking);
  const chanceOfWaiting = blocking / (1 - (load / servers) * (1 - blocking));
  return chanceOfWaiting / (servers * serviceRate - arrivalRate);
}

/** The mean wait for a server, from a simulation of so many seconds. */
export default function simulateWait({ arrivalRate, serviceRate, servers, seconds, seed }) {
  const random = pythonRandom(seed);
  const scheduler = new Scheduler();
  const counters = new Resource(servers);
  let totalWait = 0;
  let served = 0;

  function* customer() {
    const arrival = scheduler.now;
    const turn = yield counters.request();
    totalWait += scheduler.now - arrival;
    served++;
    yield random.expovariate(serviceRate);
    turn.release();
  }

  function* arrivals() {
    for (;;) {
      scheduler.spawn(customer());
      yield random.expovariate(arrivalRate);
    }
  }

  scheduler.spawn(arrivals());
  scheduler.run(seconds);
  scheduler.dispose();
  return totalWait / served;
}
