/** Brings jobs in at their times, and turns away those that the fleet could never hold. */
import { Capacity } from '../../infra/capacity.ts';
import type { Ask } from '../../infra/host.ts';
import type { Cluster, Scheduler } from './scheduler.ts';
import type { Job } from './workload.ts';

export function startArrivals({ world, fleet, jobs }: Cluster, scheduler: Scheduler): void {
  const { sim } = world;
  const { workload } = jobs;
  const hosts = Array.from({ length: fleet.size }, (_, host) => fleet.type(host));
  const emptyFleet = new Capacity(hosts, fleet.capacity.overcommit);
  // Successive jobs mostly share an ask, so remember how many of it are known to fit.
  let knownAsk: Ask | undefined;
  let knownRoom = 0;

  function couldEverRun(job: Job): boolean {
    const ask = workload.ask(job);
    const together = workload.isGang(job) ? workload.tasks(job) : 1;
    if (ask !== knownAsk || together > knownRoom) {
      knownAsk = ask;
      knownRoom = emptyFleet.totalRoom(ask, together);
    }
    return together <= knownRoom;
  }

  const jobsArrive: number = sim.on(() => {
    while (jobs.arrived < workload.size) {
      const arrival = workload.arrival(jobs.arrived);
      if (arrival > sim.now) {
        sim.at(arrival, jobsArrive);
        return;
      }
      const job = jobs.arrive();
      if (couldEverRun(job)) scheduler.submit(job);
      else jobs.close(job, 'rejected');
    }
  });
  sim.at(0, jobsArrive);
}
