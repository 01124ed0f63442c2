/**
 * Exact processor sharing, for hosts that may be promised more cores than they have. Each host has a
 * virtual clock that slows in proportion when it is over-full. A lease ends at a fixed virtual time,
 * so a change of load moves one event, however many tasks share the host. Where speeds vary, the
 * virtual clock follows the host's pace too.
 */
import type { Fleet } from '../../infra/fleet.ts';
import { type Host, toMillicores } from '../../infra/host.ts';
import type { Lease } from '../../infra/leases.ts';
import type { Pace } from '../../infra/variability.ts';
import { NONE, type Sim } from '../../kernel/sim.ts';

class SharedHost {
  clock = 0;
  since = 0;
  /** Real seconds to one virtual second. */
  stretch = 1;
  event = NONE;
  /** The first to end is last. */
  readonly leases: Lease[] = [];
}

export class Sharing {
  private readonly hosts: SharedHost[];
  /** By lease, in its host's virtual time. */
  private readonly ends: number[] = [];
  private readonly leaseEnds: number;

  constructor(
    private readonly sim: Sim,
    private readonly fleet: Fleet,
    ended: (lease: Lease, owner: number) => void,
    private readonly paces?: readonly Pace[],
  ) {
    this.hosts = Array.from({ length: fleet.size }, () => new SharedHost());
    this.leaseEnds = sim.on((host) => {
      const shared = this.hosts[host];
      const lease = shared.leases.pop() ?? NONE;
      shared.event = NONE;
      shared.clock = this.ends[lease];
      shared.since = sim.now;
      this.retime(host);
      ended(lease, fleet.leases.owner(lease));
    });
  }

  /** Times a new lease, which would take `seconds` on a host that was not over-full. */
  add(lease: Lease, seconds: number): void {
    const host = this.fleet.leases.host(lease);
    const { leases, clock } = this.advance(host);
    const end = (this.ends[lease] = clock + seconds);
    let low = 0;
    for (let high = leases.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.ends[leases[middle]] > end) low = middle + 1;
      else high = middle;
    }
    leases.splice(low, 0, lease);
    this.retime(host);
  }

  /** Stops timing a lease, and returns the seconds of work that it had left, if it was timed here. */
  remove(lease: Lease): number | undefined {
    const { leases, clock } = this.advance(this.fleet.leases.host(lease));
    if (!leases.includes(lease)) return undefined;
    leases.splice(leases.indexOf(lease), 1);
    return Math.max(0, this.ends[lease] - clock);
  }

  /** Call it when a host's load has changed. */
  retime(host: Host): void {
    const { fleet, sim } = this;
    const shared = this.advance(host);
    shared.stretch = Math.max(1, fleet.meter.load(host) / toMillicores(fleet.type(host).cores));
    sim.cancel(shared.event);
    const first = shared.leases.at(-1);
    const left = first === undefined ? Infinity : Math.max(0, this.ends[first] - shared.clock);
    const work = left * shared.stretch;
    const end =
      this.paces && work < Infinity ? this.paces[host].finishTime(sim.now, work) : sim.now + work;
    shared.event = sim.at(end, this.leaseEnds, host);
  }

  private advance(host: Host): SharedHost {
    const shared = this.hosts[host];
    const { now } = this.sim;
    if (shared.leases.length === 0) {
      shared.clock = 0;
    } else {
      const passed = this.paces?.[host].workBetween(shared.since, now) ?? now - shared.since;
      shared.clock += passed / shared.stretch;
    }
    shared.since = now;
    return shared;
  }
}
