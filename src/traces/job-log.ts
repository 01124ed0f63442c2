/** Jobs as columns, in order of arrival: read from a trace, or generated. */
import { grown } from '../kernel/arrays.ts';

export const MAX_TASKS = 1e9;

type Column = Float64Array;

/** Times are in seconds; cores and bytes are per task. */
export interface JobLog {
  /** An SWF log's jobs are gangs, and carry what their users requested. */
  readonly format: 'tasks' | 'swf';
  readonly size: number;
  /** Rows of the file that could not be used. */
  readonly dropped: number;
  readonly arrival: Column;
  readonly tasks: Column;
  readonly runtime: Column;
  readonly cores: Column;
  readonly memory: Column;
  /** The time that the job's user asked for, or else its runtime. */
  readonly estimate: Column;
  readonly requestedMemory: Column;
}

export class JobLogBuilder {
  size = 0;
  dropped = 0;

  private arrival: Column = new Float64Array(0);
  private tasks = this.arrival;
  private runtime = this.arrival;
  private cores = this.arrival;
  private memory = this.arrival;
  private estimate = this.arrival;
  private requestedMemory = this.arrival;

  constructor(private readonly format: JobLog['format']) {
    this.change((column) => grown(column, 1024));
  }

  add(arrival: number, tasks: number, runtime: number, cores: number, memory: number): void {
    const row = this.size++;
    // Pages that are never written cost no memory, so growing in large steps only saves copying.
    if (row === this.arrival.length) {
      this.change((column) => grown(column, Math.min(32 * row, row + 1e7)));
    }
    this.arrival[row] = arrival;
    this.tasks[row] = tasks;
    this.runtime[row] = runtime;
    this.cores[row] = cores;
    this.memory[row] = memory;
  }

  /** For the SWF job just added. */
  addRequest(time: number, memory: number): void {
    this.estimate[this.size - 1] = time;
    this.requestedMemory[this.size - 1] = memory;
  }

  /** Puts jobs in order of arrival, ties as added. Time 0 of an SWF log is its first submission. */
  finish(): JobLog {
    const { format, size, dropped } = this;
    this.change((column) => column.subarray(0, size));
    const times = this.arrival;
    let row = 1;
    while (row < size && times[row - 1] <= times[row]) row++;
    if (row < size) {
      const order = times.map((_, each) => each).sort((a, b) => times[a] - times[b] || a - b);
      this.change((column) => order.map((each) => column[each]));
    }
    const { arrival, tasks, runtime, cores, memory, estimate, requestedMemory } = this;
    const log = { format, size, dropped, arrival, tasks, runtime, cores, memory };
    if (format === 'tasks') return { ...log, estimate: runtime, requestedMemory: memory };
    return { ...log, arrival: arrival.map((time) => time - arrival[0]), estimate, requestedMemory };
  }

  private change(changed: (column: Column) => Column): void {
    this.arrival = changed(this.arrival);
    this.tasks = changed(this.tasks);
    this.runtime = changed(this.runtime);
    this.cores = changed(this.cores);
    this.memory = changed(this.memory);
    if (this.format !== 'swf') return;
    this.estimate = changed(this.estimate);
    this.requestedMemory = changed(this.requestedMemory);
  }
}
