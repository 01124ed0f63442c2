/**
 * First come, first served: one queue with no think time and no overtaking. The head starts at the
 * instant that room appears, independent tasks one by one and a gang whole.
 */
import { ASLEEP } from '../../infra/host-state.ts';
import type { Host } from '../../infra/host.ts';
import { NONE } from '../../kernel/sim.ts';
import { JobQueue } from './job-queue.ts';
import type { Job } from './workload.ts';
import type { Cluster, Scheduler } from './scheduler.ts';

/** How many of a gang's tasks go on each host. */
export type Plan = Map<Host, number>;

export class Fcfs implements Scheduler {
  protected readonly queue: JobQueue;
  private passIsDue = false;

  constructor(protected readonly cluster: Cluster) {
    const { fleet, jobs, power } = cluster;
    this.queue = new JobQueue(jobs);
    // A host that has just fallen asleep may be the one that waiting work needs woken.
    fleet.onStateChange(() => {
      this.requestPass();
    });
    // A gang gathers its hosts one by one. Were they to sleep meanwhile, it might never start.
    power.isWanted = (host) => {
      if (this.queue.size === 0) return false;
      const head = this.queue.at(0);
      return jobs.workload.isGang(head) && fleet.capacity.fits(host, jobs.workload.ask(head));
    };
  }

  get waiting(): number {
    return this.queue.size;
  }

  submit(job: Job): void {
    this.queue.push(job);
    this.requestPass();
  }

  roomAppeared(): void {
    this.requestPass();
  }

  tasksLost(job: Job, count: number): void {
    this.queue.putBack(job, count);
    this.requestPass();
  }

  protected schedule(): void {
    const { queue } = this;
    const { jobs, power } = this.cluster;
    while (queue.size > 0) {
      const head = queue.at(0);
      const count = jobs.workload.isGang(head) ? this.startGang(head) : this.startTasks(head);
      if (count > 0) queue.started(0, count);
      if (jobs.unplaced(head) > 0) return;
      power.reconsiderKept();
    }
  }

  /** A host for every task of a gang, or nothing. The ledger is left as it was. */
  protected planGang(job: Job): Plan | undefined {
    const ask = this.cluster.jobs.workload.ask(job);
    const unplaced = this.cluster.jobs.unplaced(job);
    const { capacity } = this.cluster.fleet;
    if (capacity.totalRoom(ask, unplaced) < unplaced) return undefined;
    const plan: Plan = new Map();
    let planned = 0;
    for (; planned < unplaced; planned++) {
      const host = this.cluster.place(ask, capacity);
      if (host === NONE) break;
      capacity.take(host, ask, 1);
      plan.set(host, (plan.get(host) ?? 0) + 1);
    }
    for (const [host, count] of plan) capacity.give(host, ask, count);
    return planned === unplaced ? plan : undefined;
  }

  private startGang(job: Job): number {
    const count = this.cluster.jobs.unplaced(job);
    const plan = this.planGang(job);
    if (!plan) return 0;
    this.cluster.execution.startGang(job, plan);
    return count;
  }

  private startTasks(job: Job): number {
    const { execution, fleet, jobs, place } = this.cluster;
    const ask = jobs.workload.ask(job);
    let count = 0;
    for (; jobs.unplaced(job) > 0; count++) {
      const host = place(ask, fleet.capacity);
      if (host === NONE) break;
      execution.start(job, host, 1);
    }
    return count;
  }

  /** One pass serves all the arrivals and completions of an instant. */
  private requestPass(): void {
    if (this.passIsDue || this.queue.size === 0) return;
    this.passIsDue = true;
    this.cluster.world.sim.defer(this.pass);
  }

  private readonly pass = (): void => {
    this.schedule();
    if (this.cluster.fleet.count(ASLEEP) > 0) this.wakeHosts();
    this.passIsDue = false;
  };

  private wakeHosts(): void {
    const { queue } = this;
    const { jobs } = this.cluster;
    if (queue.size === 0) return;
    const head = queue.at(0);
    const ask = jobs.workload.ask(head);
    const unplaced = jobs.unplaced(head);
    // A gang can count on the room that it has already, unless the placement policy turned it down.
    const room = jobs.workload.isGang(head)
      ? Math.min(this.cluster.fleet.capacity.totalRoom(ask, unplaced), unplaced - 1)
      : 0;
    this.cluster.power.wakeFor({
      ask,
      tasks: unplaced - room,
      millicores: queue.millicores - room * ask.millicores,
      memory: queue.memory - room * ask.memory,
    });
  }
}
