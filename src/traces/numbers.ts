/** Numbers in text. */
import { DECIMAL } from '../schema/units.ts';
import type { Line } from './lines.ts';

const IS_DECIMAL = new RegExp(`^${DECIMAL}$`);
const POWERS_OF_TEN = Array.from({ length: 16 }, (_, power) => Number(`1e${power}`));

export const SPACE = 32;
const TAB = 9;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;

/** A finite decimal number, or NaN. Unlike `Number`, it refuses blanks and hexadecimal. */
export function parseDecimal(text: string): number {
  const value = IS_DECIMAL.test(text) ? Number(text) : NaN;
  return Number.isFinite(value) ? value : NaN;
}

/**
 * The fast path for lines of plain decimals, split by `separator` or, for SPACE, by runs of blanks.
 * It fills `values` and returns how many it read, stopping when `values` is full; or returns -1 on
 * anything unusual, for slower code to read or refuse. Up to 15 digits, one division rounds exactly.
 */
export function scanDecimals(
  { codes, start, end }: Line,
  separator: number,
  values: Float64Array,
): number {
  let count = 0;
  let at = start;
  while (at < end && count < values.length) {
    let code = codes[at];
    if (code === SPACE || (code === TAB && separator === SPACE)) {
      at++;
      continue;
    }
    const negative = code === MINUS;
    if (negative) at++;
    let digits = 0;
    let whole = 0;
    let point = -1;
    for (; at < end; at++) {
      code = codes[at];
      if (code >= ZERO && code <= ZERO + 9) {
        whole = whole * 10 + (code - ZERO);
        digits++;
      } else if (code === POINT && point < 0) {
        point = digits;
      } else {
        break;
      }
    }
    if (digits === 0 || digits > 15) return -1;
    if (at < end && code !== separator && !(code === TAB && separator === SPACE)) return -1;
    const value = point < 0 ? whole : whole / POWERS_OF_TEN[digits - point];
    values[count++] = negative ? 0 - value : value;
    at++;
  }
  return count;
}
