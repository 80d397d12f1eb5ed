// An epidemic among a million people, each susceptible, infected or recovered, agrees with the SIR
// differential equations. A person is an integer, so a timer needs no closure. Times are in days.

import assert from 'node:assert/strict';
import { Scheduler } from 'tickwork';
import { pythonRandom } from './random/python.js';

const PEOPLE = 1_000_000;
const FIRST_CASES = 1000;
const CONTACT_RATE = 0.5;
const RECOVERY_RATE = 0.2;

function simulate() {
  const random = pythonRandom(1);
  const scheduler = new Scheduler();
  const isSusceptible = new Uint8Array(PEOPLE).fill(1);
  const result = { peakDay: 0, peakSize: 0, finalSize: 0 };
  let infected = 0;

  function expose(person) {
    if (!isSusceptible[person]) return;
    isSusceptible[person] = 0;
    if (++infected > result.peakSize) {
      result.peakSize = infected;
      result.peakDay = scheduler.now;
    }

    const illness = random.expovariate(RECOVERY_RATE);
    scheduler.after(illness, recover);
    let contact = random.expovariate(CONTACT_RATE);
    while (contact < illness) {
      scheduler.after(contact, expose, random.randint(0, PEOPLE - 1));
      contact += random.expovariate(CONTACT_RATE);
    }
  }

  function recover() {
    infected--;
    result.finalSize++;
  }

  for (let person = 0; person < FIRST_CASES; person++) expose(person);
  scheduler.run();
  return result;
}

/** dS/dt = -βSI/N and dI/dt = βSI/N - γI, by Euler's method. */
function solve(step = 0.001) {
  const result = { peakDay: 0, peakSize: 0, finalSize: 0 };
  let susceptible = PEOPLE - FIRST_CASES;
  let infected = FIRST_CASES;
  for (let day = 0; infected > 0.5; day += step) {
    if (infected > result.peakSize) {
      result.peakSize = infected;
      result.peakDay = day;
    }
    const infections = (step * CONTACT_RATE * susceptible * infected) / PEOPLE;
    const recoveries = step * RECOVERY_RATE * infected;
    susceptible -= infections;
    infected += infections - recoveries;
    result.finalSize += recoveries;
  }
  return result;
}

const agents = simulate();
const equations = solve();

// Each is four or five times the standard deviation between seeds.
const tolerances = { peakDay: 0.8, peakSize: 2500, finalSize: 2500 };
for (const [name, tolerance] of Object.entries(tolerances)) {
  const [simulated, solved] = [agents[name], equations[name]].map((value) => +value.toFixed(1));
  console.log(`${name}: ${simulated} simulated, ${solved} ± ${tolerance} by the equations`);
  assert.ok(Math.abs(simulated - solved) < tolerance);
}
