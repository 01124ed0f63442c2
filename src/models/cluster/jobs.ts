/** The life of each job, from arrival to a named end, and the metrics and records that follow. */
import type { Ask } from '../../infra/host.ts';
import type { Lease } from '../../infra/leases.ts';
import type { Cell, Metrics, Readings } from '../../infra/outputs.ts';
import type { World } from '../../infra/world.ts';
import { Histogram, Tally } from '../../kernel/accumulators.ts';
import { sum } from '../../kernel/maths.ts';
import { JOULES_PER_KWH } from '../../schema/units.ts';
import type { Workload } from './workload.ts';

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

/**
 * A job that a scheduler has taken up. Until then it is only a number in the workload, and once it
 * ends this object serves another job; so a million waiting jobs cost no objects and no garbage.
 */
export class Job {
  /** Its number in the workload, or -1 while this object is spare. */
  number = -1;
  arrival = NaN;
  runtime = NaN;
  isGang = false;
  /** Tasks waiting for room. */
  unplaced = 0;
  /** Tasks waiting or running. */
  unfinished = 0;
  /** Of its first task; NaN until then. */
  start = NaN;
  restarts = 0;
  joules = NaN;
  /** Kept only for a gang, whose tasks end or fail as one. */
  leases: Lease[] | undefined = undefined;

  /** `slot` is the owner of its leases. */
  constructor(
    readonly slot: number,
    public ask: Ask,
  ) {}
}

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

export class Jobs {
  /** Jobs that have arrived, warm-up included. */
  arrived = 0;
  readonly keepsRecords: boolean;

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
  private readonly slots: Job[] = [];
  private readonly spare: Job[] = [];
  private readonly record: ((row: readonly Cell[]) => void) | undefined;

  constructor(
    private readonly world: World,
    readonly workload: Workload,
    private readonly isMetered: boolean,
  ) {
    this.record = world.records('jobs', RECORD);
    this.keepsRecords = this.record !== undefined;
    world.onWarm(() => {
      this.restarted = 0;
    });
  }

  /** Counts the next job in, and returns its number. */
  arrive(): number {
    if (this.world.sim.now >= this.world.warmup) this.submitted++;
    return this.arrived++;
  }

  open(number: number): Job {
    const { workload } = this;
    const ask = workload.ask(number);
    let job = this.spare.pop();
    if (!job) this.slots.push((job = new Job(this.slots.length, ask)));
    job.number = number;
    job.ask = ask;
    job.arrival = workload.arrival(number);
    job.runtime = workload.runtime(number);
    job.isGang = workload.isGang(number);
    job.unplaced = job.unfinished = workload.tasks(number);
    job.start = NaN;
    job.restarts = job.joules = 0;
    return job;
  }

  inSlot(slot: number): Job {
    return this.slots[slot];
  }

  tasksStarted(job: Job, count: number): void {
    job.unplaced -= count;
    if (!Number.isNaN(job.start)) return;
    job.start = this.world.sim.now;
    if (job.arrival >= this.world.warmup) this.waits.add(job.start - job.arrival);
  }

  tasksLost(job: Job, count: number): void {
    job.unplaced += count;
    job.restarts += count;
    this.restarted += count;
  }

  tasksEnded(job: Job, count: number): void {
    job.unfinished -= count;
    if (job.unfinished === 0) this.close(job, 'completed');
  }

  close(job: Job, outcome: Outcome): void {
    const { sim, warmup } = this.world;
    if (job.arrival >= warmup) {
      if (outcome === 'completed') {
        this.outcomes.completed++;
        this.lastCompletion = sim.now;
        this.turnarounds.add(sim.now - job.arrival);
      } else {
        this.outcomes[outcome]++;
      }
    }
    this.record?.(this.rowOf(job, outcome));
    job.number = -1;
    this.spare.push(job);
    if (++this.ended === this.workload.size) sim.stop();
  }

  /** `unopened` are the jobs that a scheduler holds only as numbers. */
  finish(unopened: Iterable<number>): Readings<typeof JOB_METRICS> {
    for (const job of this.slots) if (job.number >= 0) this.close(job, 'unfinished');
    for (const number of unopened) this.close(this.open(number), 'unfinished');
    if (this.ended !== this.arrived || this.submitted !== sum(Object.values(this.outcomes))) {
      throw new Error(`jobs do not add up: ${this.arrived} arrived and ${this.ended} ended`);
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
    const { number, arrival, ask, start } = job;
    return [
      number,
      this.workload.classOf(number).name,
      outcome,
      arrival,
      this.workload.tasks(number),
      ask.cores,
      ask.memory,
      job.runtime,
      start,
      outcome === 'completed' ? this.world.sim.now : null,
      start - arrival,
      job.restarts,
      this.isMetered ? job.joules / JOULES_PER_KWH : null,
    ];
  }
}
