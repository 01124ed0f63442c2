/** Brings jobs in at their times, and turns away those that the fleet could never hold. */
import type { Ask } from '../../infra/host.ts';
import type { Cluster, Scheduler } from './cluster.ts';
import type { Job } from './workload/workload.ts';

export function startArrivals({ world, jobs, power, atBest }: Cluster, scheduler: Scheduler): void {
  const { sim } = world;
  const { workload } = jobs;
  // Successive jobs of a class mostly share an ask, so remember how many of it are known to fit.
  const known = workload.classes.map((): { ask?: Ask; room: number } => ({
    ask: undefined,
    room: 0,
  }));

  function couldEverRun(job: Job, ask: Ask): boolean {
    const together = workload.isGang(job) ? workload.tasks(job) : 1;
    const last = known[workload.classNumber(job)];
    if (ask !== last.ask || together > last.room) {
      last.ask = ask;
      last.room = atBest.totalRoom(ask, together);
    }
    return together <= last.room;
  }

  function admit(job: Job): void {
    const ask = workload.ask(job);
    if (couldEverRun(job, ask)) {
      power.noteArrival(ask, workload.tasks(job));
      scheduler.submit(job);
    } else {
      jobs.reject(job);
    }
  }

  const jobsArrive: number = sim.on(() => {
    while (workload.nextArrival <= sim.now) admit(jobs.arrive());
    sim.at(workload.nextArrival, jobsArrive);
  });
  sim.at(0, jobsArrive);
}
