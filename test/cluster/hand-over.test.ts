import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { HandOver } from '../../src/models/cluster/schedulers/hand-over.ts';
import { runOnce } from '../support/simulate.ts';
import { withTasks } from './scenario.ts';

/** Energy is summed in other steps on the short cut, so its last bits may differ. */
const rounded = (value) =>
  JSON.stringify(value, (_, x) => (typeof x === 'number' ? Number(x.toPrecision(9)) : x));

const whole = (min, max) => fc.integer({ min, max });
const power = { idle: '93W', peak: '217W', asleep: '7W' };
const hosts = {
  slow: { count: 2, cores: 2, power, wakeTime: '9s' },
  fast: { cores: 3, speed: 2, power },
};

async function expectTwins(rows, settings) {
  const run = () => runOnce(withTasks({}, rows, structuredClone(settings)), {}, { records: true });
  const fast = await run();
  const refusing = vi.spyOn(HandOver.prototype, 'keeps').mockReturnValue(false);
  const plain = await run().finally(() => refusing.mockRestore());
  expect(rounded([fast.metrics, fast.records])).toBe(rounded([plain.metrics, plain.records]));
}

/** Returns how often the runs called a method of the short cut. */
async function callsWhileTwins(method, job, settings) {
  const spy = vi.spyOn(HandOver.prototype, method);
  const rows = fc.array(job, { minLength: 20, maxLength: 40 });
  await fc.assert(fc.asyncProperty(rows, settings, expectTwins), { seed: 1, numRuns: 70 });
  const { length } = spy.mock.calls;
  spy.mockRestore();
  return length;
}

test('handing a lease over gives what releasing and claiming it does', async () => {
  const cores = fc.constantFrom(1, 1, 1, 1, 2);
  const job = fc.tuple(whole(0, 60), whole(1, 4), whole(0, 40), cores, fc.constant(0));
  const settings = fc.record({
    fleet: fc.constant({ hosts }),
    placement: fc.constantFrom('first-fit', 'least-full', 'most-full'),
    energy: fc.record({ sleep: fc.constantFrom('never', 'always', 'random') }),
    failures: fc.constantFrom({}, { every: { dist: 'exponential', mean: '200s' }, repair: '11s' }),
  });
  expect(await callsWhileTwins('handOver', job, settings)).toBeGreaterThan(300);
});

test('so does handing over several, when ends, arrivals and failures share their instants', async () => {
  const [runtime, cores] = [fc.constantFrom(0, 2, 2, 4), fc.constantFrom(1, 1, 1, 2)];
  const job = fc.tuple(whole(0, 9), whole(1, 6), runtime, cores, fc.constant(0));
  const settings = fc.record({
    fleet: fc.constant({ hosts }),
    failures: fc.constantFrom({}, { every: '12s', repair: '2s' }),
  });
  expect(await callsWhileTwins('keep', job, settings)).toBeGreaterThan(1000);
});

test('an heir that takes no time leaves its room only after the pass that started it', async () => {
  // The last job fits on the fast host all along, and must not get the slow one from the heir.
  const rows = [
    [0, 1, 10.5, 2, 0],
    [0, 1, 99, 2, 0],
    [0, 1, 99, 2, 0],
    [0, 1, 0, 2, 0],
    [0, 1, 8, 1, 0],
  ];
  const { records } = await runOnce(
    withTasks({}, rows, { fleet: { hosts } }),
    {},
    { records: true },
  );
  expect(records.jobs.find(({ job }) => job === 4)).toMatchObject({
    start: 10.5,
    end: 10.5 + 8 / 2,
  });
});

test('more ends at one instant than can be kept give the same too', async () => {
  const rows = Array.from({ length: 900 }, (_, i) => [0, 1, i < 300 ? 4 : 1 + (i % 7), 1, 0]);
  const many = { slow: { ...hosts.slow, count: 120 }, fast: { ...hosts.fast, count: 20 } };
  await expectTwins(rows, { fleet: { hosts: many } });
});
