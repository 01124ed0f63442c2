import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chiSquaredTest } from '../../src/kernel/chi-squared.ts';
import { dirichletMultinomial, hypergeometric, multinomial } from '../../src/kernel/counts.ts';
import { marginal, momentsOf, upperTail } from '../../src/kernel/counts.ts';
import { sum } from '../../src/kernel/maths.ts';
import { expectClose } from '../support/simulate.ts';

test('the laws agree with SciPy', () => {
  expectClose(marginal(multinomial, 20, 25, 75)[5], 0.202331151857);
  expectClose(marginal(hypergeometric, 20, 2000, 6000)[5], 0.202584518082);
  expectClose(marginal(dirichletMultinomial, 20, 38, 113.5)[5], 0.190133405376);
  expectClose(multinomial([5, 4, 11], [25, 26, 49]), 0.0369255290724);
  expectClose(hypergeometric([2, 1, 3], [5, 4, 11]), 0.170278637771);
  expectClose(dirichletMultinomial([5, 4, 11], [38, 39.5, 74]), 0.0334296566615);
  expectClose(upperTail(multinomial, 1500, 2000, 0.74, 0.26), 0.160100368658);
});

test.each([
  ['binomial', multinomial, () => 1],
  ['hypergeometric', hypergeometric, (n, total) => (total - n) / (total - 1)],
  ['beta-binomial', dirichletMultinomial, (n, total) => (total + n) / (total + 1)],
])('the %s has the mean and variance of its formula', (_name, law, correction) => {
  const weight = fc.integer({ min: 0, max: 60 });
  fc.assert(
    fc.property(weight, weight, weight, (own, rest, n) => {
      const total = own + rest;
      fc.pre(total >= Math.max(2, n));
      const chances = marginal(law, n, own, rest);
      const { mean, variance } = momentsOf(chances);
      const p = own / total;
      expect(sum(chances)).toBeCloseTo(1, 9);
      expect(mean).toBeCloseTo(n * p, 9);
      expect(variance).toBeCloseTo(n * p * (1 - p) * correction(n, total), 9);
    }),
    { seed: 1 },
  );
});

const cells = (observed, expected) =>
  observed.map((each, i) => ({ observed: each, expected: expected[i] }));

test('chi-squared agrees with SciPy', () => {
  const { statistic, degrees, p } = chiSquaredTest(cells([21, 29, 50], [25, 26, 49]), 5);
  expect(degrees).toBe(2);
  expectClose(statistic, 16 / 25 + 9 / 26 + 1 / 49);
  expectClose(p, 0.604543890843);
});

test('thin cells are pooled at both ends', () => {
  // The cells become 4 of 5, 12 of 10, and 9 of 10.
  const result = chiSquaredTest(cells([3, 1, 12, 5, 0, 4], [1, 4, 10, 7, 2, 1]), 5);
  expect(result.degrees).toBe(2);
  expectClose(result.statistic, 1 / 5 + 4 / 10 + 1 / 10);
});

test('one cell is no test', () => {
  expect(chiSquaredTest(cells([1, 3], [2, 2]), 5)).toEqual({ statistic: NaN, degrees: 0, p: NaN });
});
