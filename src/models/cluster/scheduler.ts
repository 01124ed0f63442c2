import type { Fleet } from '../../infra/fleet.ts';
import type { Placement } from '../../infra/placement.ts';
import type { PowerManager } from '../../infra/power-manager.ts';
import type { World } from '../../infra/world.ts';
import type { Execution, ExecutionListener } from './execution.ts';
import type { Jobs } from './jobs.ts';
import type { Job } from './workload.ts';

/** What a scheduler works with. */
export interface Cluster {
  readonly world: World;
  readonly fleet: Fleet;
  readonly jobs: Jobs;
  readonly execution: Execution;
  readonly power: PowerManager;
  readonly place: Placement;
}

/** Decides when each job gets room. */
export interface Scheduler extends ExecutionListener {
  /** Jobs with tasks that have no room yet. */
  readonly waiting: number;
  /** A job has arrived that the fleet could hold. */
  submit(job: Job): void;
}
