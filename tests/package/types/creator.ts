import * as cc from 'cc';
import { NotificationCenter, SceneNode, Scheduler } from 'tickwork';
import { install } from 'tickwork/cocos';

export const installed: Scheduler = install(cc);

/** Everything that a game can call on Creator's scheduler, apart from its role as a system. */
type GameFacing = Omit<cc.Scheduler, keyof cc.System | 'unscheduleForTimer'> &
  Pick<cc.Scheduler, 'update'>;
export const dropIn: GameFacing = new Scheduler();

export class Turret extends cc.Component {
  start(): void {
    installed.schedule(this.fire, this, 0.5, cc.macro.REPEAT_FOREVER, 0, false);
    installed.scheduleUpdate(this, cc.System.Priority.HIGH, false);
    installed.unschedule(this.fire, this);
    void installed.wait(1, new AbortController());
  }
  fire(_dt: number): void {}
}

declare const schedulable: cc.ISchedulable;
installed.scheduleUpdate(schedulable);
installed.scheduleUpdate(new cc.Component());

export class Enemy extends SceneNode {
  health = 3;
  onEnter(): void {
    this.schedule(function () {
      this.health--;
    }, 1);
  }
}

const center = new NotificationCenter<{ score: number }>();
NotificationCenter.getInstance().postNotification(Symbol('any name'));
center.subscribe('score', (score) => score.toFixed());
// @ts-expect-error: the wrong payload
center.postNotification('score', 'high');
// @ts-expect-error: an unknown name
center.postNotification('lives', 1);
