/** Runs tasks on the hosts that a scheduler chose, and tells it when they end or are lost. */
import type { Fleet } from '../../infra/fleet.ts';
import type { Host } from '../../infra/host.ts';
import type { Lease } from '../../infra/leases.ts';
import { NONE, type Sim } from '../../kernel/sim.ts';
import type { Jobs } from './jobs.ts';
import type { Job } from './workload.ts';

export interface ExecutionListener {
  /** Tasks on this host ended. */
  roomAppeared(host: Host): void;
  /** A host failed, and `count` of the job's tasks are unplaced again. */
  tasksLost(job: Job, count: number): void;
}

/** Tasks that end or fail as one, at the pace of their slowest host. */
interface Gang {
  readonly leases: readonly Lease[];
  readonly speed: number;
  readonly endEvent: number;
}

export class Execution {
  // By lease.
  private readonly endEvents: number[] = [];
  private readonly startTimes: number[] = [];
  private readonly meterReadings: number[] = [];
  private readonly gangs = new Map<Job, Gang>();
  private readonly tasksEnd: number;
  private readonly gangEnds: number;

  constructor(
    private readonly sim: Sim,
    private readonly fleet: Fleet,
    private readonly jobs: Jobs,
    private readonly listener: ExecutionListener,
  ) {
    const end = (lease: Lease, job: Job): void => {
      listener.roomAppeared(fleet.leases.host(lease));
      jobs.tasksEnded(job, this.release(job, lease));
    };
    this.tasksEnd = sim.on(end);
    this.gangEnds = sim.on((job) => {
      for (const lease of this.gangs.get(job)?.leases ?? []) end(lease, job);
      this.gangs.delete(job);
    });
  }

  /** Starts independent tasks on a host where they fit. */
  start(job: Job, host: Host, count: number): void {
    const lease = this.claim(job, host, count);
    const runtime = this.jobs.workload.runtime(job) / this.fleet.type(host).speed;
    this.endEvents[lease] = this.sim.after(runtime, this.tasksEnd, lease, job);
  }

  /** Starts a whole gang, given its tasks on each host. */
  startGang(job: Job, plan: ReadonlyMap<Host, number>): void {
    const leases = Array.from(plan, ([host, count]) => this.claim(job, host, count));
    const speed = this.slowest(plan.keys());
    const endEvent = this.sim.after(this.jobs.workload.runtime(job) / speed, this.gangEnds, job);
    this.gangs.set(job, { leases, speed, endEvent });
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

  speed(lease: Lease): number {
    const { leases } = this.fleet;
    return (this.gangs.get(leases.owner(lease)) ?? this.fleet.type(leases.host(lease))).speed;
  }

  evict(lease: Lease, job: Job): void {
    const gang = this.gangs.get(job);
    this.gangs.delete(job);
    this.sim.cancel(gang ? gang.endEvent : this.endEvents[lease]);
    const count = (gang?.leases ?? [lease]).reduce(
      (total, each) => total + this.release(job, each),
      0,
    );
    this.jobs.tasksLost(job, count);
    this.listener.tasksLost(job, count);
  }

  /** Charges the tasks still running for their energy so far, and returns how many they are. */
  finish(): number {
    const { capacity, leases } = this.fleet;
    let tasks = 0;
    let millicores = 0;
    for (let host = 0; host < capacity.size; host++) {
      for (let lease = leases.first(host); lease !== NONE; lease = leases.next(lease)) {
        if (this.jobs.keepsRecords) this.charge(leases.owner(lease), lease);
        tasks += leases.count(lease);
        millicores += leases.count(lease) * leases.ask(lease).millicores;
      }
    }
    if (millicores !== capacity.usedMillicores)
      throw new Error('running tasks do not add up to the cores in use');
    return tasks;
  }

  private claim(job: Job, host: Host, count: number): Lease {
    const lease = this.fleet.claim(host, this.jobs.workload.ask(job), count, job);
    if (lease === NONE) throw new Error(`a scheduler chose host ${host}, which has no room`);
    this.endEvents[lease] = NONE;
    this.startTimes[lease] = this.sim.now;
    if (this.jobs.keepsRecords)
      this.meterReadings[lease] = this.fleet.meter.joulesPerMillicore(host);
    this.jobs.tasksStarted(job, count);
    return lease;
  }

  /** Returns how many tasks the lease held. */
  private release(job: Job, lease: Lease): number {
    const count = this.fleet.leases.count(lease);
    if (this.jobs.keepsRecords) this.charge(job, lease);
    this.fleet.release(lease, count);
    return count;
  }

  private charge(job: Job, lease: Lease): void {
    const { leases, meter } = this.fleet;
    const perMillicore = meter.joulesPerMillicore(leases.host(lease)) - this.meterReadings[lease];
    this.jobs.charge(job, perMillicore * leases.count(lease) * leases.ask(lease).millicores);
  }
}
