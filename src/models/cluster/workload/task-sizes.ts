/** The sizes of waiting tasks, as factors on their job's runtime. Most jobs have none: all are 1. */
import type { World } from '../../../infra/world.ts';
import type { Job, Workload } from './workload.ts';

export class TaskSizes {
  /** False while every task so far has size 1. */
  inUse: boolean;

  private readonly byJob = new Map<Job, number[]>();
  private readonly isDrawn: Uint8Array;

  constructor(
    private readonly world: World,
    private readonly workload: Workload,
  ) {
    this.inUse = workload.classes.some(({ taskSize }) => taskSize);
    this.isDrawn = new Uint8Array(this.inUse ? workload.size : 0);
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
    const sizes = this.byJob.get(job);
    if (sizes) sizes.push(size);
    else this.byJob.set(job, [size]);
  }

  /** Each job has its own stream, so its tasks are the same whenever they are first looked at. */
  private listOf(job: Job): number[] | undefined {
    const { workload } = this;
    const { name, taskSize } = workload.classOf(job);
    if (taskSize && !this.isDrawn[job] && !workload.isGang(job)) {
      const random = this.world.random(`jobs.${name}.taskSize`, job);
      const sizes = Array.from({ length: workload.tasks(job) }, () => taskSize.sample(random));
      this.byJob.set(job, sizes);
      this.isDrawn[job] = 1;
    }
    return this.byJob.get(job);
  }
}
