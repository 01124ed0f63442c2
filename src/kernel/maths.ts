/**
 * Maths that gives the same bits on every JavaScript engine. `Math.pow`, `log`, `exp` and `sin` do
 * not, and one differing bit can reorder events, so simulation code uses these instead.
 */
import portableCos from '@stdlib/math-base-special-cos';
import erfc from '@stdlib/math-base-special-erfc';
import erfcinv from '@stdlib/math-base-special-erfcinv';
import portableExp from '@stdlib/math-base-special-exp';
import gammaln from '@stdlib/math-base-special-gammaln';
import portableLn from '@stdlib/math-base-special-ln';
import portablePow from '@stdlib/math-base-special-pow';
import portableSin from '@stdlib/math-base-special-sin';

export const ln: (x: number) => number = portableLn;
export const exp: (x: number) => number = portableExp;
export const pow: (base: number, exponent: number) => number = portablePow;
export const sin: (x: number) => number = portableSin;
export const cos: (x: number) => number = portableCos;
export const lnGamma: (x: number) => number = gammaln;

export function normalCdf(z: number): number {
  return erfc(-z / Math.SQRT2) / 2;
}

export function normalQuantile(p: number): number {
  return -Math.SQRT2 * erfcinv(2 * p);
}

/** P(X ≤ x) for a gamma variable of scale 1: a series below the mean, a continued fraction above. */
export function gammaCdf(x: number, shape: number): number {
  if (x <= 0) return 0;
  if (x === Infinity) return 1;
  const front = exp(shape * ln(x) - x - lnGamma(shape));
  if (x < shape + 1) {
    let term = 1 / shape;
    let sum = term;
    for (let n = 1; term > sum * 1e-16; n++) {
      term *= x / (shape + n);
      sum += term;
    }
    return front * sum;
  }
  let b = x + 1 - shape;
  let c = Infinity;
  let d = 1 / b;
  let fraction = d;
  for (let n = 1, step = 0; Math.abs(step - 1) > 1e-15; n++) {
    const a = n * (shape - n);
    b += 2;
    d = 1 / (b + a * d);
    c = b + a / c;
    step = c * d;
    fraction *= step;
  }
  return 1 - front * fraction;
}

/** The least x ≥ 0 at which a rising function reaches `target`, by bisection to the last bit. */
export function solveRising(rising: (x: number) => number, target: number): number {
  let low = 0;
  let high = 1;
  if (rising(low) >= target) return low;
  while (high < Infinity && rising(high) < target) high *= 2;
  for (let middle = high / 2; middle > low && middle < high; middle = (low + high) / 2) {
    if (rising(middle) < target) low = middle;
    else high = middle;
  }
  return high;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The least value that a share `p` of the sorted values do not exceed; NaN if there are none. */
export function quantileOfSorted(sorted: Float64Array, p: number): number {
  return sorted.at(Math.max(0, Math.ceil(p * sorted.length - 1e-9) - 1)) ?? NaN;
}
