/** The promise that EASY makes to the first waiting job: the earliest time at which it will fit. */
import { countWithin } from '../../../infra/capacity.ts';
import { DOWN, ON } from '../../../infra/host-state.ts';
import type { Ask, Host } from '../../../infra/host.ts';
import type { Lease } from '../../../infra/leases.ts';
import { NONE } from '../../../kernel/sim.ts';
import type { Plan } from '../placement/plan.ts';
import type { Job } from '../workload/workload.ts';
import type { Cluster } from '../cluster.ts';

export class Reservation {
  private readonly ask: Ask;
  /** The shadow time. It is worked out when first needed, since often no other job fits anyway. */
  private time = NaN;
  /** Room for the head's tasks at that time, beyond what it needs. */
  private spare = 0;
  // What will be free on each host at that time.
  private readonly millicores: number[] = [];
  private readonly memory: number[] = [];

  constructor(
    private readonly cluster: Cluster,
    private readonly head: Job,
  ) {
    this.ask = cluster.jobs.workload.ask(head);
  }

  /** Says whether these tasks may start now: they end in time, or take only room that is spare. */
  admit(job: Job, { hosts, counts }: Plan): boolean {
    if (Number.isNaN(this.time)) this.reserve();
    const { execution, jobs, world } = this.cluster;
    const end = world.sim.now + execution.timeOnAll(hosts, job, jobs.workload.estimate(job));
    if (end <= this.time) return true;
    const ask = jobs.workload.ask(job);
    const lost = hosts.reduce((total, host, i) => total - this.free(host, ask, -counts[i]), 0);
    if (lost <= this.spare) {
      this.spare -= lost;
      return true;
    }
    hosts.forEach((host, i) => this.free(host, ask, counts[i]));
    return false;
  }

  private reserve(): void {
    const { execution, fleet, jobs, world } = this.cluster;
    const { capacity, leases } = fleet;
    const endings: { time: number; host: Host; lease: Lease }[] = [];
    let room = 0;
    for (let host = 0; host < fleet.size; host++) {
      // A host that is not on has no room, until it has woken. Nobody knows when a repair will end.
      const isOn = fleet.state(host) === ON;
      this.millicores.push(isOn ? capacity.freeMillicores(host) : 0);
      this.memory.push(capacity.freeMemory(host));
      room += this.room(host);
      if (!isOn && fleet.state(host) < DOWN) {
        endings.push({ time: world.sim.now + (fleet.type(host).wakeTime ?? 0), host, lease: NONE });
      }
      for (let lease = leases.first(host); lease !== NONE; lease = leases.next(lease)) {
        if (leases.owner(lease) === NONE) continue;
        // A job that has overrun its request is expected to end at any moment.
        endings.push({ time: Math.max(world.sim.now, execution.expectedEnd(lease)), host, lease });
      }
    }
    const needed = jobs.workload.isGang(this.head) ? jobs.unplaced(this.head) : 1;
    this.time = world.sim.now;
    for (const { time, host, lease } of endings.sort((a, b) => a.time - b.time)) {
      if (room >= needed && time > this.time) break;
      this.time = time;
      if (lease === NONE) this.millicores[host] = capacity.freeMillicores(host);
      room +=
        lease === NONE ? this.room(host) : this.free(host, leases.ask(lease), leases.count(lease));
    }
    if (room < needed) this.time = Infinity;
    this.spare = Math.max(0, room - jobs.unplaced(this.head));
  }

  private room(host: Host): number {
    const { ask } = this;
    if (this.cluster.fleet.capacity.roomWhenEmpty(host, ask) === 0) return 0;
    return countWithin(ask, this.millicores[host], this.memory[host], Infinity);
  }

  /** Frees `count` asks on a host at the shadow time, and returns the room that the head gains. */
  private free(host: Host, ask: Ask, count: number): number {
    const before = this.room(host);
    this.millicores[host] += count * ask.millicores;
    this.memory[host] += count * ask.memory;
    return this.room(host) - before;
  }
}
