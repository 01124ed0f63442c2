/** Every job of a run, numbered from 0 in order of arrival. Ties go to the class written first. */
import { type Ask, askFor } from '../../infra/host.ts';
import { sum } from '../../kernel/maths.ts';
import type { JobLog } from '../../traces/job-log.ts';
import type { JobClass } from './job-classes.ts';

/** A job's number. */
export type Job = number;

/** The class of each job, when the classes' jobs are merged by arrival. */
function interleave(logs: readonly JobLog[]): Uint16Array {
  const classNumbers = new Uint16Array(sum(logs.map(({ size }) => size)));
  const taken = logs.map(() => 0);
  const next = (i: number): number =>
    taken[i] < logs[i].size ? logs[i].arrival[taken[i]] : Infinity;
  for (let job = 0; job < classNumbers.length && logs.length > 1; job++) {
    let first = 0;
    for (let i = 1; i < logs.length; i++) if (next(i) < next(first)) first = i;
    classNumbers[job] = first;
    taken[first]++;
  }
  return classNumbers;
}

export class Workload {
  readonly size: number;

  private readonly classNumbers: Uint16Array;
  private readonly arrivals: Float64Array;
  private readonly taskCounts: Float64Array;
  private readonly runtimes: Float64Array;
  private readonly estimates: Float64Array;
  private readonly cores: Float64Array;
  private readonly memory: Float64Array;
  /** The ask that each class used last. Most jobs can share it. */
  private readonly recent: Ask[];

  constructor(readonly classes: readonly JobClass[]) {
    this.classNumbers = interleave(classes.map(({ log }) => log));
    this.size = this.classNumbers.length;
    this.arrivals = this.merged('arrival');
    this.taskCounts = this.merged('tasks');
    this.runtimes = this.merged('runtime');
    this.estimates = this.merged('estimate');
    this.cores = this.merged('cores');
    this.memory = this.merged('memory');
    this.recent = classes.map(() => askFor({ cores: 1 }));
  }

  classOf(job: Job): JobClass {
    return this.classes[this.classNumbers[job]];
  }

  arrival(job: Job): number {
    return this.arrivals[job];
  }

  tasks(job: Job): number {
    return this.taskCounts[job] | 0;
  }

  runtime(job: Job): number {
    return this.runtimes[job];
  }

  estimate(job: Job): number {
    return this.estimates[job];
  }

  /** A gang's tasks start together and end together. */
  isGang(job: Job): boolean {
    return this.taskCounts[job] > 1 && this.classOf(job).log.format === 'swf';
  }

  ask(job: Job): Ask {
    const ask = this.recent[this.classNumbers[job]];
    return ask.cores === this.cores[job] && ask.memory === this.memory[job]
      ? ask
      : this.newAsk(job);
  }

  private newAsk(job: Job): Ask {
    const ask = askFor({ cores: this.cores[job], memory: this.memory[job] });
    this.recent[this.classNumbers[job]] = ask;
    return ask;
  }

  private merged(
    name: 'arrival' | 'tasks' | 'runtime' | 'estimate' | 'cores' | 'memory',
  ): Float64Array {
    const columns = this.classes.map(({ log }) => log[name]);
    if (columns.length === 1) return columns[0];
    const taken = columns.map(() => 0);
    return new Float64Array(this.size).map(
      (_, job) => columns[this.classNumbers[job]][taken[this.classNumbers[job]]++],
    );
  }
}
