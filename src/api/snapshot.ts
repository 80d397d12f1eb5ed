// A scheduler as it was between two frames.

import type { Deliveries } from '../bridge/deliveries.ts';
import { Image } from '../bridge/image.ts';
import type { ScopeCopy } from '../bridge/scopes.ts';
import { runTask } from '../bridge/task.ts';
import { Timeline } from '../bridge/timeline.ts';
import { disposed, insideFrame } from '../errors.ts';
import type { ArrayCopy } from '../lookup/array-copy.ts';
import type { IndexSnapshot } from '../lookup/target-index.ts';
import { Coroutine, running } from './coroutine.ts';
import type { Scheduler } from './scheduler.ts';
import { endWait, Wait } from './wait.ts';

/** What is pending in these slots that cannot be rewound. */
function findPending(slots: unknown[]): string | undefined {
  for (let slot = 2; slot < slots.length; slot += 2) {
    const task = slots[slot] === runTask && slots[slot + 1];
    if (task instanceof Coroutine) return 'process';
    if (task instanceof Wait || slots[slot] === endWait) return 'wait';
  }
  return undefined;
}

/** @internal Throws unless the scheduler is between frames, and holds nothing but timers. */
export function checkRewindable(method: string, scheduler: Scheduler): void {
  const { registry } = scheduler._handles;
  const { closures, timeline } = registry;
  if (registry.isClosed) throw disposed('scheduler');
  if (timeline.isInFrame) throw insideFrame(method);
  scheduler._frames.finishLeftOff();
  let pending = closures.mayHaveWaits ? findPending(closures.exact) : undefined;
  if (running?.clock._handles.registry === registry) pending = 'process';
  closures.mayHaveWaits = pending !== undefined;
  if (!pending) return;
  throw new Error(
    `tickwork: ${method} was called while a ${pending} is pending, which cannot be rewound. ` +
      'Use after, at or every in its place',
  );
}

/** The copies of a scheduler's latest snapshot, for the next to share. Only its snapshots keep it alive. */
interface Latest {
  closures?: ArrayCopy[];
  targets?: IndexSnapshot;
}

let latestOf: WeakMap<Scheduler, WeakRef<Latest>> | undefined;

function findLatest(scheduler: Scheduler): Latest {
  if (typeof WeakRef !== 'function') return {};
  latestOf ??= new WeakMap();
  let latest = latestOf.get(scheduler)?.deref();
  if (!latest) {
    latest = {};
    latestOf.set(scheduler, new WeakRef(latest));
  }
  return latest;
}

/** What `Scheduler.snapshot` returns. It needs no cleaning up. */
export class Snapshot {
  private readonly latest: Latest;
  private readonly image: Image;
  private readonly closures: ArrayCopy[];
  private readonly targets: IndexSnapshot;
  private readonly batches: [Deliveries, Image][];
  private readonly scopes: ScopeCopy[];
  private readonly scopeMoves: number;
  private readonly timeScale: number;

  /** @internal */
  constructor(/** @internal */ readonly _scheduler: Scheduler) {
    const { closures, targets, timeline, usedScopes } = _scheduler._handles.registry;
    this.image = new Image(timeline);
    this.latest = findLatest(_scheduler);
    this.closures = this.latest.closures = closures.snapshot(this.latest.closures);
    this.targets = this.latest.targets = targets.snapshot(this.latest.targets);
    this.batches = Array.from(_scheduler._frames.batches ?? [], (batch) => [
      batch,
      new Image(batch.timeline),
    ]);
    this.scopes = usedScopes?.snapshot() ?? [];
    this.scopeMoves = usedScopes?.moves ?? 0;
    this.timeScale = _scheduler.getTimeScale();
  }

  /** @internal */
  _restore(): void {
    const scheduler = this._scheduler;
    const { registry } = scheduler._handles;
    if ((registry.usedScopes?.moves ?? 0) !== this.scopeMoves) {
      throw new Error(
        'tickwork: a node with a scope has entered or left since the snapshot, which cannot be undone',
      );
    }
    const timelines = this.restoreImages(registry.timeline);
    const present = scheduler._frames.batches;
    for (const [batch] of this.batches) present?.delete(batch);
    present?.forEach(({ timeline }) => {
      timeline.destroy();
    });
    present?.clear();
    this.batches.forEach(([batch], index) => {
      batch.timeline = timelines[index];
      present?.add(batch);
    });
    registry.closures.restore(this.closures);
    registry.targets.restore(this.targets);
    registry.wasRestored = true;
    registry.usedScopes?.restore(this.scopes);
    scheduler.setTimeScale(this.timeScale);
  }

  /** Returns the batches' timelines. If memory runs out, it changes nothing. */
  private restoreImages(parent: Timeline): Timeline[] {
    const timelines: Timeline[] = [];
    const steps: ((goesAhead: boolean) => void)[] = [];
    let hasRoom = false;
    try {
      steps.push(this.image.prepare(parent));
      for (const [batch, image] of this.batches) {
        const timeline = batch.timeline.address
          ? batch.timeline
          : new Timeline(parent.isExact, parent);
        timelines.push(timeline);
        steps.push(image.prepare(timeline));
      }
      hasRoom = true;
    } finally {
      for (const step of steps) step(hasRoom);
    }
    return timelines;
  }
}
