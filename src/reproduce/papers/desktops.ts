/** The experiments of Deboosere et al.: sections 4.2, 5.2, 6.2 and 7.2, and the appendix. */
import { type Estimate, estimate, pairedDifference } from '../../analysis/intervals.ts';
import type { Tree } from '../../schema/merge.ts';
import type { PointSamples } from '../../study/samples.ts';
import type { Measurement, Measurements } from '../claims.ts';
import type { Experiments, Lab } from '../lab.ts';

const VIOLATIONS = 'violations.probability';

function meanOf(point: PointSamples, metric: string, times = 1): Estimate {
  return estimate(point.values(metric).map((value) => (value === null ? null : value * times)));
}

const percent = (point: PointSamples, metric: string): Estimate => meanOf(point, metric, 100);

/** Whether each point's metric is below the one before, beyond the noise. */
function falls(metric: string, times: number, ...points: PointSamples[]): Measurement {
  const holds = points.slice(1).every((point, i) => {
    const { low } = pairedDifference(points[i].values(metric), point.values(metric));
    return low !== null && low > 0;
  });
  const means = points.map((point) => Number(meanOf(point, metric, times).mean?.toPrecision(3)));
  return { holds, shown: means.join(' > ') };
}

/** Runs the preset with `changes`, once for each named case. */
async function compare<Case extends string>(
  lab: Lab,
  title: string,
  changes: Tree,
  replications: number,
  cases: Record<Case, Tree>,
): Promise<Record<Case, PointSamples>> {
  const study = { replications, factors: { case: cases } };
  const { points } = await lab.run(title, { extends: 'desktops', ...changes, study });
  const named = Object.keys(cases).map((name, i) => [name, points[i]]);
  return Object.fromEntries(named) as Record<Case, PointSamples>;
}

/** Hosts that are filled at time 0, stay on, and get no more users. */
function filled(hosts: number, duration: string | null, vms: Tree): Tree {
  return {
    duration,
    warmup: '0s',
    fleet: { hosts: { standard: { count: hosts } } },
    vms: { arrivals: null, session: null, ...vms },
    consolidation: 'none',
  };
}

const NORMAL_ONLY = { heavy: null };
const FULLY_RESERVED = { misfits: 1, trim: true };

async function overbooking(lab: Lab): Promise<Measurements> {
  const hosts = filled(100, '300s', { profiles: NORMAL_ONLY, initial: FULLY_RESERVED });
  const { advanced, careful, ...others } = await compare(lab, 'overbooking', hosts, 10, {
    advanced: {},
    careful: { overbooking: '10%' },
    'equal-cut': { sharing: 'equal-cut' },
    proportional: { sharing: 'proportional' },
    'first-come': { sharing: 'first-come' },
  });
  const measured: Measurements = {
    'utilization-50': percent(advanced, 'utilization'),
    'utilization-10': percent(careful, 'utilization'),
    'overload-50': percent(advanced, 'slatah'),
    'overload-10': percent(careful, 'slatah'),
  };
  for (const [name, point] of Object.entries({ advanced, ...others })) {
    measured[`${name}-probability`] = percent(point, VIOLATIONS);
    measured[`${name}-size`] = percent(point, 'violations.size');
  }
  return measured;
}

async function identicalDesktops(lab: Lab): Promise<Measurements> {
  const profiles = { ...NORMAL_ONLY, normal: { mean: 1, sd: 0.15 } };
  const host = filled(1, '100000s', { profiles, initial: FULLY_RESERVED });
  const sizes = [1, 2, 3, 4, 5, 10, 20].map(
    (cores) => [`identical-${cores}`, { 'fleet.hosts.standard.cores': cores }] as const,
  );
  const points = await compare(lab, 'identical desktops', host, 10, Object.fromEntries(sizes));
  return Object.fromEntries(sizes.map(([name]) => [name, percent(points[name], VIOLATIONS)]));
}

async function allocation(lab: Lab): Promise<Measurements> {
  const hosts = filled(10, '100s', { initial: { offered: '90%' } });
  const points = await compare(lab, 'allocation', hosts, 300, {
    pack: { 'placement.alpha': 0.001 },
    random: { placement: 'random' },
    spread: {},
  });
  const measured: Measurements = {
    'allocation-order': falls(VIOLATIONS, 100, points.pack, points.random, points.spread),
  };
  for (const [name, point] of Object.entries(points)) {
    measured[`${name}-violations`] = percent(point, VIOLATIONS);
    measured[`${name}-blocking`] = percent(point, 'blocking');
    measured[`${name}-utilization`] = percent(point, 'utilization');
  }
  return measured;
}

async function reallocation(lab: Lab, degree: number): Promise<Measurements> {
  const session = { dist: 'exponential', mean: '600s' };
  const hosts = (duration: string | null, step: string): Tree => ({
    ...filled(10, duration, { profiles: NORMAL_ONLY, initial: { misfits: 20 }, session, step }),
    overbooking: `${degree}%`,
  });
  const title = `reallocation at ${degree}% overbooking`;
  // The paper measures the first third of the time to the last departure.
  const { whole } = await compare(lab, `the length of ${title}`, hosts(null, '1h'), 100, {
    whole: {},
  });
  const third = `${Math.round((meanOf(whole, 'makespan').mean ?? NaN) / 3)}s`;
  const { none, often } = await compare(lab, title, hosts(third, '1s'), 100, {
    none: {},
    often: { reallocation: { use: 'balance', every: '1s' } },
  });
  return {
    [`unbalanced-${degree}`]: percent(none, VIOLATIONS),
    [`balanced-${degree}`]: percent(often, VIOLATIONS),
    [`balancing-helps-${degree}`]: falls(VIOLATIONS, 100, none, often),
    [`balancing-migrations-${degree}`]: meanOf(often, 'migrations'),
  };
}

async function consolidation(lab: Lab): Promise<Measurements> {
  // Draws of demand are independent, so fewer of them leave every mean as it is.
  const { none, ...others } = await compare(lab, 'the day', { vms: { step: '10s' } }, 20, {
    none: { consolidation: 'none' },
    forecast: {},
    both: { reallocation: 'balance' },
    adaptive: { consolidation: 'adaptive' },
  });
  const { forecast, both, adaptive } = others;
  const reference = none.values('energy');
  const saving = (point: PointSamples): Estimate =>
    estimate(
      point.values('energy').map((kWh, i) => 100 * (1 - Number(kWh) / Number(reference[i]))),
    );
  return {
    'reference-blocking': percent(none, 'blocking'),
    'reference-violations': percent(none, VIOLATIONS),
    'forecast-saving': saving(forecast),
    'forecast-hosts': meanOf(forecast, 'hosts.online'),
    'forecast-blocking': percent(forecast, 'blocking'),
    'forecast-violations': percent(forecast, VIOLATIONS),
    'forecast-migrations': meanOf(forecast, 'migrations'),
    'both-saving': saving(both),
    'both-violations': percent(both, VIOLATIONS),
    'both-migrations': meanOf(both, 'migrations'),
    'adaptive-saving': saving(adaptive),
    'adaptive-blocking': falls('blocking', 100, adaptive, forecast),
    'adaptive-migrations': falls('migrations', 1, adaptive, forecast),
  };
}

export const measure: Experiments = async (lab) => ({
  ...(await overbooking(lab)),
  ...(await identicalDesktops(lab)),
  ...(await allocation(lab)),
  ...(await reallocation(lab, 50)),
  ...(await reallocation(lab, 60)),
  ...(await consolidation(lab)),
});
