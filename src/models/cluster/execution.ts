/** Runs tasks on the hosts that a scheduler chose, and tells it when they end or are lost. */
import type { Fleet } from '../../infra/fleet.ts';
import type { Host } from '../../infra/host.ts';
import type { Lease } from '../../infra/leases.ts';
import { NONE, type Sim } from '../../kernel/sim.ts';
import type { Job, Jobs } from './jobs.ts';

export interface ExecutionListener {
  /** Tasks on this host ended. */
  roomAppeared(host: Host): void;
  /** A host failed, and `count` of the job's tasks are unplaced again. */
  tasksLost(job: Job, count: number): void;
}

export class Execution {
  // By lease.
  private readonly endEvents: number[] = [];
  private readonly startTimes: number[] = [];
  private readonly meterReadings: number[] = [];
  private readonly tasksEnd: number;

  constructor(
    private readonly sim: Sim,
    private readonly fleet: Fleet,
    private readonly jobs: Jobs,
    private readonly listener: ExecutionListener,
  ) {
    this.tasksEnd = sim.on((lease, slot) => {
      const job = jobs.inSlot(slot);
      listener.roomAppeared(fleet.leases.host(lease));
      jobs.tasksEnded(job, this.stop(job, lease));
    });
  }

  /** Starts independent tasks on a host where they fit. */
  start(job: Job, host: Host, count: number): void {
    const lease = this.claim(job, host, count);
    const runtime = job.runtime / this.fleet.type(host).speed;
    this.endEvents[lease] = this.sim.after(runtime, this.tasksEnd, lease, job.slot);
  }

  /** Starts a whole gang, given its tasks on each host. It runs at the pace of its slowest host. */
  startGang(job: Job, plan: ReadonlyMap<Host, number>): void {
    job.leases = Array.from(plan, ([host, count]) => this.claim(job, host, count));
    const runtime = job.runtime / this.slowest(plan.keys());
    this.endEvents[job.leases[0]] = this.sim.after(runtime, this.tasksEnd, job.leases[0], job.slot);
  }

  /** The speed of the slowest of these hosts. */
  slowest(hosts: Iterable<Host>): number {
    let speed = Infinity;
    for (const host of hosts) speed = Math.min(speed, this.fleet.type(host).speed);
    return speed;
  }

  startTime(lease: Lease): number {
    return this.startTimes[lease];
  }

  evict(lease: Lease, slot: number): void {
    const job = this.jobs.inSlot(slot);
    this.sim.cancel(this.endEvents[job.leases?.[0] ?? lease]);
    const count = this.stop(job, lease);
    this.jobs.tasksLost(job, count);
    this.listener.tasksLost(job, count);
  }

  /** Charges running tasks for their energy so far, and checks that they hold all that is taken. */
  finish(): void {
    const { capacity, leases } = this.fleet;
    let millicores = 0;
    for (let host = 0; host < capacity.size; host++) {
      for (let lease = leases.first(host); lease !== NONE; lease = leases.next(lease)) {
        const job = this.jobs.inSlot(leases.owner(lease));
        if (job.number < 0) throw new Error('a task outlived its job');
        this.charge(job, lease);
        millicores += leases.count(lease) * job.ask.millicores;
      }
    }
    if (millicores !== capacity.usedMillicores)
      throw new Error('running tasks do not add up to the cores in use');
  }

  private claim(job: Job, host: Host, count: number): Lease {
    const lease = this.fleet.claim(host, job.ask, count, job.slot);
    if (lease === NONE) throw new Error(`a scheduler chose host ${host}, which has no room`);
    this.endEvents[lease] = NONE;
    this.startTimes[lease] = this.sim.now;
    if (this.jobs.keepsRecords)
      this.meterReadings[lease] = this.fleet.meter.joulesPerMillicore(host);
    this.jobs.tasksStarted(job, count);
    return lease;
  }

  /** Releases the lease, or all of a gang's, and returns how many tasks that was. */
  private stop(job: Job, lease: Lease): number {
    const gang = job.leases;
    if (gang === undefined) return this.release(job, lease);
    job.leases = undefined;
    return gang.reduce((count, each) => count + this.release(job, each), 0);
  }

  private release(job: Job, lease: Lease): number {
    const count = this.fleet.leases.count(lease);
    this.charge(job, lease);
    this.fleet.release(lease);
    return count;
  }

  private charge(job: Job, lease: Lease): void {
    if (!this.jobs.keepsRecords) return;
    const { leases, meter } = this.fleet;
    const perMillicore = meter.joulesPerMillicore(leases.host(lease)) - this.meterReadings[lease];
    job.joules += perMillicore * leases.count(lease) * job.ask.millicores;
  }
}
