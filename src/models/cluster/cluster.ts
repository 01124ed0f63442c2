import type { Capacity } from '../../infra/capacity.ts';
import type { Fleet } from '../../infra/fleet.ts';
import type { Readings } from '../../infra/outputs.ts';
import type { PowerManager } from '../../infra/power-manager.ts';
import type { Series } from '../../infra/timeline.ts';
import type { World } from '../../infra/world.ts';
import type { Execution, ExecutionListener } from './execution.ts';
import type { Jobs } from './jobs.ts';
import type { Planner } from './placement/planner.ts';
import type { Job } from './workload/workload.ts';

/** What a scheduler works with. */
export interface Cluster {
  readonly world: World;
  readonly fleet: Fleet;
  readonly jobs: Jobs;
  readonly execution: Execution;
  readonly power: PowerManager;
  readonly planner: Planner;
  /** The fleet with every host on and nothing but the prefill taken: all that a job can hope for. */
  readonly atBest: Capacity;
}

/** Decides when each job gets room. */
export interface Scheduler extends ExecutionListener {
  /** Jobs with tasks that have no room yet. */
  readonly waiting: number;
  /** What it adds to the timeline. */
  series?(): Series[];
  /** A job has arrived that the fleet could hold. */
  submit(job: Job): void;
  /** Gives back any room that it holds, and returns its own metrics. */
  finish?(): Readings;
}
