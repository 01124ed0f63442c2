/** Waiting jobs in order of arrival, but with those that lost tasks to a failure ahead of the rest. */
import { IntQueue } from '../../../kernel/arrays.ts';
import { DOUBLE_ZERO } from '../../../kernel/double-zero.ts';
import type { Jobs } from '../jobs.ts';
import type { Job } from '../workload/workload.ts';

export class JobQueue {
  /** What all the unplaced tasks need. */
  millicores = DOUBLE_ZERO;
  memory = DOUBLE_ZERO;

  private readonly order = new IntQueue();

  constructor(private readonly jobs: Jobs) {}

  get size(): number {
    return this.order.size;
  }

  at(position: number): Job {
    return this.order.at(position);
  }

  push(job: Job): void {
    this.order.push(job);
    this.account(job, this.jobs.unplaced(job));
  }

  /** Takes back `count` tasks of a job. Jobs that lost tasks keep their order of arrival. */
  putBack(job: Job, count: number): void {
    const { jobs, order } = this;
    this.account(job, count);
    if (jobs.unplaced(job) > count) order.removeAt(this.find((other) => other === job));
    const { workload } = jobs;
    const isLater = (other: Job): boolean => workload.number(other) > workload.number(job);
    order.insertAt(
      this.find((other) => jobs.restarts(other) === 0 || isLater(other)),
      job,
    );
  }

  /** Notes that `count` tasks of the job at a position have started, and removes it if that is all. */
  started(position: number, count: number): void {
    const job = this.order.at(position);
    const ask = this.jobs.workload.ask(job);
    this.millicores -= count * ask.millicores;
    this.memory -= count * ask.memory;
    if (this.jobs.unplaced(job) === 0) this.order.removeAt(position);
  }

  /** The position of the first job that passes the test, or else the end of the queue. */
  private find(test: (job: Job) => boolean): number {
    let position = 0;
    while (position < this.size && !test(this.at(position))) position++;
    return position;
  }

  private account(job: Job, tasks: number): void {
    const ask = this.jobs.workload.ask(job);
    this.millicores += tasks * ask.millicores;
    this.memory += tasks * ask.memory;
  }
}
