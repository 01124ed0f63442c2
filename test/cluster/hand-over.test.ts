import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { HandOver } from '../../src/models/cluster/schedulers/hand-over.ts';
import { runOnce } from '../support/simulate.ts';
import { withTasks } from './scenario.ts';

/** Energy is summed in other steps on the short cut, so its last bits may differ. */
const rounded = (value) =>
  JSON.stringify(value, (_, x) => (typeof x === 'number' ? Number(x.toPrecision(9)) : x));

test('handing a lease over gives what releasing and claiming it does', async () => {
  const whole = (min, max) => fc.integer({ min, max });
  const job = fc.tuple(
    whole(0, 60),
    whole(1, 4),
    whole(0, 40),
    fc.constantFrom(1, 1, 1, 1, 2),
    fc.constant(0),
  );
  const power = { idle: '93W', peak: '217W', asleep: '7W' };
  const settings = fc.record({
    fleet: fc.constant({
      hosts: {
        slow: { count: 2, cores: 2, power, wakeTime: '9s' },
        fast: { cores: 3, speed: 2, power },
      },
    }),
    placement: fc.constantFrom('first-fit', 'least-full', 'most-full'),
    energy: fc.record({ sleep: fc.constantFrom('never', 'always', 'random') }),
    failures: fc.constantFrom({}, { every: { dist: 'exponential', mean: '200s' }, repair: '11s' }),
  });
  const inherited = vi.spyOn(HandOver.prototype, 'inherited');
  const property = fc.asyncProperty(
    fc.array(job, { minLength: 20, maxLength: 40 }),
    settings,
    async (rows, more) => {
      const run = () => runOnce(withTasks({}, rows, structuredClone(more)), {}, { records: true });
      const fast = await run();
      const refusing = vi.spyOn(HandOver.prototype, 'heirOf').mockReturnValue(-1);
      const plain = await run().finally(() => refusing.mockRestore());
      expect(rounded([fast.metrics, fast.records])).toBe(rounded([plain.metrics, plain.records]));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 70 });
  expect(inherited.mock.calls.length).toBeGreaterThan(300);
  inherited.mockRestore();
});
