/** How schedulers get sleeping hosts for their waiting jobs. */
import { NONE } from '../../../kernel/sim.ts';
import type { Cluster } from '../cluster.ts';
import type { Job } from '../workload/workload.ts';

/** What some unplaced tasks need in all. */
export interface Needs {
  readonly millicores: number;
  readonly memory: number;
}

/**
 * Tells the wake policy of a job's unplaced tasks. `all` is what every waiting task needs, where the
 * scheduler knows it, and `room` is how many of the job's tasks can count on hosts that are on.
 */
export function wakeFor(
  cluster: Cluster,
  job: Job,
  all?: Needs,
  room: number = roomForGang(cluster, job),
): void {
  const { jobs, power } = cluster;
  const ask = jobs.workload.ask(job);
  const unplaced = jobs.unplaced(job);
  power.wakeFor({
    ask,
    tasks: unplaced - room,
    millicores: (all?.millicores ?? unplaced * ask.millicores) - room * ask.millicores,
    memory: (all?.memory ?? unplaced * ask.memory) - room * ask.memory,
  });
}

/** A gang can count on the room that it has already, unless the placement policy turned it down. */
function roomForGang({ fleet, jobs }: Cluster, job: Job): number {
  const unplaced = jobs.unplaced(job);
  if (unplaced === 0 || !jobs.workload.isGang(job)) return 0;
  return Math.min(fleet.capacity.totalRoom(jobs.workload.ask(job), unplaced), unplaced - 1);
}

/** A gang gathers its hosts one by one. Were they to sleep meanwhile, it might never start. */
export function keepForGang({ fleet, jobs, power }: Cluster, first: () => Job): void {
  if (!jobs.workload.hasGangs) return;
  power.keepWhile((host) => {
    const job = first();
    if (job === NONE || !jobs.workload.isGang(job)) return false;
    return fleet.capacity.fits(host, jobs.workload.ask(job));
  });
}
