/**
 * EASY backfilling (Lifka, 1995). When the head of the queue must wait, it gets a reservation, and
 * any later job may start that cannot delay it. Plans use requested times; no job is ever killed.
 */
import { askFor } from '../../infra/host.ts';
import { NONE } from '../../kernel/sim.ts';
import { Fcfs, type Plan } from './fcfs.ts';
import type { Job } from './jobs.ts';
import { Reservation } from './reservation.ts';

export class Easy extends Fcfs {
  /** No job so far needs less of either resource. Where this does not fit, nothing does. */
  private smallest = askFor({ cores: Infinity, memory: Infinity });

  override submit(number: number): void {
    const { cores, memory } = this.cluster.jobs.workload.ask(number);
    const { smallest } = this;
    if (cores < smallest.cores || memory < smallest.memory) {
      this.smallest = askFor({
        cores: Math.min(cores, smallest.cores),
        memory: Math.min(memory, smallest.memory),
      });
    }
    super.submit(number);
  }

  protected override schedule(): void {
    super.schedule();
    const { queue } = this;
    const head = queue.at(0);
    if (head === undefined || !this.hasRoom()) return;
    const reservation = new Reservation(this.cluster, head);
    for (let position = 1, job = queue.at(1); job !== undefined; job = queue.at(position)) {
      const count = this.backfill(job, reservation);
      if (count > 0) queue.started(position, count);
      if (count > 0 && !this.hasRoom()) return;
      if (job.unplaced > 0) position++;
    }
  }

  private hasRoom(): boolean {
    return this.cluster.fleet.capacity.nextFit(this.smallest, NONE) !== NONE;
  }

  /** Starts what it can of a job without delaying the head, and returns how many tasks that is. */
  private backfill(job: Job, reservation: Reservation): number {
    const { execution } = this.cluster;
    const before = job.unplaced;
    while (job.unplaced > 0) {
      const plan = job.isGang ? this.planGang(job) : this.planTask(job);
      if (!plan || !reservation.admit(job, plan)) break;
      if (job.isGang) execution.startGang(job, plan);
      else for (const host of plan.keys()) execution.start(job, host, 1);
    }
    return before - job.unplaced;
  }

  private planTask(job: Job): Plan | undefined {
    const host = this.cluster.place(job.ask, this.cluster.fleet.capacity);
    return host === NONE ? undefined : new Map([[host, 1]]);
  }
}
