// The rules for handles and scopes, on top of those for Cocos's methods. Each timer that keeps exact
// time counts down, which is right only while no sum rounds, so the tests use binary fractions.

import { CocosModel, keyOf } from './model.js';

class Clock {
  after(delay, callback, argument, priority) {
    return this.model.addHandle(this, { wait: delay, callback, argument, priority });
  }
  at(time, ...rest) {
    return this.after(time - this.now, ...rest);
  }
  every(interval, callback, argument, priority) {
    return this.model.addHandle(this, {
      wait: interval,
      repeats: true,
      callback,
      argument,
      priority,
    });
  }
  scope(object) {
    const { scopes, scopeByKey } = this.model;
    let scope = object && scopeByKey.get(keyOf(object));
    if (!scope) {
      const isTargetPaused = !!object && this.model.isTargetPaused(object);
      scope = Object.assign(new Scope(), {
        model: this.model,
        now: this.now,
        object,
        isTargetPaused,
      });
      scopes.push(scope);
      if (object) scopeByKey.set(keyOf(object), scope);
    }
    if (!(this instanceof Scope)) return scope;
    if (this.line().includes(scope)) throw new Error('a scope cannot be moved below itself');
    return Object.assign(scope, { parent: this });
  }
}

class Scope extends Clock {
  scale = 1;
  isPaused = false;

  /** It and those above it. */
  line() {
    return [this, ...(this.parent?.line() ?? [])];
  }
  /** The nearest target's scope at or above it. */
  get owner() {
    return this.line().find((scope) => scope.object);
  }
  get treeScale() {
    return this.line().reduce((product, scope) => product * scope.scale, 1);
  }
  get effectiveScale() {
    const isHeld = this.owner?.isTargetPaused || this.line().some((scope) => scope.isPaused);
    return isHeld ? 0 : this.treeScale;
  }
  setTimeScale(scale) {
    this.scale = scale;
  }
  pause() {
    this.isPaused = true;
  }
  resume() {
    this.isPaused = false;
  }
  clear() {
    this.model.dropHandles((scope) => scope?.line().includes(this));
  }
}

class Handle {
  get isActive() {
    return this.model.handles.has(this);
  }
  get isPaused() {
    return this.isActive && !!this.paused;
  }
  get remaining() {
    return this.isActive ? this.left : 0;
  }
  get progress() {
    if (!this.remaining) return 1;
    return this.wait === Infinity ? 0 : 1 - this.left / this.wait;
  }
  cancel() {
    this.model.handles.delete(this);
  }
  pause() {
    this.paused = true;
  }
  resume() {
    this.paused = false;
  }
  restart(wait = this.wait) {
    Object.assign(this, { wait, left: wait, order: this.model.order++ });
  }
}

/** With exact timing, no timer from `schedule` may have an interval of 0. */
export class ScopeModel extends CocosModel {
  model = this;
  handles = new Set();
  scopes = [];
  scopeByKey = new Map();
  order = 0;

  constructor(timing) {
    super();
    this.isExact = timing === 'exact';
  }

  get size() {
    return super.size + this.handles.size;
  }

  addHandle(clock, fields) {
    const scope = clock === this ? undefined : clock;
    const handle = Object.assign(new Handle(), fields, { model: this, scope });
    handle.restart();
    this.handles.add(handle);
    return handle;
  }

  dropHandles(isReached) {
    for (const handle of this.handles) if (isReached(handle.scope)) handle.cancel();
  }

  unscheduleAllForTarget(object) {
    super.unscheduleAllForTarget(object);
    const own = this.scopeByKey.get(keyOf(object));
    if (own) this.dropHandles((scope) => scope?.owner === own);
  }

  unscheduleAllWithMinPriority(min) {
    super.unscheduleAllWithMinPriority(min);
    this.handles.clear();
  }

  setPaused(object, paused) {
    super.setPaused(object, paused);
    Object.assign(this.scopeByKey.get(keyOf(object)) ?? {}, { isTargetPaused: paused });
  }

  isTargetPaused(object) {
    return this.scopeByKey.get(keyOf(object))?.isTargetPaused || super.isTargetPaused(object);
  }

  pauseAllTargetsWithMinPriority(min) {
    const reached = super.pauseAllTargetsWithMinPriority(min);
    for (const handle of this.handles) handle.held = true;
    return this.handles.size ? [...reached, { handles: [...this.handles] }] : reached;
  }

  resumeTargets(objects) {
    super.resumeTargets(objects.filter((object) => !object.handles));
    for (const handle of objects.flatMap((object) => object.handles ?? [])) handle.held = false;
  }

  isHeld({ key }) {
    return this.scopeByKey.get(key)?.effectiveScale === 0;
  }

  /** A target's scale is read as the frame begins. One of 0 holds it, and is not read. */
  dtOf({ key }, dt) {
    return dt * (this.scopeByKey.get(key)?.frameScale ?? 1);
  }

  beginFrame(dt) {
    for (const scope of this.scopes) scope.frameScale = scope.treeScale || scope.frameScale;
    this.timeLeft = Math.max(dt, 0);
    this.now += Math.min(dt, 0);
    if (!this.isExact) this.runExact();
  }

  runTimers(dt) {
    if (this.isExact) this.runExact();
    else super.runTimers(dt);
  }

  start(timer) {
    Object.assign(timer, { order: this.order++, priority: 0, isScheduled: true });
  }

  /** Each exact timer that is running, with the time until it is due. */
  running() {
    const scheduled = [...(this.isExact ? this.targets.values() : [])].flatMap((target) =>
      target.paused ? [] : [...target.timers.values()],
    );
    const handles = [...this.handles].filter((handle) => !handle.paused && !handle.held);
    return [...scheduled, ...handles].flatMap((timer) => {
      const scope = timer.isScheduled ? this.scopeByKey.get(timer.target.key) : timer.scope;
      const rate = scope?.effectiveScale ?? 1;
      const left = timer.isScheduled ? Math.max(this.remainingOf(timer), 0) : timer.left;
      return rate ? [{ timer, rate, dueIn: left / rate }] : [];
    });
  }

  pass(time, running) {
    if (!time) return;
    for (const { timer, rate } of running) {
      if (timer.isScheduled) timer.elapsed += time * rate;
      else timer.left -= time * rate;
    }
    for (const scope of this.scopes) scope.now += time * scope.effectiveScale;
    this.now += time;
    this.timeLeft -= time;
  }

  runExact() {
    for (;;) {
      const running = this.running();
      const [next] = running.sort(
        (a, b) =>
          a.dueIn - b.dueIn || a.timer.priority - b.timer.priority || a.timer.order - b.timer.order,
      );
      if (!(next?.dueIn <= this.timeLeft)) return this.pass(this.timeLeft, running);
      const { timer } = next;
      this.pass(next.dueIn, running);
      if (timer.isScheduled) {
        timer.elapsed = 0;
        this.turn = timer.target;
        this.call(timer, timer.delay || timer.interval);
        this.endTurn();
      } else {
        if (timer.repeats) timer.left = timer.wait;
        else timer.cancel();
        this.guard(() => timer.callback(timer.argument));
      }
    }
  }
}

for (const name of ['after', 'at', 'every', 'scope'])
  ScopeModel.prototype[name] = Clock.prototype[name];
