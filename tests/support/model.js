// The rules of docs/api.md, as plainly as they can be written.

export const keyOf = (target) => target.uuid || target._id || target;

export class CocosModel {
  now = 0;
  timeScale = 1;
  /** Key to `{ timers, paused, object }`, in the order of turns. */
  targets = new Map();
  /** Key to `{ object, priority, wanted, paused, removed }`, in the order of scheduling. */
  updates = new Map();
  turn = undefined;
  inFrame = false;

  get size() {
    const timers = [...this.targets.values()].flatMap((target) => [...target.timers]);
    return timers.length + [...this.updates.values()].filter((update) => !update.removed).length;
  }

  timerOf(callback, object) {
    return this.targets.get(keyOf(object))?.timers.get(callback);
  }

  updateOf(object) {
    const update = this.updates.get(keyOf(object));
    return update?.removed ? undefined : update;
  }

  schedule(callback, object, interval, repeat, delay, paused) {
    const key = keyOf(object);
    if (!this.targets.has(key)) this.targets.set(key, { key, timers: new Map(), paused, object });
    const target = this.targets.get(key);
    const known = target.timers.get(callback);
    if (known && !known.ending) return this.retune(known, interval, target);
    const timer = { callback, object, interval, repeat, delay, elapsed: 0, target };
    target.timers.delete(callback);
    target.timers.set(callback, timer);
    this.start(timer);
  }

  start() {}

  retune(timer, interval) {
    timer.interval = interval;
  }

  unschedule(callback, object) {
    const target = this.targets.get(keyOf(object));
    target?.timers.delete(callback);
    if (target) this.dropIfEmpty(target);
  }

  dropIfEmpty(target) {
    if (!target.timers.size && target !== this.turn) this.targets.delete(target.key);
  }

  isScheduled(callback, object) {
    return !!this.timerOf(callback, object);
  }

  getRemaining(callback, object) {
    const timer = this.timerOf(callback, object);
    return timer && (timer.ending ? 0 : Math.max(0, this.remainingOf(timer)));
  }

  remainingOf(timer) {
    return (timer.delay || timer.interval) - timer.elapsed;
  }

  setElapsed(callback, object, elapsed) {
    Object.assign(this.timerOf(callback, object) ?? {}, { elapsed, started: true });
  }

  scheduleUpdate(object, priority, paused) {
    const key = keyOf(object);
    if (!this.updates.has(key)) this.updates.set(key, { key, priority });
    Object.assign(this.updates.get(key), { object, wanted: priority, paused, removed: false });
    this.tidyUpdates();
  }

  unscheduleUpdate(object) {
    const update = this.updateOf(object);
    if (update) update.removed = true;
    this.tidyUpdates();
  }

  updatesInOrder() {
    return [...this.updates.values()].sort((a, b) => a.priority - b.priority);
  }

  tidyUpdates() {
    if (this.inFrame) return;
    for (const update of this.updatesInOrder()) {
      if (update.removed || update.wanted !== update.priority) this.updates.delete(update.key);
      if (!update.removed)
        this.updates.set(update.key, Object.assign(update, { priority: update.wanted }));
    }
  }

  unscheduleAllForTarget(object) {
    for (const callback of [...(this.targets.get(keyOf(object))?.timers.keys() ?? [])]) {
      this.unschedule(callback, object);
    }
    this.unscheduleUpdate(object);
  }

  unscheduleAllWithMinPriority(min) {
    for (const target of this.targets.values()) this.unscheduleAllForTarget(target.object);
    for (const update of this.updatesInOrder()) {
      if (update.priority >= min) this.unscheduleUpdate(update.object);
    }
  }

  setTimersPaused(target, paused) {
    target.paused = paused;
  }

  setPaused(object, paused) {
    const target = this.targets.get(keyOf(object));
    if (target) this.setTimersPaused(target, paused);
    const update = this.updateOf(object);
    if (update) update.paused = paused;
  }

  pauseTarget(object) {
    this.setPaused(object, true);
  }

  resumeTarget(object) {
    this.setPaused(object, false);
  }

  resumeTargets(objects) {
    for (const object of objects) this.resumeTarget(object);
  }

  isTargetPaused(object) {
    return (this.targets.get(keyOf(object)) ?? this.updateOf(object))?.paused ?? false;
  }

  pauseAllTargetsWithMinPriority(min) {
    const updates = this.updatesInOrder().filter(
      (update) => !update.removed && update.priority >= min,
    );
    for (const update of updates) update.paused = true;
    for (const target of this.targets.values()) this.setTimersPaused(target, true);
    return [...this.targets.values(), ...updates].map(({ object }) => object);
  }

  setTimeScale(timeScale) {
    this.timeScale = timeScale;
  }

