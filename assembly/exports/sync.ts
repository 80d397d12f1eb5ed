import { followParent } from '../batch';
import { catchUp } from '../calls';
import { areOrdersRunningOut, renumber } from '../renumber';
import { Phase, Timeline } from '../timeline';

/** Brings a timeline up to date before it is read or changed. */
export function sync(line: Timeline): void {
  const parent = line.parent;
  if (parent) {
    catchUp(parent);
    followParent(line);
  } else {
    catchUp(line);
  }
}

/** For programs that schedule without ever running a frame. */
export function makeRoomForOrder(line: Timeline): void {
  if (line.phase === Phase.Idle && areOrdersRunningOut(line)) renumber(line);
}
