import type { Cluster, Scheduler } from '../cluster.ts';
import { Easy } from './easy.ts';
import { Fcfs } from './fcfs.ts';
import { HandOver } from './hand-over.ts';
import { Mercury } from './mercury.ts';
import { Mesos } from './mesos.ts';
import { Monolithic } from './monolithic.ts';
import { Omega } from './omega.ts';
import type { SchedulerSettings } from './options.ts';
import { Sparrow } from './sparrow.ts';

export function createScheduler(cluster: Cluster, settings: SchedulerSettings): Scheduler {
  switch (settings.use) {
    case 'fcfs':
      return cluster.planner.isPredictable ? new HandOver(cluster) : new Fcfs(cluster);
    case 'easy':
      return new Easy(cluster);
    case 'monolithic':
      return new Monolithic(cluster, settings);
    case 'omega':
      return new Omega(cluster, settings);
    case 'mesos':
      return new Mesos(cluster, settings);
    case 'sparrow':
      return new Sparrow(cluster, settings);
    case 'mercury':
      return new Mercury(cluster, settings);
  }
}
