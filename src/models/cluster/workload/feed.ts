/** The jobs of one class that are yet to arrive. It stands at the next of them. */
import { type Ask, askFor } from '../../../infra/host.ts';
import { type JobLog, JobLogBuilder } from '../../../traces/job-log.ts';

/** Draws that a class makes for each job, in order of arrival. */
export interface Draws {
  readonly security: (() => number) | undefined;
  readonly deadline: (() => number) | undefined;
}

const NO_JOBS = new JobLogBuilder().take();

export class Feed {
  /** Infinity once there are no more. */
  arrival = Infinity;
  /** The batch that holds the job, and its row there. */
  log: JobLog = NO_JOBS;
  row = -1;

  private readonly batches: Iterator<JobLog, unknown>;
  private security = 0;
  /** The last ask, and the cores that it was made from. Most jobs can share it. */
  private recent: Ask = askFor({ cores: 1 });
  private cores = NaN;

  constructor(
    batches: Iterable<JobLog>,
    private readonly draws: Draws,
  ) {
    this.batches = batches[Symbol.iterator]();
    this.advance();
  }

  advance(): void {
    if (++this.row === this.log.size && !this.nextBatch()) {
      this.arrival = Infinity;
      return;
    }
    this.arrival = this.log.arrival[this.row];
    if (this.draws.security) this.security = this.draws.security();
  }

  ask(): Ask {
    const { log, row, recent, security } = this;
    const cores = log.cores[row];
    const memory = log.memory[row];
    if (cores === this.cores && memory === recent.memory && security === recent.security) {
      return recent;
    }
    this.cores = cores;
    return (this.recent = askFor({ cores, memory, security }));
  }

  /** Ask once for each job. */
  deadline(): number {
    return this.arrival + (this.draws.deadline?.() ?? Infinity);
  }

  private nextBatch(): boolean {
    for (let next = this.batches.next(); !next.done; next = this.batches.next()) {
      this.log = next.value;
      this.row = 0;
      if (this.log.size > 0) return true;
    }
    return false;
  }
}
