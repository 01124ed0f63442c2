/**
 * Student's t and Fisher's F, on the portable functions: intervals are part of `--json`, whose bytes
 * must not depend on the JavaScript engine.
 */
import { exp, ln, lnGamma, solveRising } from '../kernel/maths.ts';

const TINY = 1e-300;
const MAX_TERMS = 10_000;

/** The regularised incomplete beta function, by Lentz's continued fraction. `y` is 1 - `x`. */
function betaCdf(x: number, y: number, a: number, b: number): number {
  if (x <= 0) return 0;
  if (x > (a + 1) / (a + b + 2)) return 1 - betaCdf(y, x, b, a);
  let c = Infinity;
  let d = 1;
  let fraction = 1;
  for (let n = 1, step = 0; Math.abs(step - 1) > 1e-15 && n < MAX_TERMS; n++) {
    const m = n >> 1;
    const term = (x * (n % 2 === 0 ? m * (b - m) : -(a + m) * (a + b + m))) / (a + n - 1) / (a + n);
    d = 1 / (1 + term * d || TINY);
    c = 1 + term / c || TINY;
    step = c * d;
    fraction *= step;
  }
  return (exp(lnGamma(a + b) - lnGamma(a) - lnGamma(b) + a * ln(x) + b * ln(y)) * fraction) / a;
}

/** P(F > f), with `above` and `below` degrees of freedom. */
export function fisherTail(f: number, above: number, below: number): number {
  if (f === 0) return 1;
  const whole = below + above * f;
  return betaCdf(below / whole, (above * f) / whole, below / 2, above / 2);
}

/** P(|T| > |t|). */
export function studentTails(t: number, freedom: number): number {
  return fisherTail(t * t, 1, freedom);
}

const multipliers = new Map<number, number>();

/** The standard errors on each side of a 95% interval. */
export function studentMultiplier(freedom: number): number {
  const t = multipliers.get(freedom) ?? solveRising((x) => -studentTails(x, freedom), -0.05);
  multipliers.set(freedom, t);
  return t;
}
