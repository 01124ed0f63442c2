/** The life of each job, from arrival to a named end, and the metrics and records that follow. */
import type { Cell, Metrics, Readings } from '../../infra/outputs.ts';
import type { World } from '../../infra/world.ts';
import { Histogram, Tally } from '../../kernel/accumulators.ts';
import { sum } from '../../kernel/maths.ts';
import { JOULES_PER_KWH } from '../../schema/units.ts';
import type { Job, Workload } from './workload.ts';

export const JOB_METRICS = {
  'jobs.submitted': { unit: 'count', about: 'Jobs that arrived; the sum of the next four' },
  'jobs.completed': { unit: 'count', headline: true, about: 'Jobs whose every task ended' },
  'jobs.rejected': { unit: 'count', about: 'Jobs that the fleet could never hold' },
  'jobs.timedOut': { unit: 'count', about: 'Jobs that a scheduler gave up on' },
  'jobs.unfinished': { unit: 'count', about: 'Jobs still waiting or running at the end' },
  'jobs.dropped': {
    unit: 'count',
    about: 'Rows of a trace that lack a time or a size, and were not submitted',
  },
  'tasks.restarted': { unit: 'count', about: 'Tasks that started again because a host failed' },
  makespan: { unit: 's', headline: true, about: 'Time of the last completion' },
  'wait.mean': {
    unit: 's',
    headline: true,
    about: "Arrival to the first start of a job's first task",
  },
  'wait.p99': {
    unit: 's',
    headline: true,
    about: 'The wait that 99% of started jobs do not exceed',
  },
  'turnaround.mean': { unit: 's', about: "Arrival to the end of a completed job's last task" },
} as const satisfies Metrics;

export type Outcome = 'completed' | 'rejected' | 'timedOut' | 'unfinished';

const RECORD = [
  'job',
  'class',
  'state',
  'arrival',
  'tasks',
  'cores',
  'memory',
  'runtime',
  'start',
  'end',
  'wait',
  'restarts',
  'energy',
];

const UNPLACED = 0;
const UNFINISHED = 1;
const RESTARTS = 2;
const STAGE = 3;
const STRIDE = 4;

const WAITING = 0;
const STARTED = 1;
const ENDED = 2;

/** Jobs are rows, not objects: with a million of them, objects cost a third of the run in cache misses. */
export class Jobs {
  /** Jobs that have arrived, warm-up included. */
  arrived = 0;
  readonly keepsRecords: boolean;

  private readonly rows: Int32Array;
  private ended = 0;
  private submitted = 0;
  private readonly outcomes: Record<Outcome, number> = {
    completed: 0,
    rejected: 0,
    timedOut: 0,
    unfinished: 0,
  };
  private restarted = 0;
  private lastCompletion = NaN;
  private readonly waits = new Histogram();
  private readonly turnarounds = new Tally();
  // Empty unless records are kept.
  private readonly starts: Float64Array;
  private readonly joules: Float64Array;
  private readonly record: ((row: readonly Cell[]) => void) | undefined;

  constructor(
    private readonly world: World,
    readonly workload: Workload,
    private readonly isMetered: boolean,
  ) {
    this.rows = new Int32Array(workload.size * STRIDE);
    this.record = world.records('jobs', RECORD);
    this.keepsRecords = this.record !== undefined;
    this.starts = new Float64Array(this.keepsRecords ? workload.size : 0).fill(NaN);
    this.joules = new Float64Array(this.starts.length);
    world.onWarm(() => {
      this.restarted = 0;
    });
  }

  /** Counts the next job in. */
  arrive(): Job {
    const job = this.arrived++;
    if (this.world.sim.now >= this.world.warmup) this.submitted++;
    this.rows[job * STRIDE + UNPLACED] = this.rows[job * STRIDE + UNFINISHED] =
      this.workload.tasks(job);
    return job;
  }

  /** Tasks waiting for room. */
  unplaced(job: Job): number {
    return this.rows[job * STRIDE + UNPLACED];
  }

  /** Tasks that a failure has made start again. */
  restarts(job: Job): number {
    return this.rows[job * STRIDE + RESTARTS];
  }

  tasksStarted(job: Job, count: number): void {
    this.rows[job * STRIDE + UNPLACED] -= count;
    if (this.rows[job * STRIDE + STAGE] !== WAITING) return;
    this.rows[job * STRIDE + STAGE] = STARTED;
    const { sim, warmup } = this.world;
    const arrival = this.workload.arrival(job);
    if (arrival >= warmup) this.waits.add(sim.now - arrival);
    if (this.keepsRecords) this.starts[job] = sim.now;
  }

  tasksLost(job: Job, count: number): void {
    this.rows[job * STRIDE + UNPLACED] += count;
    this.rows[job * STRIDE + RESTARTS] += count;
    this.restarted += count;
  }

  tasksEnded(job: Job, count: number): void {
    if ((this.rows[job * STRIDE + UNFINISHED] -= count) === 0) this.close(job, 'completed');
  }

  /** Only for records. */
  charge(job: Job, joules: number): void {
    this.joules[job] += joules;
  }

  close(job: Job, outcome: Outcome): void {
    const { sim, warmup } = this.world;
    const arrival = this.workload.arrival(job);
    if (arrival >= warmup) {
      if (outcome === 'completed') {
        this.outcomes.completed++;
        this.lastCompletion = sim.now;
        this.turnarounds.add(sim.now - arrival);
      } else {
        this.outcomes[outcome]++;
      }
    }
    this.record?.(this.rowOf(job, outcome));
    this.rows[job * STRIDE + STAGE] = ENDED;
    if (++this.ended === this.workload.size) sim.stop();
  }

  /** Checks the jobs against what the scheduler and the hosts say that they hold. */
  finish(waitingJobs: number, runningTasks: number): Readings<typeof JOB_METRICS> {
    let waiting = 0;
    let running = 0;
    for (let job = 0; job < this.arrived; job++) {
      if (this.rows[job * STRIDE + STAGE] === ENDED) continue;
      if (this.unplaced(job) > 0) waiting++;
      running += this.rows[job * STRIDE + UNFINISHED] - this.unplaced(job);
      this.close(job, 'unfinished');
    }
    const outcomes = sum(Object.values(this.outcomes));
    if (waiting !== waitingJobs || running !== runningTasks || outcomes !== this.submitted) {
      throw new Error('jobs and tasks do not add up');
    }
    return {
      'jobs.submitted': this.submitted,
      'jobs.completed': this.outcomes.completed,
      'jobs.rejected': this.outcomes.rejected,
      'jobs.timedOut': this.outcomes.timedOut,
      'jobs.unfinished': this.outcomes.unfinished,
      'jobs.dropped': sum(this.workload.classes.map(({ log }) => log.dropped)),
      'tasks.restarted': this.restarted,
      makespan: this.lastCompletion,
      'wait.mean': this.waits.mean,
      'wait.p99': this.waits.quantile(0.99),
      'turnaround.mean': this.turnarounds.mean,
    };
  }

  private rowOf(job: Job, outcome: Outcome): Cell[] {
    const { workload } = this;
    const { cores, memory } = workload.ask(job);
    return [
      job,
      workload.classOf(job).name,
      outcome,
      workload.arrival(job),
      workload.tasks(job),
      cores,
      memory,
      workload.runtime(job),
      this.starts[job],
      outcome === 'completed' ? this.world.sim.now : null,
      this.starts[job] - workload.arrival(job),
      this.restarts(job),
      this.isMetered ? this.joules[job] / JOULES_PER_KWH : null,
    ];
  }
}
