/** The fleet as sleep and wake policies see it. */
import { DOUBLE_ZERO } from '../kernel/double-zero.ts';
import type { Fleet } from './fleet.ts';
import { ASLEEP, BOOTING, type HostState, ON, RETIRED } from './host-state.ts';
import { type Host, type HostType, isBlacklisted, type Pool, toMillicores } from './host.ts';

export interface Resources {
  readonly cores: number;
  /** Bytes; Infinity when memory is not counted. */
  readonly memory: number;
}

/** When a job came, and what its tasks need together. */
export interface Arrival extends Resources {
  readonly time: number;
}

/** The most arrivals that a policy can count on seeing. */
export const LONGEST_WINDOW = 1000;

export interface FleetView {
  /** Seconds since the start of the run. */
  readonly now: number;
  readonly pool: Pool;
  readonly hostsOn: number;
  readonly hostsBooting: number;
  readonly hostsAsleep: number;
  /** What all hosts have, whatever their state. */
  readonly total: Resources;
  /** What the hosts that are on have. */
  readonly on: Resources;
  readonly used: Resources;
  /** The longest that any host takes to wake, in seconds. */
  readonly wakeTime: number;
  /** Oldest first. It reaches back at least 1,000 arrivals, or to the start. */
  readonly arrivals: readonly Arrival[];
}

/** A sum of hosts' resources, from which a host with unlimited memory can be taken out again. */
export class HostSum implements Resources {
  private millicores = DOUBLE_ZERO;
  private bytes = DOUBLE_ZERO;
  private unlimited = 0;

  constructor(private readonly overcommit: number) {}

  get cores(): number {
    return this.millicores / 1000;
  }

  get memory(): number {
    return this.unlimited > 0 ? Infinity : this.bytes;
  }

  add({ cores, memory }: HostType, sign: 1 | -1): void {
    this.millicores += sign * toMillicores(cores * this.overcommit);
    if (memory === Infinity) this.unlimited += sign;
    else this.bytes += sign * Math.round(memory);
  }
}

export class LiveFleetView implements FleetView {
  readonly total: HostSum;
  readonly on: HostSum;
  wakeTime = 0;
  readonly arrivals: Arrival[] = [];

  /** The type with which each host joined the sums. */
  private readonly types: HostType[] = [];

  constructor(
    private readonly clock: { readonly now: number },
    protected readonly fleet: Fleet,
  ) {
    this.total = new HostSum(fleet.capacity.overcommit);
    this.on = new HostSum(fleet.capacity.overcommit);
    for (let host = 0; host < fleet.size; host++) this.recount(host, RETIRED, fleet.state(host));
    fleet.onStateChange((host, from, to) => {
      this.recount(host, from, to);
    });
  }

  get now(): number {
    return this.clock.now;
  }

  get pool(): Pool {
    return this.fleet.capacity;
  }

  get hostsOn(): number {
    return this.fleet.count(ON);
  }

  get hostsBooting(): number {
    return this.fleet.count(BOOTING);
  }

  get hostsAsleep(): number {
    return this.fleet.count(ASLEEP);
  }

  get used(): Resources {
    const { usedMillicores, usedMemory } = this.fleet.capacity;
    return { cores: usedMillicores / 1000, memory: usedMemory };
  }

  protected remember(cores: number, memory: number): void {
    const { arrivals } = this;
    if (arrivals.length === 2 * LONGEST_WINDOW) arrivals.splice(0, LONGEST_WINDOW);
    arrivals.push({ time: this.now, cores, memory });
  }

  private recount(host: Host, from: HostState, to: HostState): void {
    const type = (this.types[host] ??= this.fleet.type(host));
    if (isBlacklisted(type)) return;
    if (from === RETIRED) {
      this.total.add(type, 1);
      this.wakeTime = Math.max(this.wakeTime, type.wakeTime ?? 0);
    }
    if (to === RETIRED) this.total.add(type, -1);
    if (from === ON) this.on.add(type, -1);
    if (to === ON) this.on.add(type, 1);
  }
}

/** The larger of the shares of cores and of memory that `part` is of `whole`. */
export function dominantShare(part: Resources, whole: Resources): number {
  return Math.max(part.cores / whole.cores, part.memory / whole.memory);
}
