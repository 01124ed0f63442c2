import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Histogram, Tally, TimeAverage } from '../../src/kernel/accumulators.ts';
import { expectClose } from '../support/simulate.ts';

test('a time average weighs each level by how long it held', () => {
  const clock = { now: 0 };
  const average = new TimeAverage(clock);
  average.set(2);
  clock.now = 10;
  average.add(4);
  clock.now = 40;
  expect([average.integral, average.mean]).toEqual([200, 5]);
  average.restart();
  clock.now = 50;
  expect([average.integral, average.mean]).toEqual([60, 6]);
});

test('nothing is reported before anything is added', () => {
  const tally = new Tally();
  expect([tally.mean, tally.min, tally.max, new Histogram().quantile(0.5)]).toEqual([
    NaN,
    NaN,
    NaN,
    NaN,
  ]);
});

test("a histogram's quantiles are within 0.4% of a sorted list's", () => {
  const value = fc.oneof(fc.constant(0), fc.double({ min: 1e-6, max: 1e9, noNaN: true }));
  const property = fc.property(
    fc.array(value, { minLength: 1, maxLength: 400, size: 'max' }),
    (values) => {
      const histogram = new Histogram();
      for (const each of values) histogram.add(each);
      values.sort((a, b) => a - b);
      for (const percent of [1, 50, 90, 99, 100]) {
        expectClose(
          histogram.quantile(percent / 100),
          values[Math.ceil((percent * values.length) / 100) - 1],
          0.004,
        );
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 50 });
});
