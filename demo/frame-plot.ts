import Plot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { NAMES, type PerScheduler, TITLES } from './contenders.ts';
import { formatDuration } from './format.ts';

const MOST_POINTS = 100;
const FEWEST_POINTS_ACROSS = 20;
const LEGEND_HEIGHT = 28;
/** Enough for two grid lines to show, however level the samples are. */
const HEADROOM = 2.25;
/** In milliseconds. */
const DECADES = [1e-5, 1e-4, 1e-3, 0.01, 0.1, 1, 10, 100, 1000];
const FINE_LINES = DECADES.flatMap((decade) => [decade, 2 * decade, 5 * decade]);
const MOST_FINE_LINES = 7;

function gridLinesBetween(low: number, high: number): number[] {
  const isInside = (line: number) => line >= low && line <= high;
  const fine = FINE_LINES.filter(isInside);
  return fine.length <= MOST_FINE_LINES ? fine : DECADES.filter(isInside);
}

/** The latest samples, on a log scale so that no spike flattens the lines. */
export class FramePlot {
  private readonly times: PerScheduler<number[]> = { stock: [], tickwork: [] };
  private readonly plot: Plot;

  constructor(private readonly parent: HTMLElement) {
    const colour = (name: string) => getComputedStyle(parent).getPropertyValue(`--${name}`);
    const size = () => ({ width: parent.clientWidth, height: parent.clientHeight - LEGEND_HEIGHT });
    const options: Plot.Options = {
      ...size(),
      scales: {
        x: { time: false, range: (_, __, last) => [0, Math.max(last ?? 0, FEWEST_POINTS_ACROSS)] },
        y: {
          distr: 3,
          range: (_, low, high) => (low ? [low / HEADROOM, high * HEADROOM] : [0.01, 1]),
        },
      },
      axes: [
        { show: false },
        {
          stroke: colour('muted'),
          grid: { stroke: colour('line'), width: 1 },
          ticks: { show: false },
          size: 58,
          splits: (_, __, low, high) => gridLinesBetween(low, high),
          filter: (_, lines) => lines,
          values: (_, lines) => lines.map(formatDuration),
        },
      ],
      series: [
        {},
        ...NAMES.map((name) => ({
          label: TITLES[name],
          stroke: colour(name),
          width: 2,
          points: { show: false },
        })),
      ],
      legend: { live: false },
      cursor: { show: false },
      padding: [10, 0, 8, 0],
    };
    this.plot = new Plot(options, [[], [], []], parent);
    new ResizeObserver(() => this.plot.setSize(size())).observe(parent);
  }

  add(sample: PerScheduler<number>): void {
    for (const name of NAMES) {
      this.times[name] = [...this.times[name], sample[name]].slice(-MOST_POINTS);
    }
    this.redraw();
  }

  clear(): void {
    for (const name of NAMES) this.times[name] = [];
    this.redraw();
  }

  private redraw(): void {
    const { stock, tickwork } = this.times;
    this.plot.setData([[...stock.keys()], stock, tickwork]);
    this.parent.setAttribute('aria-label', `A plot of ${stock.length} samples of each scheduler`);
  }
}
