/** Means of replications, with Student's 95% intervals. */
import { sum } from '../kernel/maths.ts';
import { studentMultiplier } from './student.ts';

/** `mean` is null with no values; `low` and `high` are null with fewer than two. */
export interface Estimate {
  readonly mean: number | null;
  readonly low: number | null;
  readonly high: number | null;
}

/** Exact when all values are equal, so that a run with no randomness shows no spread. */
export function meanOf(values: readonly number[]): number {
  const first = values[0];
  return first + values.reduce((total, value) => total + (value - first), 0) / values.length;
}

/** The sample variance, on n - 1. */
export function varianceOf(values: readonly number[]): number {
  const mean = meanOf(values);
  const squares = values.reduce((total, value) => total + (value - mean) * (value - mean), 0);
  return squares / (values.length - 1);
}

/** Nulls stand for runs that did not measure the value, and are left out. */
export function estimate(measured: readonly (number | null)[]): Estimate {
  const values = measured.filter((value) => value !== null);
  if (values.length < 2) return { mean: values.at(0) ?? null, low: null, high: null };
  const mean = meanOf(values);
  const half = studentMultiplier(values.length - 1) * Math.sqrt(varianceOf(values) / values.length);
  return { mean, low: mean - half, high: mean + half };
}

/** A gap below this share of a value is the rounding of sums, and must not pass for a finding. */
const ROUNDING = 1e-11;

/** Pairs `values[i]` with `baseline[i]`, so that noise common to both cancels. */
export function pairedDifference(
  values: readonly (number | null)[],
  baseline: readonly (number | null)[],
): Estimate {
  return estimate(
    values.map((value, i) => {
      const other = baseline.at(i) ?? null;
      if (value === null || other === null) return null;
      return Math.abs(value - other) < ROUNDING * Math.abs(other) ? 0 : value - other;
    }),
  );
}

/** A ratio of two means, with an interval by the delta method. */
export function ratio(above: readonly number[], below: readonly number[]): Estimate {
  const scale = sum(below) / below.length;
  if (!(scale > 0)) return estimate([]);
  const value = sum(above) / sum(below);
  return estimate(above.map((each, i) => value + (each - value * below[i]) / scale));
}

export function halfWidth({ low, high }: Estimate): number {
  return low === null || high === null ? 0 : (high - low) / 2;
}
