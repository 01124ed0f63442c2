/**
 * EASY backfilling (Lifka, 1995). When the head of the queue must wait, it gets a reservation, and
 * any later job may start that cannot delay it. Plans use requested times; no job is ever killed.
 */
import { askFor } from '../../../infra/host.ts';
import { NONE } from '../../../kernel/sim.ts';
import { Fcfs } from './fcfs.ts';
import type { Job } from '../workload/workload.ts';
import { Reservation } from './reservation.ts';

export class Easy extends Fcfs {
  /** No job so far needs less of either resource. Where this does not fit, nothing does. */
  private smallest = askFor({ cores: Infinity, memory: Infinity });

  override submit(job: Job): void {
    const { cores, memory } = this.cluster.jobs.workload.ask(job);
    const { smallest } = this;
    if (cores < smallest.cores || memory < smallest.memory) {
      this.smallest = askFor({
        cores: Math.min(cores, smallest.cores),
        memory: Math.min(memory, smallest.memory),
      });
    }
    super.submit(job);
  }

  protected override schedule(): void {
    super.schedule();
    const { queue } = this;
    if (queue.size < 2 || !this.hasRoom()) return;
    const reservation = new Reservation(this.cluster, queue.at(0));
    for (let position = 1; position < queue.size;) {
      const job = queue.at(position);
      const count = this.backfill(job, reservation);
      if (count > 0) queue.started(position, count);
      if (count > 0 && !this.hasRoom()) return;
      if (this.cluster.jobs.unplaced(job) > 0) position++;
    }
  }

  private hasRoom(): boolean {
    return this.cluster.fleet.capacity.nextFit(this.smallest, NONE) !== NONE;
  }

  /** Starts what it can of a job without delaying the head, and returns how many tasks that is. */
  private backfill(job: Job, reservation: Reservation): number {
    const { jobs, planner } = this.cluster;
    const before = jobs.unplaced(job);
    const together = jobs.workload.isGang(job) ? before : 1;
    while (jobs.unplaced(job) > 0) {
      const plan = planner.plan(job, this.ledger, together);
      if (plan.tasks === 0 || !reservation.admit(job, plan)) break;
      this.start(job, plan);
    }
    return before - jobs.unplaced(job);
  }
}
