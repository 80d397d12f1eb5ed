// The steps of a random program that use handles and scopes.

export const HANDLE_METHODS = {
  after: 20,
  at: 4,
  every: 10,
  cancel: 6,
  pause: 6,
  resume: 8,
  restart: 6,
  queryHandle: 10,
};

export const SCOPE_METHODS = {
  newScope: 5,
  targetScope: 10,
  scaleScope: 8,
  pauseScope: 3,
  resumeScope: 7,
  clearScope: 2,
  queryScope: 8,
};

export function scopeSteps(scheduler, log, called, mostHandles) {
  const handles = [];
  const scopes = [];
  const pick = (list, step) => list.at(-1 - ((step.callback * 5 + step.target) % list.length));
  const clockFor = (step) => (step.repeat === 0 ? scheduler : (pick(scopes, step) ?? scheduler));
  const adding = (method, seconds) => (step, target) => {
    if (handles.length > mostHandles) return;
    const clock = clockFor(step);
    const name = `h${handles.length}`;
    const callback = (argument) => called(name, argument, `${scheduler.now} ${clock.now}`);
    handles.push(clock[method](seconds(step, clock), callback, target, step.priority));
  };
  const interval = (step) => (step.interval > 0 ? 2 * step.interval : 0.5);

  return {
    after: adding('after', (step) => (step.paused ? interval(step) : step.delay)),
    at: adding('at', (step, clock) => clock.now + step.delay),
    every: adding('every', interval),
    cancel: (step) => pick(handles, step)?.cancel(),
    pause: (step) => pick(handles, step)?.pause(),
    resume: (step) => pick(handles, step)?.resume(),
    restart: (step) => pick(handles, step)?.restart(step.delay || undefined),
    queryHandle(step) {
      const { isActive, isPaused, remaining, progress } = pick(handles, step) ?? {};
      log.push(`handle ${isActive} ${isPaused} ${remaining} ${progress}`);
    },
    newScope: (step) => scopes.length < mostHandles && scopes.push(clockFor(step).scope()),
    targetScope(step, target) {
      try {
        scopes.push(clockFor(step).scope(target));
      } catch (error) {
        log.push(error.message.match(/below itself/)[0]);
      }
    },
    scaleScope: (step) => pick(scopes, step)?.setTimeScale(Math.abs(step.scale)),
    pauseScope: (step) => pick(scopes, step)?.pause(),
    resumeScope: (step) => pick(scopes, step)?.resume(),
    clearScope: (step) => pick(scopes, step)?.clear(),
    queryScope(step) {
      const { now, isPaused, effectiveScale } = pick(scopes, step) ?? {};
      log.push(`scope ${now} ${isPaused} ${effectiveScale}`);
    },
  };
}
