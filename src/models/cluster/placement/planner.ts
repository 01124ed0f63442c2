/** Asks the scenario's placement policy, of either kind, for a plan. It leaves the ledger as it was. */
import type { Capacity } from '../../../infra/capacity.ts';
import type { Ask, Host } from '../../../infra/host.ts';
import { MEMORYLESS, type Placement, placementSlot } from '../../../infra/placement.ts';
import type { World } from '../../../infra/world.ts';
import { NONE } from '../../../kernel/sim.ts';
import type { Execution } from '../execution.ts';
import type { Jobs } from '../jobs.ts';
import type { Job } from '../workload/workload.ts';
import { FitnessLog } from './fitness.ts';
import { type JobPlacement, type JobToPlace, oneByOne } from './job-placement.ts';
import { isWholeJob, type PlacementChoice } from './options.ts';
import { Plan } from './plan.ts';

export class Planner {
  /** The policy itself, when it takes one task at a time. */
  readonly placeTask: Placement | undefined = undefined;
  /** The policy takes any room that is the only room, and remembers nothing of it. */
  readonly isPredictable: boolean;
  readonly isFirstFit: boolean;
  readonly fitness: FitnessLog;

  private readonly placeJob: JobPlacement;
  /** By host: its place in the plan being made, plus one. */
  private readonly entries: Int32Array;
  // Kept from plan to plan, since a copy costs less than a list that grows.
  private readonly hosts: Host[] = [];
  private readonly counts: number[] = [];

  constructor(
    world: World,
    choice: PlacementChoice,
    private readonly jobs: Jobs,
    private readonly execution: Execution,
    hosts: number,
  ) {
    this.entries = new Int32Array(hosts);
    this.isPredictable = MEMORYLESS.some((policy) => policy === choice.source);
    this.isFirstFit = choice.source === placementSlot.builtIn['first-fit'];
    this.fitness = new FitnessLog(jobs.workload);
    if (isWholeJob(choice)) {
      this.placeJob = world.policy(choice);
    } else {
      const place = (this.placeTask = world.policy(choice));
      this.placeJob = ({ ask, tasks }, pool) => oneByOne(place, ask, tasks, pool);
    }
  }

  /** Hosts for as many as possible of `tasks` unplaced tasks. A gang gets all of them or none. */
  plan(job: Job, ledger: Capacity, tasks: number = this.jobs.unplaced(job)): Plan {
    const { execution, fitness, jobs } = this;
    const { workload } = jobs;
    const { name, kind } = workload.classOf(job);
    const ask = workload.ask(job);
    const isGang = workload.isGang(job);
    if (isGang && ledger.totalRoom(ask, tasks) < tasks) return new Plan();
    const sizes = execution.sizes.inUse ? execution.sizes.waiting(job) : [];
    const sizeOf = (task: number): number =>
      task < sizes.length ? sizes[sizes.length - 1 - task] : 1;
    const question: JobToPlace = {
      class: name,
      kind,
      ask,
      tasks,
      runtime: (task, host) => execution.timeOn(host, job, workload.runtime(job) * sizeOf(task)),
      noteFitness(epoch, value) {
        if (jobs.isMeasured(job)) fitness.add(job, epoch, value);
      },
    };
    const plan = this.gather(this.placeJob(question, ledger), sizes.length > 0 && sizeOf);
    return isGang && plan.tasks < tasks ? new Plan() : plan;
  }

  planPrefill(ask: Ask, tasks: number, ledger: Capacity): Plan {
    const question: JobToPlace = {
      class: 'prefill',
      kind: 'service',
      ask,
      tasks,
      runtime: () => Infinity,
      noteFitness: () => undefined,
    };
    return this.gather(tasks > 0 ? this.placeJob(question, ledger) : [], false);
  }

  private gather(chosen: readonly Host[], sizeOf: false | ((task: number) => number)): Plan {
    const { counts, entries, hosts } = this;
    const sizes: number[][] = [];
    let length = 0;
    let tasks = 0;
    for (let task = 0; task < chosen.length; task++) {
      const host = chosen[task];
      if (host === NONE) continue;
      // Without a branch, which would be a coin toss.
      const isNew = (entries[host] - 1) >>> 31;
      hosts[length] = host;
      counts[length] = 0;
      length += isNew;
      const entry = (entries[host] += isNew * length) - 1;
      counts[entry]++;
      tasks++;
      if (sizeOf) (sizes[entry] ??= []).push(sizeOf(task));
    }
    for (let i = 0; i < length; i++) entries[hosts[i]] = 0;
    const plan = new Plan(hosts.slice(0, length), counts.slice(0, length), tasks);
    if (sizeOf) plan.sizes = sizes;
    return plan;
  }
}
