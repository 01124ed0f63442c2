/** Every job of a run, numbered from 0 in order of arrival. Ties go to the class written first. */
import { type Ask, askFor } from '../../../infra/host.ts';
import { sum } from '../../../kernel/maths.ts';
import type { JobLog } from '../../../traces/job-log.ts';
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

/** Copies one class's column into the rows of that class's jobs. */
function scatter(from: Float64Array, to: Float64Array, classes: Uint16Array, own: number): void {
  for (let job = 0, row = 0; job < to.length; job++) {
    if (classes[job] === own) to[job] = from[row++];
  }
}

function isConstant(column: Float64Array): boolean {
  for (let i = 1; i < column.length; i++) if (column[i] !== column[0]) return false;
  return true;
}

export class Workload {
  readonly size: number;

  private readonly classNumbers: Uint16Array;
  private readonly arrivals: Float64Array;
  private readonly taskCounts: Float64Array;
  private readonly runtimes: Float64Array;
  private readonly estimates: Float64Array;
  private readonly deadlines: Float64Array;
  private readonly cores: Float64Array;
  private readonly memory: Float64Array;
  private readonly security: Float64Array;
  /** The ask that each class used last. Most jobs can share it. */
  private readonly recent: Ask[];
  /** The ask of every job, when they are all alike. */
  private readonly onlyAsk: Ask | undefined = undefined;
  private readonly hasGangs: boolean;

  constructor(readonly classes: readonly JobClass[]) {
    this.classNumbers = interleave(classes.map(({ log }) => log));
    this.size = this.classNumbers.length;
    this.arrivals = this.merged(({ log }) => log.arrival);
    this.taskCounts = this.merged(({ log }) => log.tasks);
    this.runtimes = this.merged(({ log }) => log.runtime);
    this.estimates = this.merged(({ log }) => log.estimate);
    this.deadlines = this.merged(({ deadline }) => deadline);
    this.cores = this.merged(({ log }) => log.cores);
    this.memory = this.merged(({ log }) => log.memory);
    this.security = this.merged(({ security }) => security);
    this.recent = classes.map(() => askFor({ cores: 1 }));
    this.hasGangs = classes.some(({ log }) => log.format === 'swf');
    if (this.size > 0 && [this.cores, this.memory, this.security].every(isConstant)) {
      this.onlyAsk = this.newAsk(0);
    }
  }

  /** The position of the job's class in `classes`. */
  classNumber(job: Job): number {
    return this.classes.length === 1 ? 0 : this.classNumbers[job];
  }

  classOf(job: Job): JobClass {
    return this.classes[this.classNumber(job)];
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

  /** The time by which the job should end; Infinity if its class sets none. */
  deadline(job: Job): number {
    return this.classOf(job).deadline ? this.arrivals[job] + this.deadlines[job] : Infinity;
  }

  /** A gang's tasks start together and end together. */
  isGang(job: Job): boolean {
    return this.hasGangs && this.taskCounts[job] > 1 && this.classOf(job).log.format === 'swf';
  }

  ask(job: Job): Ask {
    return this.onlyAsk ?? this.sharedAsk(job);
  }

  private sharedAsk(job: Job): Ask {
    const ask = this.recent[this.classNumbers[job]];
    const isAlike =
      ask.cores === this.cores[job] &&
      ask.memory === this.memory[job] &&
      ask.security === this.securityOf(job);
    return isAlike ? ask : this.newAsk(job);
  }

  private securityOf(job: Job): number {
    return this.security.length > 0 ? this.security[job] : 0;
  }

  private newAsk(job: Job): Ask {
    const security = this.securityOf(job);
    const ask = askFor({ cores: this.cores[job], memory: this.memory[job], security });
    this.recent[this.classNumbers[job]] = ask;
    return ask;
  }

  /** One column for all jobs: 0 where a class lacks it, and empty if they all do. */
  private merged(columnOf: (jobClass: JobClass) => Float64Array | undefined): Float64Array {
    const columns = this.classes.map(columnOf);
    if (columns.length === 1 || !columns.some(Boolean)) return columns[0] ?? new Float64Array(0);
    const merged = new Float64Array(this.size);
    columns.forEach((column, number) => {
      if (column) scatter(column, merged, this.classNumbers, number);
    });
    return merged;
  }
}
