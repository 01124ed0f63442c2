/**
 * First come, first served: one queue with no think time and no overtaking. The head starts at the
 * instant that room appears, independent tasks one by one and a gang whole.
 */
import type { Capacity } from '../../../infra/capacity.ts';
import { ASLEEP } from '../../../infra/host-state.ts';
import type { Ask } from '../../../infra/host.ts';
import type { Placement } from '../../../infra/placement.ts';
import { NONE } from '../../../kernel/sim.ts';
import type { Cluster, Scheduler } from '../cluster.ts';
import type { Plan } from '../placement/plan.ts';
import type { Job } from '../workload/workload.ts';
import { JobQueue } from './job-queue.ts';
import { keepForGang, wakeFor } from './waking.ts';

export class Fcfs implements Scheduler {
  protected readonly queue: JobQueue;
  /** When there is one, independent tasks start without a plan, which is much quicker. */
  protected placeTask: Placement | undefined;
  protected passIsDue = false;
  /** The ask of the last job that came. */
  private latest: Ask | undefined = undefined;

  constructor(
    protected readonly cluster: Cluster,
    protected readonly ledger: Capacity = cluster.fleet.capacity,
  ) {
    const { fleet, jobs, planner } = cluster;
    this.queue = new JobQueue(jobs);
    this.placeTask = planner.placeTask;
    // A host that has just fallen asleep may be the one that waiting work needs woken.
    fleet.onStateChange(() => {
      this.roomAppeared();
    });
    keepForGang(cluster, () => (this.queue.size > 0 ? this.queue.at(0) : NONE));
  }

  get waiting(): number {
    return this.queue.size;
  }

  submit(job: Job): void {
    this.queue.push(job);
    this.latest = this.cluster.jobs.workload.ask(job);
    this.roomAppeared();
  }

  /** One pass serves all the arrivals and completions of an instant. */
  roomAppeared(): void {
    if (this.passIsDue || this.queue.size === 0) return;
    this.passIsDue = true;
    this.cluster.world.sim.defer(this.pass);
  }

  tasksLost(job: Job, count: number): void {
    this.queue.putBack(job, count);
    this.roomAppeared();
  }

  protected schedule(): void {
    const { queue, placeTask } = this;
    const { jobs, power } = this.cluster;
    while (queue.size > 0) {
      const head = queue.at(0);
      const isDirect = placeTask !== undefined && !jobs.workload.isGang(head);
      const count = isDirect ? this.startTasks(head, placeTask) : this.planAndStart(head);
      if (count > 0) queue.started(0, count);
      if (jobs.unplaced(head) > 0) return;
      power.reconsiderKept();
    }
  }

  protected start(job: Job, plan: Plan): void {
    this.cluster.execution.startPlan(job, plan);
  }

  private planAndStart(job: Job): number {
    const plan = this.cluster.planner.plan(job, this.ledger);
    if (plan.tasks > 0) this.start(job, plan);
    return plan.tasks;
  }

  private startTasks(job: Job, place: Placement): number {
    const { execution, jobs } = this.cluster;
    const ask = jobs.workload.ask(job);
    let count = 0;
    for (; jobs.unplaced(job) > 0; count++) {
      const host = place(ask, this.ledger);
      if (host === NONE) break;
      execution.start(job, host, 1);
    }
    return count;
  }

  protected readonly pass = (): void => {
    const { cluster, queue } = this;
    this.schedule();
    if (cluster.fleet.count(ASLEEP) > 0) {
      const { millicores, memory } = queue;
      if (queue.size > 0) wakeFor(cluster, queue.at(0), queue);
      else if (this.latest) {
        cluster.power.wakeFor({ ask: this.latest, tasks: 0, millicores, memory });
      }
    }
    this.passIsDue = false;
  };
}
