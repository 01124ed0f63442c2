/** The sizes of waiting tasks, as factors on their job's runtime. Most jobs have none: all are 1. */
import type { World } from '../../../infra/world.ts';
import { grown } from '../../../kernel/arrays.ts';
import type { Job, Workload } from './workload.ts';

export class TaskSizes {
  /** False while every task so far has size 1. */
  inUse: boolean;

  private readonly byJob = new Map<Job, number[]>();
  /** By row: one more than the number of the job whose sizes it has. */
  private holders = new Int32Array(0);

  constructor(
    private readonly world: World,
    private readonly workload: Workload,
  ) {
    this.inUse = workload.classes.some(({ taskSize }) => taskSize);
  }

  /** The next task to start is last. Tasks beyond these have size 1. */
  waiting(job: Job): readonly number[] {
    return this.listOf(job) ?? [];
  }

  /** Removes the waiting task of a given size, or else the next one, and returns its size. */
  take(job: Job, size?: number): number {
    const sizes = this.listOf(job);
    if (!sizes) return 1;
    const [taken] = sizes.splice(size === undefined ? -1 : sizes.lastIndexOf(size), 1);
    if (sizes.length === 0) this.byJob.delete(job);
    return taken;
  }

  putBack(job: Job, size: number): void {
    this.inUse = true;
    const sizes = this.listOf(job);
    if (sizes) sizes.push(size);
    else this.byJob.set(job, [size]);
  }

  private listOf(job: Job): number[] | undefined {
    const { workload } = this;
    if (job >= this.holders.length) this.holders = grown(this.holders, workload.capacity);
    if (this.holders[job] !== workload.number(job) + 1) {
      this.holders[job] = workload.number(job) + 1;
      this.draw(job);
    }
    return this.byJob.get(job);
  }

  /** Each job has its own stream, so its tasks are the same whenever they are first looked at. */
  private draw(job: Job): void {
    const { workload } = this;
    const { name, taskSize } = workload.classOf(job);
    // A job that timed out may have left its sizes in this row.
    this.byJob.delete(job);
    if (!taskSize || workload.isGang(job)) return;
    const random = this.world.random(`jobs.${name}.taskSize`, workload.number(job));
    const sizes = Array.from({ length: workload.tasks(job) }, () => taskSize.sample(random));
    this.byJob.set(job, sizes);
  }
}
