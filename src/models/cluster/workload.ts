/** Every job of a run, numbered from 0 in order of arrival. Ties go to the class written first. */
import { type Ask, askFor } from '../../infra/host.ts';
import { sum } from '../../kernel/maths.ts';
import type { JobClass } from './job-classes.ts';

export class Workload {
  readonly size: number;

  private readonly classNumbers: Uint16Array;
  private readonly rows: Int32Array;
  /** The ask that each class used last, with what it was made from. Most jobs can share it. */
  private readonly recent: { cores: number; memory: number; ask: Ask }[];

  constructor(readonly classes: readonly JobClass[]) {
    this.size = sum(classes.map(({ log }) => log.size));
    this.classNumbers = new Uint16Array(this.size);
    this.rows = new Int32Array(this.size);
    this.recent = classes.map(() => ({ cores: 1, memory: 0, ask: askFor({ cores: 1 }) }));
    const taken = classes.map(() => 0);
    for (let job = 0; job < this.size; job++) {
      let first = 0;
      let earliest = Infinity;
      for (let i = 0; i < classes.length; i++) {
        const arrival =
          taken[i] < classes[i].log.size ? classes[i].log.arrival(taken[i]) : Infinity;
        if (arrival >= earliest) continue;
        earliest = arrival;
        first = i;
      }
      this.classNumbers[job] = first;
      this.rows[job] = taken[first]++;
    }
  }

  classOf(job: number): JobClass {
    return this.classes[this.classNumbers[job]];
  }

  arrival(job: number): number {
    return this.classOf(job).log.arrival(this.rows[job]);
  }

  tasks(job: number): number {
    return this.classOf(job).log.tasks(this.rows[job]);
  }

  runtime(job: number): number {
    return this.classOf(job).log.runtime(this.rows[job]);
  }

  estimate(job: number): number {
    return this.classOf(job).log.estimate(this.rows[job]);
  }

  /** A gang's tasks start together and end together. */
  isGang(job: number): boolean {
    return this.classOf(job).log.format === 'swf' && this.tasks(job) > 1;
  }

  ask(job: number): Ask {
    const jobClass = this.classOf(job);
    const cores = jobClass.log.cores(this.rows[job]);
    const memory = jobClass.memory(this.rows[job]);
    const recent = this.recent[this.classNumbers[job]];
    if (cores !== recent.cores || memory !== recent.memory) {
      recent.cores = cores;
      recent.memory = memory;
      recent.ask = askFor({ cores, memory });
    }
    return recent.ask;
  }
}
