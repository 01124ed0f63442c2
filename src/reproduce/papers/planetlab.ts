/** The PlanetLab day: as the preset has it, and again with CloudSim's faults switched on. */
import { estimate } from '../../analysis/intervals.ts';
import type { Tree } from '../../schema/merge.ts';
import type { Measurement, Measurements } from '../claims.ts';
import type { Experiments, Lab } from '../lab.ts';

const DETECTORS = ['threshold', 'iqr', 'mad', 'regression'];
const POLICIES = ['none', ...DETECTORS];

// CloudSim meters no host that began a step unused, and so not the first step at all.
const FAULTS = {
  warmup: '300s',
  vms: { leaveAfterIdle: '300s' },
  migration: { sleepersAsIdle: true },
};

const NO_TRACE = { notRun: 'Needs the PlanetLab day 20110303. Give its path with --trace.' };

/** A way to read each policy's metrics. */
async function runDay(
  lab: Lab,
  title: string,
  changes: { readonly vms?: Tree },
  detectorOptions?: Tree,
): Promise<(policy: string, metric: string) => number | typeof NO_TRACE> {
  const { trace } = lab.flags;
  if (trace === undefined) return () => NO_TRACE;
  const detectors = DETECTORS.map((use) => ({ use, ...detectorOptions }));
  const { points } = await lab.run(title, {
    extends: 'planetlab',
    ...changes,
    vms: { trace, ...changes.vms },
    study: { factors: { consolidation: ['none', ...detectors] } },
  });
  return (policy, metric) => estimate(points[POLICIES.indexOf(policy)].values(metric)).mean ?? NaN;
}

function falls(values: readonly (number | typeof NO_TRACE)[]): Measurement {
  if (!values.every((value) => typeof value === 'number')) return NO_TRACE;
  return {
    holds: values.every((value, i) => i === 0 || value < values[i - 1]),
    shown: values.map(Math.round).join(' > '),
  };
}

export const measure: Experiments = async (lab) => {
  const preset = await runDay(lab, 'the day', {});
  const faulty = await runDay(lab, "the day with CloudSim's faults", FAULTS, {
    emptyTargets: true,
  });
  const measured: Measurements = {
    order: falls(DETECTORS.map((policy) => preset(policy, 'energy'))),
  };
  for (const [prefix, read] of [
    ['', preset],
    ['cloudsim-', faulty],
  ] as const) {
    measured[`${prefix}alive`] = read('none', 'vms.alive');
    for (const policy of POLICIES) measured[`${prefix}${policy}-energy`] = read(policy, 'energy');
    for (const policy of DETECTORS) {
      measured[`${prefix}${policy}-migrations`] = read(policy, 'migrations');
    }
  }
  return measured;
};
