/**
 * Hybrid scheduling (Karanasos et al., "Mercury", with the defaults of Hadoop YARN's opportunistic
 * containers). Guaranteed tasks are placed centrally as if queueable ones were not there, and kill
 * them for their room. Queueable tasks are dealt to the least loaded workers and wait there.
 */
import { Capacity } from '../../../infra/capacity.ts';
import { ON } from '../../../infra/host-state.ts';
import type { Ask, Host } from '../../../infra/host.ts';
import type { Metrics, Readings } from '../../../infra/outputs.ts';
import { NONE } from '../../../kernel/sim.ts';
import type { Cluster, Scheduler } from '../cluster.ts';
import type { Plan } from '../placement/plan.ts';
import type { Job } from '../workload/workload.ts';
import { Fcfs } from './fcfs.ts';
import type { MercurySettings } from './options.ts';
import { Queueable } from './queueable.ts';

export const MERCURY_METRICS: Metrics = {
  'tasks.killed': { unit: 'count', about: 'Queueable tasks killed for a guaranteed one (mercury)' },
  'tasks.workLost': { unit: 's', about: 'Running time that those tasks lost (mercury)' },
};

/** A ledger in which only the prefill and guaranteed tasks take room. */
function guaranteedLedger({ fleet }: Cluster): Capacity {
  const { capacity, leases } = fleet;
  const ledger = new Capacity([], capacity.overcommit);
  for (let host = 0; host < fleet.size; host++) {
    ledger.add(fleet.type(host));
    const prefill = leases.first(host);
    if (prefill !== NONE) ledger.take(host, leases.ask(prefill), leases.count(prefill));
  }
  fleet.onStateChange((host, _from, to) => {
    ledger.setOpen(host, to === ON);
  });
  return ledger;
}

class Guaranteed extends Fcfs {
  constructor(
    cluster: Cluster,
    private readonly launch: (job: Job, plan: Plan) => void,
  ) {
    super(cluster, guaranteedLedger(cluster));
    this.placeTask = undefined;
  }

  give(host: Host, ask: Ask, count: number): void {
    this.ledger.give(host, ask, count);
    this.roomAppeared();
  }

  protected override start(job: Job, plan: Plan): void {
    plan.take(this.ledger, this.cluster.jobs.workload.ask(job));
    this.launch(job, plan);
  }
}

export class Mercury implements Scheduler {
  private readonly guaranteed: Guaranteed;
  private readonly queueable: Queueable;
  /** Jobs that the central scheduler has yet to think about, and when it will be through them. */
  private thinking = 0;
  private busyUntil = 0;
  private readonly thoughtEnds: number;
  private killed = 0;
  private workLost = 0;

  constructor(
    private readonly cluster: Cluster,
    private readonly settings: MercurySettings,
  ) {
    this.guaranteed = new Guaranteed(cluster, (job, plan) => {
      this.launch(job, plan);
    });
    this.queueable = new Queueable(cluster, settings);
    this.thoughtEnds = cluster.world.sim.on((job) => {
      this.thinking--;
      this.guaranteed.submit(job);
    });
    cluster.world.onWarm(() => {
      this.killed = this.workLost = 0;
    });
  }

  get waiting(): number {
    return this.thinking + this.guaranteed.waiting + this.queueable.waiting;
  }

  submit(job: Job): void {
    const { jobs, world } = this.cluster;
    if (this.isQueueable(job)) {
      this.queueable.submit(job);
      return;
    }
    const seconds = this.settings.perJob + this.settings.perTask * jobs.unplaced(job);
    this.busyUntil = Math.max(this.busyUntil, world.sim.now) + seconds;
    this.thinking++;
    world.sim.at(this.busyUntil, this.thoughtEnds, job);
  }

  roomAppeared(host: Host, job: Job, count: number): void {
    if (!this.isQueueable(job)) {
      this.guaranteed.give(host, this.cluster.jobs.workload.ask(job), count);
    }
    this.queueable.roomAppeared(host);
  }

  tasksLost(job: Job, count: number): void {
    (this.isQueueable(job) ? this.queueable : this.guaranteed).tasksLost(job, count);
  }

  finish(): Readings {
    return { 'tasks.killed': this.killed, 'tasks.workLost': this.workLost };
  }

  /** A gang is always guaranteed, since its tasks cannot wait in separate queues. */
  private isQueueable(job: Job): boolean {
    const { workload } = this.cluster.jobs;
    const { queueableBelow } = this.settings;
    if (workload.isGang(job)) return false;
    if (queueableBelow === undefined) return workload.classOf(job).kind === 'batch';
    return workload.runtime(job) < queueableBelow;
  }

  /** Starts guaranteed tasks, killing the youngest queueable ones that are in their way. */
  private launch(job: Job, plan: Plan): void {
    const { execution, fleet, jobs } = this.cluster;
    const { capacity, leases } = fleet;
    const ask = jobs.workload.ask(job);
    const resumes = this.settings.killed === 'resume';
    const victims = new Map<Job, number>();
    plan.hosts.forEach((host, i) => {
      for (let lease = leases.first(host); capacity.room(host, ask) < plan.counts[i];) {
        const owner = leases.owner(lease);
        const older = leases.next(lease);
        if (owner !== NONE && this.isQueueable(owner)) {
          const seconds = execution.preempt(lease, resumes);
          this.killed++;
          if (!resumes) this.workLost += seconds;
          victims.set(owner, (victims.get(owner) ?? 0) + 1);
          this.queueable.roomAppeared(host);
        }
        lease = older;
      }
    });
    execution.startPlan(job, plan);
    for (const [victim, count] of victims) this.queueable.tasksLost(victim, count);
  }
}
