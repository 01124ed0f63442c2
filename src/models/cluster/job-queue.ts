/** Waiting jobs in order of arrival, but with those that lost tasks to a failure ahead of the rest. */
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
import type { Ask } from '../../infra/host.ts';
import { IntQueue } from '../../kernel/arrays.ts';
import type { Job, Jobs } from './jobs.ts';

export class JobQueue {
  /** What all the unplaced tasks need. */
  millicores = DOUBLE_ZERO;
  memory = DOUBLE_ZERO;

  /** The front of the queue. The rest are opened only when they are looked at. */
  private readonly opened: Job[] = [];
  private readonly unopened = new IntQueue();

  constructor(private readonly jobs: Jobs) {}

  get size(): number {
    return this.opened.length + this.unopened.size;
  }

  push(number: number): void {
    const { workload } = this.jobs;
    this.unopened.push(number);
    this.account(workload.ask(number), workload.tasks(number));
  }

  /** Takes back `count` tasks of a job. Jobs that lost tasks keep their order of arrival. */
  putBack(job: Job, count: number): void {
    const { opened } = this;
    this.account(job.ask, count);
    if (job.unplaced > count) opened.splice(opened.indexOf(job), 1);
    const position = opened.findIndex((other) => other.restarts === 0 || other.number > job.number);
    opened.splice(position < 0 ? opened.length : position, 0, job);
  }

  /** The job at a position, which may be at most one past the last that was looked at. */
  at(position: number): Job | undefined {
    const { opened, unopened } = this;
    if (position === opened.length) {
      if (unopened.size === 0) return undefined;
      opened.push(this.jobs.open(unopened.shift()));
    }
    return opened[position];
  }

  /** Notes that `count` tasks of the job at a position have started, and removes it if that is all. */
  started(position: number, count: number): void {
    const { opened } = this;
    const job = opened[position];
    this.account(job.ask, 0 - count);
    if (job.unplaced > 0) return;
    if (position === opened.length - 1) opened.pop();
    else opened.splice(position, 1);
  }

  *drain(): Generator<number> {
    while (this.unopened.size > 0) yield this.unopened.shift();
  }

  private account(ask: Ask, tasks: number): void {
    this.millicores += tasks * ask.millicores;
    this.memory += tasks * ask.memory;
  }
}
