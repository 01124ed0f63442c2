import { expect, test } from 'vitest';
import { judge } from '../../src/reproduce/claims.ts';

const verdict = (claim, measurement) =>
  judge('claim', { about: '', tolerance: '0', kind: 'reproduced', ...claim }, measurement).verdict;

test('a claim is missed only beyond its tolerance plus our own half-width', () => {
  const claim = { published: '200', tolerance: '5%' };
  expect([210, 211, NaN].map((value) => verdict(claim, value))).toEqual([
    'reproduced',
    'missed',
    'missed',
  ]);
  expect([213, 214].map((mean) => verdict(claim, { mean, low: mean - 3, high: mean + 3 }))).toEqual(
    ['reproduced', 'missed'],
  );
});

test('an erratum is held to the corrected value', () => {
  const claim = { published: '0.673', expected: 0.807, tolerance: '0.01', kind: 'erratum' };
  expect([verdict(claim, 0.81), verdict(claim, 0.673)]).toEqual(['erratum', 'missed']);
});

test('bounds, orders and claims that were not run', () => {
  expect([verdict({ atMost: 5 }, 4), verdict({ atLeast: 1, atMost: 5 }, 0)]).toEqual([
    'reproduced',
    'missed',
  ]);
  expect(
    [true, false].map((holds) => verdict({ kind: 'order only' }, { holds, shown: '' })),
  ).toEqual(['order only', 'missed']);
  expect(verdict({}, { notRun: 'no file' })).toBe('not run');
});
