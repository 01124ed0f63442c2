import { expect, test } from 'vitest';
import * as draw from '../../src/kernel/distributions.ts';
import { gammaCdf, normalCdf, normalQuantile } from '../../src/kernel/maths.ts';
import { Random } from '../../src/kernel/random.ts';
import { Streams } from '../../src/kernel/streams.ts';
import { expectClose } from '../support/simulate.ts';

const COUNT = 40_000;
/** Kolmogorov and Smirnov's limit at the 0.1% level. */
const KS_LIMIT = 1.95 / Math.sqrt(COUNT);

function largestGap(samples, cdf) {
  return Float64Array.from(samples)
    .sort()
    .reduce((most, x, i) => Math.max(most, Math.abs(cdf(x) - (i + 0.5) / samples.length)), 0);
}

test("the generator gives xoshiro128**'s reference sequence", () => {
  const random = new Random([1, 2, 3, 4]);
  expect(Array.from({ length: 6 }, () => random.bits() >>> 0)).toEqual([
    11520, 0, 5927040, 70819200, 2031721883, 1637235492,
  ]);
});

test('a stream depends on seed, replication, name and key, and on nothing else', () => {
  const first = (streams, ...name) => streams.random(...name).uniform();
  const used = new Streams(1, 0);
  used.random('other').uniform();
  expect(first(used, 'a', 1)).toBe(first(new Streams(1, 0), 'a', 1));
  const others = [new Streams(2, 0), new Streams(1, 1), new Streams(10), new Streams(1, 0, 0)];
  const values = [
    first(used, 'a', 1),
    first(used, 'a1'),
    first(used, 'a', 2),
    ...others.map((each) => first(each, 'a', 1)),
  ];
  expect(new Set(values).size).toBe(values.length);
});

test('the first draws of neighbouring streams, and neighbouring noise, are uniform and unrelated', () => {
  const streams = new Streams(1, 0);
  const noise = streams.noise('speed');
  for (const at of [
    (i) => streams.random('host', i).uniform(),
    (i) => noise.at(i, 7),
    (i) => noise.at(7, i),
  ]) {
    const values = Array.from({ length: COUNT }, (_, i) => at(i));
    expect(largestGap(values, (x) => x)).toBeLessThan(KS_LIMIT);
    const covariance =
      values.slice(1).reduce((sum, x, i) => sum + (x - 0.5) * (values[i] - 0.5), 0) / COUNT;
    expect(Math.abs(12 * covariance)).toBeLessThan(3.3 / Math.sqrt(COUNT));
  }
});

test('special functions agree with SciPy', () => {
  expectClose(normalCdf(-8), 6.22096057427174e-16, 1e-12);
  expectClose(normalCdf(0.3), 0.6179114221889526, 1e-14);
  expectClose(normalQuantile(1e-9), -5.9978070150076865, 1e-13);
  expectClose(normalQuantile(0.975), 1.959963984540054, 1e-14);
  expectClose(gammaCdf(0.1, 0.5), 0.34527915398142317, 1e-13);
  expectClose(gammaCdf(9, 2.5), 0.9970535954121197, 1e-13);
  expectClose(gammaCdf(990, 1000), 0.3795213785379639, 1e-10);
});

const sigma = Math.sqrt(Math.log(1.25));
test.each([
  ['uniform', draw.uniform(2, 6), 4, (x) => (x - 2) / 4],
  ['exponential', draw.exponential(3), 3, (x) => 1 - Math.exp(-x / 3)],
  ['normal', draw.clippedNormal(20, 2), 20, (x) => normalCdf((x - 20) / 2)],
  [
    'folded normal',
    draw.foldedNormal(0, 2),
    2 * Math.sqrt(2 / Math.PI),
    (x) => 2 * normalCdf(x / 2) - 1,
  ],
  ['lognormal', draw.lognormal(4, 2), 4, (x) => normalCdf(Math.log(x / 4) / sigma + sigma / 2)],
  [
    'triangular',
    draw.triangular(0, 1, 4),
    5 / 3,
    (x) => (x < 1 ? (x * x) / 4 : 1 - (4 - x) ** 2 / 12),
  ],
  ['Pareto', draw.pareto(3, 2), 3, (x) => 1 - (2 / x) ** 3],
  ['Weibull', draw.weibull(2, 5), 2.5 * Math.sqrt(Math.PI), (x) => 1 - Math.exp(-((x / 5) ** 2))],
  ['gamma', draw.gamma(2, 3), 6, (x) => 1 - (1 + x / 3) * Math.exp(-x / 3)],
  ['gamma of a small shape', draw.gamma(0.5, 2), 1, (x) => 2 * normalCdf(Math.sqrt(x)) - 1],
  ['interpolated', draw.interpolated([10, 0, 2]), 3.5, (x) => (x < 2 ? x / 4 : 0.5 + (x - 2) / 16)],
])('%s follows its formula', (name, distribution, mean, cdf) => {
  const random = new Streams(1).random(name);
  const samples = Array.from({ length: COUNT }, () => distribution.sample(random));
  expect(largestGap(samples, cdf)).toBeLessThan(KS_LIMIT);
  expectClose(distribution.mean, mean);
  for (const p of [0.1, 0.5, 0.99]) expectClose(cdf(distribution.quantile(p)), p);
});

test("the normal's tail has its full weight", () => {
  const random = new Streams(1).random('tail');
  let beyond = 0;
  for (let i = 0; i < 2e6; i++) if (Math.abs(random.normal()) > 3.5) beyond++;
  expectClose(beyond, 2e6 * 4.6526e-4, 0.11);
});

test("the exponential's tail has its full weight", () => {
  const random = new Streams(1).random('tail');
  let beyond = 0;
  for (let i = 0; i < 2e6; i++) if (random.exponential() > 8) beyond++;
  expectClose(beyond, 2e6 * Math.exp(-8), 0.13);
});

test('a normal never goes below zero, and its mean allows for that', () => {
  const distribution = draw.clippedNormal(0, 1);
  const random = new Streams(1).random('clipped');
  const samples = Array.from({ length: COUNT }, () => distribution.sample(random));
  expectClose(samples.filter((x) => x === 0).length, COUNT / 2, 0.02);
  expectClose(distribution.mean, 1 / Math.sqrt(2 * Math.PI));
});

test('an empirical distribution follows its weights', () => {
  const distribution = draw.empirical([5, 1, 9], [3, 1, 0]);
  expect([0, 0.24, 0.25, 0.999].map(distribution.quantile)).toEqual([1, 1, 5, 5]);
  expect(distribution.mean).toBe(4);
});

test('every order of a shuffle is as likely', () => {
  const random = new Streams(1).random('shuffle');
  const counts = {};
  for (let i = 0; i < 6000; i++) {
    const items = ['a', 'b', 'c'];
    random.shuffle(items);
    counts[items.join('')] = (counts[items.join('')] ?? 0) + 1;
  }
  expect(Object.keys(counts)).toHaveLength(6);
  for (const count of Object.values(counts)) expectClose(count, 1000, 0.11);
});
