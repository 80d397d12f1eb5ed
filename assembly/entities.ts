// A batch's timers. Each belongs to a plain integer, and acts as a target of its own.

import { Timeline } from './timeline';
import { createTimer, destroyTimer, startTimer, stopTimer } from './timers';

export function timerOfEntity(line: Timeline, entity: u32): u32 {
  return line.index.find(line.timers, entity);
}

export function addEntity(
  line: Timeline,
  entity: u32,
  interval: f64,
  repeat: u32,
  delay: f64,
): void {
  line.index.reserve(line.timers);
  const id = createTimer(line);
  line.index.insert(line.timers, id, entity);
  startTimer(line, id, 0, line.lastOrder + 1, false, interval, repeat, delay);
}

export function removeEntity(line: Timeline, id: u32): void {
  const timer = line.timer(id);
  line.index.remove(line.timers, id);
  stopTimer(line, id, timer);
  destroyTimer(line, id, timer);
}
