/**
 * Jobs of tasks on a fleet of hosts that can sleep and fail, after SCORE (Fernández-Cerero et al.,
 * "SCORE: Simulator for cloud optimization of resources and energy consumption"). Tasks never
 * migrate, and there is no network.
 */
import { startFailures } from '../../infra/failures.ts';
import { FLEET_METRICS, readFleets } from '../../infra/fleet-metrics.ts';
import { listHosts } from '../../infra/fleet-options.ts';
import { Fleet } from '../../infra/fleet.ts';
import { PowerManager } from '../../infra/power-manager.ts';
import { fleetSeries, startTimeline } from '../../infra/timeline.ts';
import type { World } from '../../infra/world.ts';
import type { Model, Simulation } from '../model.ts';
import { startArrivals } from './arrivals.ts';
import { Easy } from './easy.ts';
import { Execution } from './execution.ts';
import { Fcfs } from './fcfs.ts';
import { openJobClass } from './job-classes.ts';
import { JOB_METRICS, Jobs } from './jobs.ts';
import { clusterOptions, type ClusterSettings } from './options.ts';
import type { Cluster, Scheduler } from './scheduler.ts';
import { Workload } from './workload.ts';

function start(settings: ClusterSettings, world: World): Simulation {
  const hosts = listHosts(settings.fleet.hosts);
  const fleet = new Fleet(world, {
    hosts,
    evicted: (lease, owner) => {
      execution.evict(lease, owner);
    },
  });
  const classes = Object.entries(settings.jobs).map(([name, jobClass]) =>
    openJobClass(name, jobClass, world),
  );
  const jobs = new Jobs(world, new Workload(classes), hosts[0].power !== undefined);
  const execution = new Execution(world.sim, fleet, jobs, {
    roomAppeared: (host) => {
      scheduler.roomAppeared(host);
    },
    tasksLost: (job, count) => {
      scheduler.tasksLost(job, count);
    },
  });
  const power = new PowerManager(world, fleet, settings.energy);
  const cluster: Cluster = {
    world,
    fleet,
    jobs,
    execution,
    power,
    place: world.policy(settings.placement),
  };
  const scheduler: Scheduler =
    settings.scheduler.use === 'easy' ? new Easy(cluster) : new Fcfs(cluster);

  startFailures(world, fleet, settings.failures);
  startArrivals(cluster, scheduler);
  const waiting = (): number => scheduler.waiting;
  startTimeline(
    world,
    [
      ...fleetSeries([fleet]),
      { title: 'Jobs waiting', mark: 'line', unit: 'count', columns: { waiting } },
    ],
    settings.sampleEvery,
  );
  return {
    finish() {
      const readings = jobs.finish(scheduler.waiting, execution.finish());
      return { ...readings, ...readFleets([fleet], settings.energy) };
    },
  };
}

export const cluster: Model<ClusterSettings> = {
  about: 'Jobs on a cluster: schedulers, placement, sleep and energy (SCORE)',
  options: clusterOptions,
  metrics: { ...JOB_METRICS, ...FLEET_METRICS },
  start,
};
