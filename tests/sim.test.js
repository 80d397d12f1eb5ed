import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Interrupt, Scheduler } from '../src/index.ts';
import { all, Resource, race, Store, Trigger } from '../src/sim/index.ts';
import { withInvariants } from './support/debug-core.js';
import { expectSameLog } from './support/helpers.js';

function logging() {
  const scheduler = new Scheduler();
  const log = [];
  const note = (name) => log.push(`${name}@${scheduler.now}`);
  const go = (body) => scheduler.spawn(body());
  const awaiting = (name, waitable) =>
    go(function* () {
      note(`${name} ${JSON.stringify(yield waitable)}`);
    });
  return { scheduler, log, note, go, awaiting };
}

test('a trigger wakes those that wait, in order, and is not remembered', () => {
  const { scheduler, log, note, awaiting } = logging();
  const trigger = new Trigger();
  trigger.fire('early');
  for (const name of 'ab') awaiting(name, trigger);
  scheduler.after(1, () => [trigger.fire(7), awaiting('late', trigger), note('fired')]);
  scheduler.run();
  expect(log).toEqual(['fired@1', 'a 7@1', 'b 7@1']);
});

describe('a resource', () => {
  test('serves by priority and then by arrival, and a process that ends releases its turn', () => {
    const { scheduler, log, note, go } = logging();
    const desk = new Resource(2);
    for (const [name, priority] of Object.entries({ a: 5, b: 5, c: 1, d: 2, e: 1, f: -1 })) {
      go(function* () {
        const turn = yield* desk.request(priority);
        note(name);
        yield 1;
        if (name < 'c') for (const _ of 'twice') turn.release();
      });
    }
    expect([desk.inUse, desk.waiting]).toEqual([2, 4]);
    scheduler.run();
    expect([log.join(' '), desk.inUse]).toEqual(['a@0 b@0 f@1 c@1 e@2 d@2', 0]);
  });

  test('is not asked until the request is yielded, and a lost race gives up the place', () => {
    const { scheduler, log, go, awaiting } = logging();
    const desk = new Resource(1);
    desk.request();
    go(function* () {
      yield desk.request();
      yield 5;
    });
    awaiting('reneged', race(desk.request(), 2));
    scheduler.run(3);
    expect([log, desk.waiting]).toEqual([['reneged {"index":1}@2'], 0]);
  });

  test('passes a turn on if its process is stopped before it gets it', () => {
    const { scheduler, log, note, go } = logging();
    const desk = new Resource(1);
    const [first] = [...'ab'].map((name) =>
      go(function* () {
        try {
          yield desk.request();
          note(name);
        } catch {}
        yield 5;
      }),
    );
    first.interrupt();
    scheduler.run();
    expect(log).toEqual(['b@0']);
  });

  test('keeps its order through a long queue that many leave', () => {
    const { scheduler } = logging();
    const desk = new Resource(1);
    const served = [];
    const priorityOf = (index) => (index * 7919) % 101;
    function* customer(index) {
      yield desk.request(priorityOf(index));
      served.push(index);
    }
    const indexes = Array.from({ length: 30_000 }, (_, index) => index);
    const customers = indexes.map((index) => scheduler.spawn(customer(index)));
    for (const index of indexes) if (index % 3 === 1) customers[index].cancel();
    scheduler.run();
    const stayed = indexes.filter((index) => index % 3 !== 1);
    expectSameLog(
      served,
      stayed.sort((a, b) => priorityOf(a) - priorityOf(b)),
    );
  });
});

describe('a store', () => {
  test('takes a put from a callback, and makes it wait for room', () => {
    const { scheduler, log, note, go, awaiting } = logging();
    const store = new Store(1);
    store.put('x');
    store.put('y');
    awaiting('put', store.put('z'));
    go(function* () {
      for (;;) {
        yield 1;
        note(yield* store.get());
      }
    });
    scheduler.run();
    expect([log, store.size]).toEqual([['x@1', 'put undefined@2', 'y@2', 'z@3'], 0]);
  });

  test('says that a put has acted though its yield was interrupted, and takes its item once', () => {
    const { scheduler, log, note, go, awaiting } = logging();
    const store = new Store(1);
    store.put('a');
    const put = store.put('b');
    const producer = go(function* () {
      try {
        yield put;
      } catch {
        note(`accepted ${put.isAccepted}`);
        yield put;
      }
    });
    note(`accepted ${put.isAccepted}`);
    awaiting('got', store.get());
    producer.interrupt();
    scheduler.run();
    expect([log, store.size]).toEqual([['accepted false@0', 'got "a"@0', 'accepted true@0'], 1]);
  });

  test('gives a race only the first of several that are ready', () => {
    const { scheduler, log, awaiting } = logging();
    const stores = [new Store(), new Store(1), new Store(1)];
    stores[1].put('b');
    stores[2].put('c');
    awaiting('won', race(...stores.map((store) => store.get()), stores[2].put('withdrawn')));
    stores[0].put('a');
    awaiting('left', all(stores[0].get(), stores[2].get()));
    scheduler.run();
    expect(log).toEqual(['won {"index":1,"value":"b"}@0', 'left ["a","c"]@0']);
    expect(stores.map((store) => store.size)).toEqual([0, 0, 0]);
  });

  test('gets back, in order, the items of a process that never got them', () => {
    const { scheduler, log, awaiting } = logging();
    const store = new Store();
    for (const item of 'abc') store.put(item);
    const greedy = awaiting('greedy', all(store.get(), store.get(), 9));
    scheduler.run(1);
    greedy.cancel();
    awaiting('next', all([store.get(), store.get(), store.get()]));
    scheduler.run();
    expect(log).toEqual(['next ["a","b","c"]@1']);
  });
});

