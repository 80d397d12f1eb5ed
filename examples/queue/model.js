// An M/M/c queue: random arrivals, random service times, and several servers.

import { Scheduler } from 'tickwork';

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
  let state = Math.imul(seed, 0x9e3779b9);
  const exponential = (rate) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return -Math.log(((state >>> 0) + 0.5) / 2 ** 32) / rate;
  };

  const scheduler = new Scheduler({ timing: 'exact' });
  const idle = Array.from({ length: servers }, () => ({}));
  const arrivalTimes = [];
  let totalWait = 0;
  let served = 0;

  function serveNext() {
    if (!arrivalTimes.length) return idle.push(this);
    totalWait += scheduler.now - arrivalTimes.shift();
    served++;
    scheduler.schedule(serveNext, this, exponential(serviceRate), 0);
  }
  function arrive() {
    arrivalTimes.push(scheduler.now);
    if (idle.length) serveNext.call(idle.pop());
    scheduler.schedule(arrive, this, exponential(arrivalRate), 0);
  }

  arrive.call({});
  scheduler.update(seconds);
  scheduler.dispose();
  return totalWait / served;
}