  update(unscaled) {
    const dt = unscaled * this.timeScale;
    this.errors = [];
    this.inFrame = true;
    this.beginFrame(dt);
    for (const band of [-1, 0, 1]) {
      for (const update of this.updatesInOrder().filter(
        (each) => Math.sign(each.priority) === band,
      )) {
        if (update.removed || update.paused || this.isHeld(update)) continue;
        this.guard(() => update.object.update(this.dtOf(update, dt)));
      }
    }
    this.runTimers(dt);
    this.inFrame = false;
    this.tidyUpdates();
    if (this.errors.length) throw this.errors[0];
  }

  isHeld() {
    return false;
  }

  dtOf(_, dt) {
    return dt;
  }

  guard(call) {
    try {
      call();
    } catch (error) {
      this.errors.push(error);
    }
  }

  beginFrame(dt) {
    this.now += dt;
  }

  // A Map's iterator meets what is added ahead of it and skips what is deleted, as the rules do.
  runTimers(dt) {
    for (const target of this.targets.values()) {
      if (target.paused || this.isHeld(target)) continue;
      this.turn = target;
      for (const timer of target.timers.values()) {
        if (timer.started) timer.elapsed += this.dtOf(target, dt);
        const { elapsed, delay, started } = timer;
        timer.started = true;
        if (!started || !(elapsed >= (delay || timer.interval))) continue;
        timer.elapsed = delay ? elapsed - delay : 0;
        this.call(timer, elapsed);
      }
      this.endTurn();
    }
  }

  call(timer, argument) {
    const { callback, object, target } = timer;
    timer.delay = 0;
    timer.ending = timer.repeat-- === 0;
    this.guard(() => callback.call(object, argument));
    if (timer.ending && target.timers.get(callback) === timer) this.unschedule(callback, object);
  }

  endTurn() {
    const { turn } = this;
    this.turn = undefined;
    this.dropIfEmpty(turn);
  }
}

/** Right only while no sum of times rounds, so its tests use binary fractions. */
export class ExactModel extends CocosModel {
  frame = 0;
  end = 0;
  order = 0;

  /** A paused target's timers see a clock that has stopped. */
  clockOf(timer) {
    return timer.target.paused ? timer.target.pausedAt : this.now;
  }

  start(timer) {
    timer.target.pausedAt ??= this.now;
    timer.interval = Math.max(timer.interval, 0);
    timer.repeats = timer.repeat > 0;
    timer.order = this.order++;
    timer.since = this.clockOf(timer);
    timer.served = this.now >= this.end ? this.frame : undefined;
  }

  runsEachUpdate(timer) {
    return timer.repeats && !timer.delay && !timer.interval;
  }

  retune(timer, interval) {
    if (timer.interval === Math.max(interval, 0)) return;
    timer.interval = Math.max(interval, 0);
    if (timer.delay) return;
    const clock = this.clockOf(timer);
    timer.served = timer.since - clock + this.now >= this.end ? this.frame : undefined;
  }

  remainingOf(timer) {
    if (this.runsEachUpdate(timer)) return this.end - this.now;
    return Math.max(0, timer.since + (timer.delay || timer.interval) - this.clockOf(timer));
  }

  setTimersPaused(target, paused) {
    if (target.paused === paused) return;
    if (paused) target.pausedAt = this.now;
    else for (const timer of target.timers.values()) timer.since += this.now - target.pausedAt;
    target.paused = paused;
  }

  runningTimers() {
    return [...this.targets.values()].flatMap((target) =>
      target.paused ? [] : [...target.timers.values()],
    );
  }

  nextDueIn() {
    if (this.inFrame) return 0;
    if ([...this.updates.values()].some((update) => !update.paused && !update.removed)) return 0;
    const waits = this.runningTimers().map((timer) => this.remainingOf(timer));
    const soonest = waits.reduce((a, b) => Math.min(a, b), Infinity);
    return soonest && soonest / this.timeScale;
  }

  beginFrame(dt) {
    this.frame++;
    this.end = this.now + dt;
  }

  dueOf(timer) {
    if (!this.runsEachUpdate(timer)) return this.now + this.remainingOf(timer);
    return timer.served === this.frame ? Infinity : this.end;
  }

  runTimers() {
    for (;;) {
      let next;
      let due = this.end;
      for (const timer of this.runningTimers()) {
        const time = this.dueOf(timer);
        if (time < due || (time === due && !(next?.order < timer.order)))
          [next, due] = [timer, time];
      }
      if (!next) break;
      const passed = next.delay || next.interval || (next.repeats ? due - next.since : 0);
      this.now = next.since = due;
      next.served = this.frame;
      this.turn = next.target;
      this.call(next, passed);
      this.endTurn();
    }
    this.now = this.end;
  }
}
