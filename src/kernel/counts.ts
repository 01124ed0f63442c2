/**
 * How a number of draws falls among categories. Merging categories keeps each of these laws in its
 * family, so one category against the rest gives the binomial, hypergeometric and beta-binomial.
 */
import { exp, ln, lnGamma, sum } from './maths.ts';

/** The chance of exactly these counts, given a weight for each category. */
export type CountLaw = (counts: readonly number[], weights: readonly number[]) => number;

/** The laws differ only in how many ways a weight has of giving a count, here as a logarithm. */
function lawOf(lnWays: (weight: number, count: number) => number): CountLaw {
  const term = (weight: number, count: number): number =>
    count === 0 ? 0 : lnWays(weight, count) - lnGamma(count + 1);
  return (counts, weights) =>
    exp(sum(counts.map((count, i) => term(weights[i], count))) - term(sum(weights), sum(counts)));
}

/** Independent draws, with chances in proportion to the weights. */
export const multinomial = lawOf((weight, count) => count * ln(weight));

/** Draws without replacement, from as many items of each category as its weight. */
export const hypergeometric = lawOf((items, count) =>
  count > items ? -Infinity : lnGamma(items + 1) - lnGamma(items - count + 1),
);

/** Independent draws whose chances were drawn once, from a Dirichlet with these parameters. */
export const dirichletMultinomial = lawOf((alpha, count) =>
  alpha > 0 ? lnGamma(alpha + count) - lnGamma(alpha) : -Infinity,
);

/** The chance of each count from 0 to `draws` in a category of weight `own`, against the `rest`. */
export function marginal(law: CountLaw, draws: number, own: number, rest: number): number[] {
  return Array.from({ length: draws + 1 }, (_, count) => law([count, draws - count], [own, rest]));
}

/** The chance that such a category gets `least` of the draws or more. */
export function upperTail(
  law: CountLaw,
  least: number,
  draws: number,
  own: number,
  rest: number,
): number {
  let below = 0;
  for (let count = 0; count < least; count++) below += law([count, draws - count], [own, rest]);
  return Math.max(0, 1 - below);
}

/** The mean and variance of a count, from the chance of each count. */
export function momentsOf(chances: readonly number[]): { mean: number; variance: number } {
  const mean = sum(chances.map((chance, count) => chance * count));
  const variance = sum(chances.map((chance, count) => chance * (count - mean) * (count - mean)));
  return { mean, variance };
}
