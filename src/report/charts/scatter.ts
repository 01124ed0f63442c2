/** Points in a plane, of which some may be named and some may lie on a front. */
import { pairs, range } from 'd3-array';
import type { Estimate } from '../../analysis/intervals.ts';
import type { Content } from '../markup.ts';
import type { Axis } from './axis.ts';
import { type Drawing, type Frame, plot } from './frame.ts';
import { curve, dot, level, type Spot, upright } from './marks.ts';
import { GREY, seriesColour } from './palette.ts';
import { label, LINE, shorten, widthOf } from './text.ts';

export type Measured = Estimate & { readonly mean: number };

export interface Dot {
  readonly x: Measured;
  readonly y: Measured;
  readonly name: string;
}

export interface Scatter extends Frame {
  readonly x: Axis;
  readonly y: Axis;
  readonly dots: readonly Dot[];
  /** The dots of a Pareto front, in order along it. */
  readonly front?: readonly Dot[];
}

const MAX_DOTS = 500;
const MAX_NAMED = 12;
const MAX_WITH_INTERVALS = 40;
const NAME_ROOM = 150;

type Box = readonly [left: number, top: number, right: number, bottom: number];

function overlap(a: Box, b: Box): boolean {
  return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}

/** Each name takes the first free corner by its dot. One that finds none is left to the pointer. */
function placeNames(named: readonly [string, Spot][], inked: readonly Spot[], room: Box): Content {
  const taken = inked.map(([x, y]): Box => [x - 2, y - 2, x + 2, y + 2]);
  return named.map(([name, [x, y]]) => {
    const text = shorten(name, NAME_ROOM);
    const width = widthOf(text);
    const free = [y - LINE - 1, y + 1, y - LINE / 2, y - 2 * LINE - 1]
      .flatMap((top) => [x + 7, x - 7 - width].map((at): Box => [at, top, at + width, top + LINE]))
      .filter((box) => box[0] >= room[0] && box[1] >= room[1])
      .filter((box) => box[2] <= room[2] && box[3] <= room[3])
      .find((box) => !taken.some((other) => overlap(box, other)));
    if (!free) return undefined;
    taken.push(free);
    const middle = free[1] + LINE / 2;
    return free[0] > x
      ? label(text, free[0], middle, 'start')
      : label(text, free[2], middle, 'end');
  });
}

/** Spots along a line, for names to keep off. */
function along(spots: readonly Spot[]): Spot[] {
  return pairs(spots).flatMap(([[x1, y1], [x2, y2]]) =>
    range(0, 1, 1 / 32).map((share): Spot => [x1 + share * (x2 - x1), y1 + share * (y2 - y1)]),
  );
}

function thinned(dots: readonly Dot[]): Dot[] {
  return dots.filter((_, i) => i % Math.ceil(dots.length / MAX_DOTS) === 0);
}

export function scatterChart(chart: Scatter): Drawing {
  const { x, y, dots } = chart;
  const isOnFront = new Set(chart.front);
  const front = thinned(chart.front ?? []);
  const others = thinned(dots.filter((each) => !isOnFront.has(each)));
  const best = { name: 'on the Pareto front', colour: seriesColour(0), shape: 0 };
  const beaten = { name: 'beaten by another', colour: GREY, shape: 0, isHollow: true };
  const legend = chart.front ? [best, ...(others.length > 0 ? [beaten] : [])] : [];

  return plot({ ...chart, legend }, x, y, (across, up) => {
    const spotOf = (each: Dot): Spot => [across(each.x.mean), up(each.y.mean)];
    const ends = ({ mean, low, high }: Measured): number[] => [low ?? mean, high ?? mean];
    const draw = (each: Dot): Content => {
      const style = chart.front && !isOnFront.has(each) ? beaten : best;
      const spot = spotOf(each);
      const [[left, right], [bottom, top]] = [ends(each.x).map(across), ends(each.y).map(up)];
      return [
        dots.length <= MAX_WITH_INTERVALS && [
          level(spot[1], left, right, style.colour),
          upright(spot[0], bottom, top, style.colour),
        ],
        dot(spot, style, each.name),
      ];
    };
    const named = dots.length <= MAX_NAMED ? [...front, ...others] : front.slice(0, MAX_NAMED);
    return [
      others.map(draw),
      curve(front.map(spotOf), best.colour, { 'stroke-dasharray': '4 3' }),
      front.map(draw),
      chart.front &&
        placeNames(
          named.map((each) => [each.name, spotOf(each)]),
          [...[...front, ...others].map(spotOf), ...along(front.map(spotOf))],
          [across(x.domain[0]), up(y.domain[1]) - 8, across(x.domain[1]) + 12, up(y.domain[0])],
        ),
    ];
  });
}
