import type { DirectorOptions, Routine, Timeout, TimerState, Updatable } from 'tickwork';
import { NotificationCenter, SceneNode, Scheduler } from 'tickwork';
import type { Engine } from 'tickwork/cocos';
import { install } from 'tickwork/cocos';
import type { Turn } from 'tickwork/sim';
import { all, Resource, race, Store, Trigger } from 'tickwork/sim';

export type Exported = [DirectorOptions, Timeout];
declare const engine: Engine;
const scheduler: Scheduler = install(engine);

// scheduleUpdate

declare class Component {
  get uuid(): string;
  protected update?(dt: number): void;
}
declare const updatable: Updatable;
const misspelt = { udpate() {} };

scheduler.scheduleUpdate({ update() {} });
scheduler.scheduleUpdate({
  age: 0,
  update(dt) {
    this.age += dt;
  },
});
scheduler.scheduleUpdate(updatable);
scheduler.scheduleUpdate(new Component(), 0, false);
scheduler.scheduleUpdate(new Scheduler());
scheduler.scheduleUpdate(new SceneNode());
// @ts-expect-error: misspelt
scheduler.scheduleUpdate({ udpate() {} });
// @ts-expect-error: misspelt, in a variable
scheduler.scheduleUpdate(misspelt);
// @ts-expect-error: misspelt, beside an id
scheduler.scheduleUpdate({ uuid: 'a', udpate() {} });
// @ts-expect-error: dt is a number
scheduler.scheduleUpdate({ update(_dt: string) {} });
// @ts-expect-error: the method in place of its object
scheduler.scheduleUpdate((_dt: number) => {});

// targetKey

interface Unit {
  id: number;
}
new Scheduler({ targetKey: (target) => target.id });
new Scheduler({ targetKey: (target: Unit) => target.id });
// @ts-expect-error: not a function
new Scheduler({ targetKey: 'id' });

// getTimers

const unit: Unit = { id: 1 };
const [timer] = scheduler.getTimers(unit);
timer.callback.call(unit, 1);
scheduler.schedule(timer.callback, unit, timer.interval);
export const timers: TimerState[] = scheduler.getTimers(unit);
// @ts-expect-error: another kind of target
timer.callback.call({ name: 'a' }, 1);

// postNotification

interface Payloads {
  score: number;
  quit: undefined;
  // biome-ignore lint/suspicious/noConfusingVoidType: users write it for no data
  start: void;
  hint?: string;
}
const center = new NotificationCenter<Payloads>();
declare const eitherName: 'score' | 'quit';

center.postNotification('score', 1);
center.postNotification('quit');
center.postNotification('start');
center.postNotification('hint');
center.postNotification('hint', 'jump');
export const relay = <Key extends keyof Payloads>(name: Key, data: Payloads[Key]): void =>
  center.postNotification(name, data);
// @ts-expect-error: no payload
center.postNotification('score');
// @ts-expect-error: an undefined payload
center.postNotification('score', undefined);
// @ts-expect-error: one of the names needs a payload
center.postNotification(eitherName);
// @ts-expect-error: an unknown name
center.postNotification('lives');

const untyped = NotificationCenter.getInstance();
untyped.postNotification('anything');
untyped.postNotification('anything', 1);

function* customer(desk: Resource, orders: Store<string>, bell: Trigger<number>): Routine<string> {
  const turn: Turn = yield* desk.request(1);
  yield 2;
  yield;
  const { index, value } = yield* race(orders.get(), 5);
  const [order, rings] = yield* all(orders.get(), bell);
  // @ts-expect-error: an order is no number
  const wrong: number = yield* orders.get();
  turn.release();
  return `${index} ${value?.length} ${order.length} ${rings.toFixed()} ${wrong}`;
}
const served = new Scheduler().spawn(customer(new Resource(1), new Store(), new Trigger()));
new Scheduler().spawn(
  (function* () {
    return (yield* served).length;
  })(),
);
// @ts-expect-error: a generator function is not a generator
new Scheduler().spawn(customer);

declare const HIT: unique symbol;
new NotificationCenter<{ [HIT]: number }>().postNotification(HIT, 1);
