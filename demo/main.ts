import { REPEAT_FOREVER, Scheduler } from 'tickwork';
import { loadEngine } from '../build/baseline.js';
import { createFramePlot, type SchedulerName } from './frame-plot.ts';
import './style.css';
import { Swarm } from './swarm.ts';

/** A page's clock is too coarse to time one frame. */
const FRAMES_PER_POINT = 6;

const element = <Kind extends HTMLElement>(id: string) => document.getElementById(id) as Kind;
const numberIn = (id: string) => Number(element<HTMLInputElement>(id).value);

const cc = loadEngine();
const controls = element<HTMLFormElement>('controls');
const context = element<HTMLCanvasElement>('swarm').getContext('2d') as CanvasRenderingContext2D;
const addPoint = createFramePlot(element('plot'));

let name: SchedulerName;
let scheduler: Scheduler;
let swarm: Swarm;
let point = { frames: 0, milliseconds: 0, calls: 0 };

function restart(): void {
  scheduler?.dispose?.();
  name = new FormData(controls).get('scheduler') as SchedulerName;
  scheduler = name === 'stock' ? new cc.Scheduler() : new Scheduler();
  swarm = new Swarm(context, numberIn('count'));
  const interval = numberIn('interval');
  for (const dot of swarm.dots) {
    // The delay spreads the first calls, so that the swarm does not start in step.
    const delay = interval * dot.pace * ((dot._id * 0.618) % 1);
    scheduler.schedule(swarm.onTimer, dot, interval * dot.pace, REPEAT_FOREVER, delay, false);
  }
  scheduler.update(0);
  point = { frames: 0, milliseconds: 0, calls: 0 };
  followSliders();
}

function followSliders(): void {
  scheduler.setTimeScale(numberIn('scale'));
  for (const id of ['interval', 'scale']) element(`${id}-value`).textContent = `${numberIn(id)}`;
}

function runFrame(): void {
  requestAnimationFrame(runFrame);
  const started = performance.now();
  // A fixed step gives both schedulers the same work, however slowly the page runs.
  scheduler.update(1 / 60);
  point.milliseconds += performance.now() - started;
  point.calls += swarm.draw();
  if (++point.frames < FRAMES_PER_POINT) return;
  addPoint(name, point.milliseconds / point.frames);
  element(`${name}-time`).textContent = `${(point.milliseconds / point.frames).toFixed(2)} ms`;
  element('calls').textContent = Math.round(point.calls / point.frames).toLocaleString('en-US');
  point = { frames: 0, milliseconds: 0, calls: 0 };
}

controls.addEventListener('input', followSliders);
controls.addEventListener('change', ({ target }) => {
  // A figure from other settings would make a false comparison.
  if ((target as HTMLInputElement).name !== 'scheduler') {
    for (const each of ['stock', 'tickwork']) element(`${each}-time`).textContent = 'not run yet';
  }
  if (target !== element('scale')) restart();
});
restart();
requestAnimationFrame(runFrame);