test('race and all nest, end the timers that lose, and pass an error on', () => {
  const { scheduler, log, go, awaiting } = logging();
  const child = go(function* () {
    yield 2;
    return 'child';
  });
  awaiting('nested', race(all(child, 3, all()), 50));
  scheduler.run();
  expect([log, scheduler.now]).toEqual([['nested {"index":0,"value":["child",null,[]]}@3'], 3]);
  const failing = go(function* () {
    yield 1;
    throw new Error('boom');
  });
  awaiting('never', all(failing, 50));
  expect(() => scheduler.run()).toThrow('boom');
  expect([scheduler.now, scheduler.size]).toEqual([4, 0]);
});

test.each([
  [() => new Resource(), /capacity.*undefined/],
  [() => new Resource(0), /capacity.*got 0/],
  [() => new Store(1.5), /capacity.*1.5/],
  [() => new Resource(1).request(NaN), /priority/],
  [() => race(), /race needs/],
  [() => race(1, -1), /member 1 of race must be at least 0/],
  [() => all(Promise.resolve()), /member 0 of all.*not a promise/],
])('bad input is named: %s', (act, message) => {
  expect(act).toThrow(message);
});

test('no item or turn is lost, and any slicing of time gives the same run', () => {
  const time = fc.constantFrom(0, 0.25, 0.5, 1, 2);
  const kinds = ['sleep', 'get', 'put', 'use', 'wait', 'fire', 'interrupt', 'cancel', 'join'];
  const action = fc.tuple(fc.constantFrom(...kinds), time, fc.nat(7), fc.nat(2));
  const programs = fc.array(fc.array(action, { maxLength: 8 }), { minLength: 2, maxLength: 8 });

  function play(scripts, advance) {
    const { scheduler, log, note } = logging();
    const [store, desk, trigger] = [new Store(), new Resource(2), new Trigger()];
    const scope = scheduler.scope();
    const [put, got] = [[], []];
    function* act([kind, seconds, other, form], index) {
      const peer = processes[other % scripts.length];
      if (kind === 'put') store.put(put.push(put.length) - 1);
      if (kind === 'fire') trigger.fire(index);
      if (kind === 'interrupt') peer?.interrupt(index);
      if (kind === 'cancel') (other ? peer : { cancel: () => scope.clear() })?.cancel();
      const join = peer && peer !== processes[index] && other % scripts.length < index ? peer : 0;
      const wait = {
        sleep: seconds,
        get: store.get(),
        use: desk.request(form),
        wait: trigger,
        join,
      }[kind];
      if (wait === undefined) return;
      const outcome = yield [wait, race(wait, seconds), all(wait, seconds)][form];
      const value = [outcome, outcome?.value, outcome?.[0]][form];
      if (kind === 'get' && value !== undefined) got.push(value);
      expect(desk.inUse).toBeLessThanOrEqual(2);
      if (kind === 'use' && form) wait.release();
    }
    function* follow(script, index) {
      for (const step of script) {
        try {
          yield* act(step, index);
          note(`${index} ${step[0]}`);
        } catch (error) {
          if (!(error instanceof Interrupt)) throw error;
          note(`${index} interrupted by ${error.cause}`);
        }
      }
    }
    const processes = [];
    for (const [index, script] of scripts.entries()) {
      processes.push((index % 2 ? scope : scheduler).spawn(follow(script, index)));
    }
    advance(scheduler);
    scheduler.unscheduleAll();
    scheduler.spawn(
      (function* () {
        while (store.size) got.push(yield store.get());
      })(),
    );
    scheduler.run();
    expect([got.sort((a, b) => a - b), desk.inUse, desk.waiting]).toEqual([put, 0, 0]);
    expect(processes.filter((process) => process.isActive)).toEqual([]);
    return log;
  }

  fc.assert(
    fc.property(programs, time, (scripts, dt) => {
      const whole = play(scripts, (scheduler) => scheduler.run());
      const sliced = withInvariants(() =>
        play(scripts, (scheduler) => {
          while (dt ? scheduler.now < 140 : scheduler.step()) if (dt) scheduler.update(dt);
        }),
      );
      expect(sliced).toEqual(whole);
    }),
  );
});
