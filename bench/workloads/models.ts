// Simulations. The size is the number of events that are pending.

import type { Routine } from 'tickwork';
import type { Callback, Target } from '../driver.ts';
import type { World } from '../world.ts';
import { MINUTES_PER_EVENT, shopOfEvents, shopOfProcesses } from './machine-shop.ts';
import type { Round, Workload } from './workload.ts';

/** A simulation has no frames, so a round is long enough for a thousand events at any size. */
function rounds({ driver }: World, size: number, timePerEvent = 1): Round {
  const stretch = timePerEvent * Math.max(1, 60_000 / size);
  return { step: (dt) => driver.update(dt * stretch) };
}

const MESSAGES_PER_PROCESS = 16;
const LOOKAHEAD = 0.1;

// An infected person makes three contacts, and is then immune for a while.
const [CONTACT_RATE, RECOVERY_RATE, WANING_RATE] = [1.5, 0.5, 0.5];
const [SUSCEPTIBLE, INFECTED, IMMUNE] = [0, 1, 2];

export const models: Record<string, Workload> = {
  hold: {
    about:
      'The hold model: each event schedules the next, an exponential time ahead, 1 s on average',
    needs: ['once'],
    settlesAfter: 1,
    setUp(world, size) {
      const { driver } = world;
      const callback: Callback = function () {
        this.calls++;
        driver.once(callback, this, world.exponential());
      };
      const event = (target: Target): void => {
        target.calls++;
        driver.after(world.exponential(), event, target);
      };
      function* process(target: Target): Routine {
        for (;;) {
          target.calls++;
          yield world.exponential();
        }
      }
      for (const target of world.addTargets(size)) {
        if ('spawn' in driver) world.driver.spawn(process(target));
        else if ('after' in driver) event(target);
        else callback.call(target, 0);
      }
      return rounds(world, size);
    },
  },

  phold: {
    about: 'PHOLD: each message to a logical process sends another to a random one, 16 for each',
    needs: ['events'],
    settlesAfter: 1,
    setUp(world, size) {
      const [tally] = world.addTargets(1);
      const received = new Uint32Array(Math.ceil(size / MESSAGES_PER_PROCESS));
      const send = (): void =>
        post(LOOKAHEAD + (1 - LOOKAHEAD) * world.exponential(), world.below(received.length));
      const post = world.driver.events((process) => {
        tally.calls++;
        tally.flips ^= ++received[process];
        send();
      });
      for (let count = 0; count < size; count++) send();
      return rounds(world, size);
    },
  },

  epidemic: {
    about: 'An epidemic of agents in which immunity wanes, at the level where it stays',
    needs: ['events'],
    settlesAfter: 1,
    setUp(world, size) {
      const [tally] = world.addTargets(1);
      const people = new Uint8Array(Math.ceil(1.5 * size));
      const activeRate = CONTACT_RATE + RECOVERY_RATE;
      const become = (person: number, state: number): void => {
        people[person] = state;
        post(world.exponential() / (state === INFECTED ? activeRate : WANING_RATE), person);
      };
      const post = world.driver.events((person) => {
        tally.calls++;
        if (people[person] === IMMUNE) {
          people[person] = SUSCEPTIBLE;
        } else if (world.random() * activeRate < RECOVERY_RATE) {
          tally.total++;
          become(person, IMMUNE);
        } else {
          const other = world.below(people.length);
          if (people[other] === SUSCEPTIBLE) become(other, INFECTED);
          become(person, INFECTED);
        }
      });
      for (let person = 0; person < size; person++) become(person, person % 2 ? IMMUNE : INFECTED);
      return rounds(world, size);
    },
  },

  machineshop: {
    about: 'Shops of ten machines that make parts, break down, and queue for their repairman',
    needs: ['events', 'now'],
    settlesAfter: 2,
    setUp(world, size) {
      const build = 'spawn' in world.driver ? shopOfProcesses : shopOfEvents;
      build(world, Math.ceil(size / 2));
      return rounds(world, size, MINUTES_PER_EVENT);
    },
  },
};
