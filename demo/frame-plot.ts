import Plot from 'uplot';
import 'uplot/dist/uPlot.min.css';

export type SchedulerName = 'stock' | 'tickwork';

const POINTS = 120;
const AXIS = { stroke: '#9aa4b2', grid: { stroke: '#21262d' } };

/** A scrolling plot of the time that the scheduler takes in a frame. */
export function createFramePlot(
  parent: HTMLElement,
): (name: SchedulerName, milliseconds: number) => void {
  const size = () => ({ width: parent.clientWidth, height: 210 });
  const blank = (): (number | null)[] => new Array(POINTS).fill(null);
  const times = { stock: blank(), tickwork: blank() };
  const data: Plot.AlignedData = [[...times.stock.keys()], times.stock, times.tickwork];
  const options: Plot.Options = {
    ...size(),
    scales: { x: { time: false }, y: { range: (_, __, highest) => [0, 1.1 * (highest || 1)] } },
    axes: [{ show: false }, { ...AXIS, label: 'ms a frame, in the scheduler' }],
    series: [{}, { stroke: '#f0883e', width: 2 }, { stroke: '#58a6ff', width: 2 }],
    legend: { show: false },
    cursor: { show: false },
    padding: [10, 0, 10, 0],
  };
  const plot = new Plot(options, data, parent);
  new ResizeObserver(() => plot.setSize(size())).observe(parent);
  return (name, milliseconds) => {
    for (const series of Object.values(times)) {
      series.shift();
      series.push(series === times[name] ? milliseconds : null);
    }
    plot.setData(data);
  };
}
