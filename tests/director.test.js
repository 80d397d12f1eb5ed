import { afterEach, describe, expect, test, vi } from 'vitest';
import { Director, SceneNode } from '../src/index.ts';

afterEach(() => {
  vi.unstubAllGlobals();
  vi.useRealTimers();
});

function started(options) {
  const director = new Director(options);
  const dts = [];
  director.getScheduler().scheduleUpdate({ update: (dt) => dts.push(dt) });
  director.start();
  return { director, dts };
}

/** A screen whose frames come when the test says. */
function fakeScreen() {
  let pending;
  let time = 1000;
  vi.stubGlobal('requestAnimationFrame', (callback) => {
    pending = callback;
  });
  vi.stubGlobal('cancelAnimationFrame', () => {
    pending = undefined;
  });
  return (count, milliseconds, jitter = 0) => {
    for (let frame = 0; frame < count; frame++) {
      time += milliseconds;
      pending?.(time + jitter * Math.sin(frame));
    }
  };
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

describe('on a screen', () => {
  test.each(
    [60, 120, 144].flatMap((hertz) => [30, 50, 60, undefined].map((maxFps) => [hertz, maxFps])),
  )('of %i Hz, a cap of %s gives that rate and loses no time', (hertz, maxFps) => {
    const show = fakeScreen();
    const { dts } = started({ maxFps });
    show(10 * hertz, 1000 / hertz, 0.6);
    expect(Math.abs(dts.length - 10 * (maxFps ?? hertz))).toBeLessThanOrEqual(1);
    expect(sum(dts)).toBeCloseTo(10, 1);
  });

  test('a hidden tab, a pause and a clock that steps back give no huge or negative dt', () => {
    const show = fakeScreen();
    const { director, dts } = started({ maxFps: 100 });
    show(2, 10);
    show(1, 60_000);
    show(1, -5000);
    show(1, 10);
    director.pause();
    show(50, 10);
    director.resume();
    show(2, 10);
    director.stop();
    show(50, 10);
    director.start();
    show(1, 10);
    expect(dts).toEqual([0, 0.01, 0.2, 0, 0.01, 0, 0.01, 0]);
  });

  test('a fixed step keeps real time, and catches up only so far', () => {
    const show = fakeScreen();
    const { dts } = started({ fixedStep: 0.02, maxSteps: 3 });
    show(145, 1000 / 144);
    expect(dts).toEqual(new Array(50).fill(0.02));
    show(1, 5000);
    show(1, 1);
    expect(dts).toHaveLength(53);
  });

  test.each([0.25, 4, 12, -1])(
    'a time scale of %d changes the number of fixed steps, not their length',
    (scale) => {
      const show = fakeScreen();
      const { director, dts } = started({ fixedStep: 1 / 60 });
      director.getScheduler().setTimeScale(scale);
      show(121, 1000 / 60);
      expect(dts).toEqual(new Array(120 * Math.abs(scale)).fill(Math.sign(scale) / 60));
      expect(director.getScheduler().getTimeScale()).toBe(scale);
    },
  );

  describe.each([
    ['between frames', () => new Promise(setImmediate)],
    ['only now and then', (frame) => (frame % 3 ? undefined : new Promise(setImmediate))],
  ])('when promises run %s', (_, letPromisesRun) => {
    test.each([20, 30, 60, 144])('a fixed step plays the same game at %i Hz', async (hertz) => {
      const show = fakeScreen();
      const { director, dts } = started({ fixedStep: 1 / 64, maxSteps: 20 });
      const scene = new SceneNode();
      const shots = [];
      scene.onEnter = async () => {
        for (;;) {
          await scene.wait(7 / 64);
          await (async () => await null)();
          shots.push([dts.length, scene.scope.now]);
        }
      };
      director.runScene(scene);
      for (let frame = 0; dts.length < 150; frame++) {
        show(1, 1000 / hertz);
        const promises = letPromisesRun(frame);
        if (promises) await promises;
      }
      await new Promise(setImmediate);
      const due = (shot) => 7 * (shot + 1);
      expect(shots.slice(0, 20)).toEqual(
        Array.from({ length: 20 }, (_, shot) => [due(shot), (due(shot) + 1) / 64]),
      );
    });
  });

  test.each([20, 60])(
    'a wait that a scene switch rejects is heard in that step, at %i Hz',
    async (hertz) => {
      const show = fakeScreen();
      const { director, dts } = started({ fixedStep: 1 / 60 });
      const level = new SceneNode();
      let heardAt;
      level.wait(100, { signal: new AbortController().signal }).catch(() => (heardAt = dts.length));
      director.runScene(level);
      director.getScheduler().after(9.5 / 60, () => director.replaceScene(new SceneNode()));
      while (dts.length < 20) {
        show(1, 1000 / hertz);
        await new Promise(setImmediate);
      }
      expect(heardAt).toBe(10);
    },
  );

  test('with a fixed step and a scale of 0, scenes still switch', () => {
    const show = fakeScreen();
    const { director, dts } = started({ fixedStep: 1 / 60 });
    director.getScheduler().setTimeScale(0);
    director.runScene(new SceneNode());
    show(3, 20);
    expect([dts, director.runningScene.isOnStage]).toEqual([[], true]);
  });

  test('frames that come with no timestamp are timed by the clock', () => {
    vi.useFakeTimers();
    vi.stubGlobal('requestAnimationFrame', (callback) => setTimeout(callback, 20));
    const { dts } = started();
    vi.advanceTimersByTime(60);
    expect(dts).toEqual([0, 0.02, 0.02]);
  });

  test('a callback that throws is reported, and the loop goes on until one stops it', () => {
    const show = fakeScreen();
    const onError = vi.fn();
    const { director, dts } = started({ onError });
    director.getScheduler().schedule(() => {
      if (dts.length === 4) director.stop();
      throw new Error('from a timer');
    }, {});
    show(10, 10);
    expect([dts.length, onError.mock.calls.length, director.isRunning]).toEqual([4, 3, false]);
  });
});

test('without a screen it does not drift, and leaves no timer when stopped', () => {
  vi.useFakeTimers();
  const { director, dts } = started();
  director.start();
  vi.advanceTimersByTime(60_000);
  director.stop();
  expect([dts.length, vi.getTimerCount()]).toEqual([3601, 0]);
  expect(sum(dts)).toBeCloseTo(60, 2);
});

test('tick runs exactly the dt that it is given, unless paused', () => {
  const { director, dts } = started({ fixedStep: 0.01 });
  director.stop();
  director.tick(123);
  director.pause();
  director.tick(1);
  director.resume();
  director.tick(0.5);
  expect(dts).toEqual([123, 0.5]);
});

test('an onError that throws is itself reported, and the frame goes on', () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  const fail = () => {
    throw new Error('again');
  };
  const director = new Director({ onError: fail });
  director.getScheduler().scheduleUpdate({ update: fail });
  director.tick(1);
  expect(logged.mock.calls).toEqual([[new Error('again')]]);
});

test("onError hears of each callback that throws under a node's nested scheduler", () => {
  const [onError, ownOnError] = [vi.fn(), vi.fn()];
  const director = new Director({ onError });
  const scene = new SceneNode();
  const nodes = [0, 1, 2].map(() => scene.addChild(new SceneNode()));
  const fail = () => expect.unreachable();
  scene.createScheduler();
  nodes[2].createScheduler({ onError: ownOnError });
  for (const node of nodes) node.scheduleOnce(fail);
  director.runScene(scene);
  for (let frame = 0; frame < 4; frame++) director.tick(1);
  const heard = ({ mock }) => mock.calls.map(([, { target }]) => nodes.indexOf(target));
  expect([heard(onError), heard(ownOnError)]).toEqual([[0, 1], [2]]);
});

test('bad options are named, and there is one shared director', () => {
  expect(() => new Director({ maxFps: 0 })).toThrow(/maxFps.*0/);
  expect(() => new Director({ fixedStep: 'fast' })).toThrow(/fixedStep.*"fast"/);
  expect(() => new Director().runScene({})).toThrow(/scene must be a SceneNode/);
  expect(Director.getInstance()).toBe(Director.getInstance());
});
