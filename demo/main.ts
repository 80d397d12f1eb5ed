import { CallRates } from './call-rates.ts';
import { measureClockTick } from './clock-tick.ts';
import {
  haveSameScales,
  haveSameTimers,
  labelControls,
  readControls,
  type Settings,
} from './controls.ts';
import { element, setText } from './element.ts';
import { formatCount, formatDuration } from './format.ts';
import { FramePlot } from './frame-plot.ts';
import { Measurement } from './measurement.ts';
import { Race } from './race.ts';
import { showCallsPerFrame, showProgress, showResult, showUnequalWork } from './scoreboard.ts';
import './style.css';
import { Swarm } from './swarm.ts';

const LOADING_MILLISECONDS_PER_FRAME = 25;

const clockTick = measureClockTick();
const plot = new FramePlot(element('plot'));

let settings: Settings;
let race: Race;
let swarm: Swarm;
let measurement: Measurement;
let callRates: CallRates;

const isLoading = () => race.loaded < race.count;

function apply(next: Settings): void {
  if (!race || !haveSameTimers(settings, next)) {
    race?.dispose();
    race = new Race(next.count, next.interval);
    swarm = new Swarm(element('swarm'), next.count);
  }
  settings = next;
  race.setScales(next.timeScale, next.outerScale);
  // A figure from other settings would make a false comparison.
  measurement = new Measurement(clockTick);
  callRates = new CallRates(next.count);
  plot.clear();
  labelControls(next);
  showState();
}

function followControls(): void {
  const next = readControls();
  if (!haveSameTimers(settings, next) || !haveSameScales(settings, next)) apply(next);
}

function loadSlice(): void {
  const deadline = performance.now() + LOADING_MILLISECONDS_PER_FRAME;
  do {
    race.loadSquad();
    swarm.loadUpTo(race.loaded);
  } while (isLoading() && performance.now() < deadline);
}

function runRace(): void {
  const times = race.runFrame();
  swarm.move(race.logs.tickwork);
  if (!measurement.isWarmingUp) callRates.addFrame(race.logs.tickwork);
  const sample = measurement.addFrame(times);
  if (sample) plot.add(sample);
}

function showState(): void {
  const result = measurement.result();
  if (isLoading()) {
    showProgress(`Loading ${formatCount(race.count)} timers`, race.loaded / race.count);
  } else if (!race.isWorkEqual) {
    showUnequalWork();
  } else if (!result) {
    showProgress(measurement.isWarmingUp ? 'Warming up' : 'Measuring', measurement.progress);
  } else {
    showResult(result);
    showCallsPerFrame(callRates.inner, callRates.outer);
  }
}

function runFrame(): void {
  requestAnimationFrame(runFrame);
  // After Back, a browser restores the controls without an event.
  followControls();
  if (isLoading()) loadSlice();
  else runRace();
  swarm.draw();
  showState();
}

setText('clock-tick', formatDuration(clockTick));
element('controls').addEventListener('input', followControls);
apply(readControls());
requestAnimationFrame(runFrame);
