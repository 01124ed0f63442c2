/** Charts as standalone SVG, drawn by Vega-Lite. They know tables, and nothing of any model. */
import type { TopLevelSpec } from 'vega-lite';
import type { Cell, Chart, Table, Unit } from '../infra/outputs.ts';
import type { PointResult } from '../study/summary.ts';
import { scaleFor } from './format.ts';
import { pointLabel } from './grids.ts';

const WIDTH = 400;
const HEIGHT = 170;
const CONFIG = {
  view: { stroke: null },
  axis: { gridColor: '#eee' },
  title: { anchor: 'start', fontSize: 13 },
} as const;

/** Vega takes most of a second to load, so only a report loads it. */
export async function drawChart(spec: TopLevelSpec): Promise<string> {
  const [{ parse, View, logger, None }, { compile }, { expressionInterpreter }] = await Promise.all(
    [import('vega'), import('vega-lite'), import('vega-interpreter')],
  );
  const compiled = compile({ ...spec, config: CONFIG }, { logger: logger(None) }).spec;
  return new View(parse(compiled, {}, { ast: true }), {
    expr: expressionInterpreter,
    renderer: 'none',
    logger: logger(None),
  }).toSVG();
}

interface Axis {
  readonly title: string;
  scaled(cell: Cell): Cell;
}

/** An axis in the unit that suits the largest of `cells`. */
function axisFor(name: string, unit: Unit, cells: readonly Cell[]): Axis {
  const largest = cells.reduce<number>(
    (most, cell) => (typeof cell === 'number' ? Math.max(most, Math.abs(cell) || 0) : most),
    0,
  );
  const { size, suffix } = scaleFor(largest, unit);
  return {
    title: name && suffix ? `${name} (${suffix.trim()})` : name + suffix.trim(),
    scaled: (cell) => (typeof cell === 'number' ? cell / size : cell),
  };
}

/** One metric at each point, with its interval. */
export function intervalChart(
  points: readonly PointResult[],
  metric: string,
  unit: Unit,
): TopLevelSpec {
  const measured = points.filter((point) => metric in point.metrics);
  const axis = axisFor(
    '',
    unit,
    measured.map((point) => point.metrics[metric].mean),
  );
  const values = measured.map((point) => {
    const { mean, low, high } = point.metrics[metric];
    return {
      point: pointLabel(point),
      mean: axis.scaled(mean),
      low: axis.scaled(low ?? mean),
      high: axis.scaled(high ?? mean),
    };
  });
  const x = {
    type: 'quantitative',
    title: axis.title,
    scale: { zero: false, padding: 12 },
  } as const;
  return {
    title: metric,
    width: WIDTH - 100,
    height: { step: 22 },
    data: { values },
    encoding: { y: { field: 'point', type: 'nominal', sort: null, title: null } },
    layer: [
      { mark: 'rule', encoding: { x: { ...x, field: 'low' }, x2: { field: 'high' } } },
      {
        mark: { type: 'point', filled: true, size: 60, opacity: 1 },
        encoding: { x: { ...x, field: 'mean' } },
      },
    ],
  };
}

export function tableChart({ columns, rows }: Table, chart: Chart): TopLevelSpec {
  const names = Object.keys(columns);
  const column = (name: string): Cell[] => rows.map((row) => row[names.indexOf(name)]);
  const frame = { title: chart.title, width: WIDTH, height: HEIGHT };
  if (chart.mark === 'gantt') {
    const [starts, ends, lanes, colours] = [chart.start, chart.end, chart.lane, chart.colour].map(
      column,
    );
    const time = axisFor('time', columns[chart.end], ends);
    const values = rows.map((_, i) => ({
      start: time.scaled(starts[i]),
      end: time.scaled(ends[i]),
      lane: lanes[i],
      colour: colours[i],
    }));
    return {
      ...frame,
      data: { values },
      mark: { type: 'bar', aria: false },
      encoding: {
        x: { field: 'start', type: 'quantitative', title: time.title },
        x2: { field: 'end' },
        y: { field: 'lane', type: 'ordinal', title: chart.lane, axis: { labelOverlap: true } },
        color: { field: 'colour', type: 'nominal', title: null, legend: { symbolLimit: 12 } },
      },
    };
  }
  const xs = column(chart.x);
  const x = axisFor(chart.x, columns[chart.x], xs);
  const y = axisFor('', columns[chart.y[0]], chart.y.flatMap(column));
  const values = chart.y.flatMap((series, order) =>
    column(series).map((cell, i) => ({ x: x.scaled(xs[i]), y: y.scaled(cell), series, order })),
  );
  const isBar = chart.mark === 'bar';
  return {
    ...frame,
    data: { values },
    mark: {
      type: chart.mark === 'stack' ? 'area' : isBar ? 'bar' : 'line',
      aria: false,
      ...(chart.mark === 'line' && { strokeWidth: 1.2 }),
    },
    encoding: {
      x: isBar
        ? {
            field: 'x',
            type: 'ordinal',
            sort: null,
            title: x.title,
            axis: { labelAngle: 0, labelOverlap: true },
          }
        : { field: 'x', type: 'quantitative', title: x.title, scale: { nice: false } },
      y: {
        field: 'y',
        type: 'quantitative',
        title: y.title,
        ...(values.every((value) => !value.y) && { scale: { domain: [0, 1] } }),
      },
      color: {
        field: 'series',
        type: 'nominal',
        sort: [...chart.y],
        title: null,
        ...(chart.y.length === 1 && { legend: null }),
      },
      ...(isBar && { xOffset: { field: 'series', sort: [...chart.y] } }),
      ...(chart.mark === 'stack' && { order: { field: 'order' } }),
    },
  };
}
