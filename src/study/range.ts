/** A factor that takes any value between two ends, which are written with the setting's own units. */
import { exp, ln } from '../kernel/maths.ts';
import type { Complain } from '../schema/declare.ts';
import * as units from '../schema/units.ts';

const DIGITS = 6;
const QUANTITY = new RegExp(String.raw`^\s*(${units.DECIMAL})\s*(\D*?)\s*$`);

const DIMENSIONS = [
  units.NUMBER,
  units.SHARE,
  units.DURATION,
  units.SIZE,
  units.BANDWIDTH,
  units.POWER,
  units.PRICE_PER_TIME,
  units.PRICE_PER_ENERGY,
  units.CARBON_INTENSITY,
];

export interface Range {
  /** Both ends are in `unit`, which is empty for a plain number. */
  readonly min: number;
  readonly max: number;
  readonly unit: string;
  readonly scale: 'linear' | 'log';
  readonly whole: boolean | undefined;
}

/** The number and the unit of `30s`; the number is NaN for anything but a quantity. */
export function splitQuantity(text: string): [value: number, unit: string] {
  const match = QUANTITY.exec(text);
  return match ? [Number(match[1]), match[2]] : [NaN, ''];
}

/** A quantity as a number of `unit`; NaN if it is of another kind. */
export function convert(quantity: string, unit: string): number {
  const [value, own] = splitQuantity(quantity);
  if (value === 0 || own === unit) return value;
  const sizes = DIMENSIONS.map((each) => each.units).find(
    (known) => Object.hasOwn(known, unit) && Object.hasOwn(known, own),
  );
  return sizes
    ? value * ((sizes[own][0] * sizes[unit][1]) / (sizes[own][1] * sizes[unit][0]))
    : NaN;
}

/** Puts both ends in the unit of `max`. */
export function readRange(
  written: Pick<Range, 'scale' | 'whole'> & { readonly min: string; readonly max: string },
  complain: Complain,
): Range {
  const [max, unit] = splitQuantity(written.max);
  const min = convert(written.min, unit);
  if (!Number.isFinite(min + max)) {
    return complain('min and max must be quantities of one kind, as in { min: 30s, max: 5min }.');
  }
  if (min >= max) return complain('must be more than min.', ['max']);
  if (written.scale === 'log' && min <= 0) {
    return complain('must be more than 0 on a log scale.', ['min']);
  }
  return { ...written, min, max, unit };
}

/** The value at a position from 0 to 1, as a user would write it. */
export function valueIn(range: Range, position: number): number | string {
  const { unit, scale, whole } = range;
  // Each whole number, the last included, owns the stretch up to the next.
  const [min, max] = whole
    ? [Math.ceil(range.min), Math.floor(range.max) + 1]
    : [range.min, range.max];
  const exact =
    scale === 'log' ? min * exp(position * ln(max / min)) : min + position * (max - min);
  // A narrow range far from zero needs more digits to tell its values apart.
  const digits = DIGITS + String(Math.floor(Math.abs(max) / (max - min))).length - 1;
  const rounded = whole ? Math.floor(exact) : Number(exact.toPrecision(Math.min(digits, 17)));
  const value = Math.max(min, Math.min(rounded, whole ? max - 1 : max));
  return unit === '' ? value : `${value}${unit}`;
}
