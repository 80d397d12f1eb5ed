import { element, setText } from './element.ts';

export interface Settings {
  count: number;
  /** The mean, in seconds. */
  interval: number;
  timeScale: number;
  outerScale: number;
}

const numberIn = (id: string) => Number(element<HTMLInputElement>(id).value);

export const readControls = (): Settings => ({
  count: numberIn('count'),
  interval: numberIn('interval'),
  timeScale: numberIn('scale'),
  outerScale: numberIn('outer-scale'),
});

export function labelControls({ interval, timeScale, outerScale }: Settings): void {
  setText('interval-value', `${interval.toFixed(1)} s`);
  setText('scale-value', `${timeScale.toFixed(2)}×`);
  setText('outer-scale-value', `${outerScale.toFixed(2)}×`);
}

export const haveSameTimers = (one: Settings, other: Settings) =>
  one.count === other.count && one.interval === other.interval;

export const haveSameScales = (one: Settings, other: Settings) =>
  one.timeScale === other.timeScale && one.outerScale === other.outerScale;
