// Draws frame cost against the number of timers, in Chromium, and saves the picture.

import type Plot from 'uplot';
import { launchChromium } from '../scripts/chromium.ts';
import type { RowResult } from './results.ts';
import { ranked } from './verdict.ts';

declare const uPlot: typeof Plot;

const COLOURS = ['#0969da', '#d1242f', '#9a6700', '#8250df', '#1a7f37', '#6e7781'];

/** One panel for each list of rows, which differ only in size. */
export async function drawChart(panels: Record<string, RowResult[]>, path: string): Promise<void> {
  const charts = Object.entries(panels).map(([title, rows]) => ({
    title,
    series: rows[0].subjects.map((label, index) => ({
      label,
      stroke: COLOURS[index],
      width: index ? 1.5 : 3,
      dash: label === 'floor' ? [4, 4] : [],
    })),
    data: [
      rows.map((row) => row.size),
      ...rows[0].subjects.map((_, index) => rows.map((row) => ranked(row, index)?.median ?? null)),
    ] as Plot.AlignedData,
  }));

  const browser = await launchChromium();
  try {
    const page = await browser.newPage({
      viewport: { width: 1000, height: 450 },
      deviceScaleFactor: 1.5,
    });
    await page.setContent(
      '<body style="display:flex;margin:8px"><style>.u-value,.u-series:first-child{display:none!important}.u-inline .u-series th::after{content:""!important}</style>',
    );
    await page.addStyleTag({ path: 'node_modules/uplot/dist/uPlot.min.css' });
    await page.addScriptTag({ path: 'node_modules/uplot/dist/uPlot.iife.min.js' });
    // The transpiler names inner functions through a helper that the page lacks.
    await page.evaluate('window.__name = (value) => value');
    await page.evaluate((charts) => {
      const decades = (names: string[], lowest: number): Plot.Axis => ({
        splits: names.map((_, index) => 10 ** (lowest + index)),
        filter: (_, splits) => splits,
        values: () => names,
      });
      for (const { title, series, data } of charts) {
        const options: Plot.Options = {
          title,
          width: 490,
          height: 370,
          scales: { x: { time: false, distr: 3 }, y: { distr: 3, range: [1e-6, 1000] } },
          axes: [
            { label: 'Timers', ...decades(['10', '100', '1k', '10k', '100k', '1M'], 1) },
            {
              label: 'Median frame',
              size: 60,
              ...decades(
                [
                  '1 ns',
                  '10 ns',
                  '100 ns',
                  '1 µs',
                  '10 µs',
                  '100 µs',
                  '1 ms',
                  '10 ms',
                  '100 ms',
                  '1 s',
                ],
                -6,
              ),
            },
          ],
          series: [{}, ...series],
        };
        new uPlot(options, data, document.body);
      }
    }, charts);
    await page.screenshot({ path });
  } finally {
    await browser.close();
  }
}
