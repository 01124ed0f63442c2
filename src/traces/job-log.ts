/** Jobs as columns, in order of arrival: read from a trace, or generated. */

export const MAX_TASKS = 1e9;
const PAGE_BITS = 12;

/** Rows of numbers with a fixed width, kept in pages so that growing copies nothing. */
class Rows {
  private readonly pages: Float64Array[] = [];

  constructor(private readonly width: number) {}

  get(row: number, column: number): number {
    return this.pages[row >> PAGE_BITS][(row & ((1 << PAGE_BITS) - 1)) * this.width + column];
  }

  set(row: number, column: number, value: number): void {
    const page = row >> PAGE_BITS;
    if (page === this.pages.length) this.pages.push(new Float64Array(this.width << PAGE_BITS));
    this.pages[page][(row & ((1 << PAGE_BITS) - 1)) * this.width + column] = value;
  }
}

const ARRIVAL = 0;
const TASKS = 1;
const RUNTIME = 2;
const CORES = 3;
const MEMORY = 4;
const REQUESTED_TIME = 5;
const REQUESTED_MEMORY = 6;

export class JobLog {
  size = 0;
  /** Rows of the file that could not be used. */
  dropped = 0;

  private readonly rows: Rows;
  private inOrder = true;
  /** The row of each job, if they were not added in order of arrival. */
  private order: Int32Array | undefined;
  private origin = 0;

  /** An SWF log's jobs are gangs, and carry what their users requested. */
  constructor(readonly format: 'tasks' | 'swf') {
    this.rows = new Rows(format === 'swf' ? 7 : 5);
  }

  /** Times are in seconds; cores and bytes are per task. */
  add(arrival: number, tasks: number, runtime: number, cores: number, memory: number): void {
    const { rows } = this;
    const row = this.size++;
    if (row > 0 && arrival < rows.get(row - 1, ARRIVAL)) this.inOrder = false;
    rows.set(row, ARRIVAL, arrival);
    rows.set(row, TASKS, tasks);
    rows.set(row, RUNTIME, runtime);
    rows.set(row, CORES, cores);
    rows.set(row, MEMORY, memory);
  }

  /** For the SWF job just added. */
  addRequest(time: number, memory: number): void {
    this.rows.set(this.size - 1, REQUESTED_TIME, time);
    this.rows.set(this.size - 1, REQUESTED_MEMORY, memory);
  }

  /** Puts jobs in order of arrival, ties as added. Time 0 of an SWF log is its first submission. */
  finish(): this {
    if (!this.inOrder) {
      this.order = Int32Array.from({ length: this.size }, (_, row) => row).sort(
        (a, b) => this.rows.get(a, ARRIVAL) - this.rows.get(b, ARRIVAL) || a - b,
      );
    }
    if (this.format === 'swf' && this.size > 0) this.origin = this.get(0, ARRIVAL);
    return this;
  }

  arrival(job: number): number {
    return this.get(job, ARRIVAL) - this.origin;
  }

  tasks(job: number): number {
    return this.get(job, TASKS) | 0;
  }

  runtime(job: number): number {
    return this.get(job, RUNTIME);
  }

  cores(job: number): number {
    return this.get(job, CORES);
  }

  memory(job: number): number {
    return this.get(job, MEMORY);
  }

  /** The time that the job's user asked for, or else its runtime. */
  estimate(job: number): number {
    return this.get(job, this.format === 'swf' ? REQUESTED_TIME : RUNTIME);
  }

  requestedMemory(job: number): number {
    return this.get(job, this.format === 'swf' ? REQUESTED_MEMORY : MEMORY);
  }

  private get(job: number, column: number): number {
    return this.rows.get(this.order === undefined ? job : this.order[job], column);
  }
}
