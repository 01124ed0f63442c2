/** Who holds what: each lease is a count of identical asks on one host, listed by host. */
import { grown } from '../kernel/arrays.ts';
import { NONE } from '../kernel/sim.ts';
import type { Ask, Host } from './host.ts';

/** A small integer, reused once released. -1 means none. */
export type Lease = number;

// A lease is 32 bytes, seen both as eight integers and as four doubles.
const HOST = 0;
const COUNT = 1;
const OWNER = 2;
const NEXT = 3;
const PREVIOUS = 4;
const TIMER = 5;
const STRIDE = 8;
const SINCE = 3;

export class Leases {
  /** Leases now held. */
  size = 0;

  private rows = new Int32Array(64 * STRIDE);
  private doubles = new Float64Array(this.rows.buffer);
  private readonly asks: Ask[] = [];
  /** Each host's newest lease, plus one so that a new array means none. */
  private newest = new Int32Array(16);
  private free = NONE;

  host(lease: Lease): Host {
    return this.rows[lease * STRIDE + HOST];
  }

  ask(lease: Lease): Ask {
    return this.asks[lease];
  }

  count(lease: Lease): number {
    return this.rows[lease * STRIDE + COUNT];
  }

  owner(lease: Lease): number {
    return this.rows[lease * STRIDE + OWNER];
  }

  setOwner(lease: Lease, owner: number): void {
    this.rows[lease * STRIDE + OWNER] = owner;
  }

  /** When the owner began its work. This and the timer are the owner's to set. */
  since(lease: Lease): number {
    return this.doubles[lease * (STRIDE / 2) + SINCE];
  }

  setSince(lease: Lease, time: number): void {
    this.doubles[lease * (STRIDE / 2) + SINCE] = time;
  }

  /** The event that ends that work, or NONE. */
  timer(lease: Lease): number {
    return this.rows[lease * STRIDE + TIMER];
  }

  setTimer(lease: Lease, event: number): void {
    this.rows[lease * STRIDE + TIMER] = event;
  }

  /** Reads all of a lease, for `Sim.prefetch`. */
  touch(lease: Lease): number {
    return this.host(lease) | this.timer(lease) | this.asks[lease].security;
  }

  /** The host's newest lease, or NONE. `next` leads on to the older ones. */
  first(host: Host): Lease {
    return host < this.newest.length ? this.newest[host] - 1 : NONE;
  }

  next(lease: Lease): Lease {
    return this.rows[lease * STRIDE + NEXT];
  }

  open(host: Host, ask: Ask, count: number, owner: number): Lease {
    const lease = this.free === NONE ? this.asks.length : this.free;
    if (lease === this.free) this.free = this.next(lease);
    else if ((lease + 1) * STRIDE > this.rows.length) this.grow();
    if (host >= this.newest.length) this.newest = grown(this.newest, host + 1);
    const { rows } = this;
    const older = this.first(host);
    this.asks[lease] = ask;
    rows[lease * STRIDE + HOST] = host;
    rows[lease * STRIDE + COUNT] = count;
    rows[lease * STRIDE + OWNER] = owner;
    rows[lease * STRIDE + NEXT] = older;
    rows[lease * STRIDE + PREVIOUS] = NONE;
    if (older !== NONE) rows[older * STRIDE + PREVIOUS] = lease;
    this.newest[host] = lease + 1;
    this.size++;
    return lease;
  }

  /** Takes `count` asks off a lease, and closes it when none are left. */
  reduce(lease: Lease, count: number): void {
    const { rows } = this;
    const left = rows[lease * STRIDE + COUNT] - count;
    if (!(left >= 0 && count > 0)) throw new Error('released more than a lease holds');
    rows[lease * STRIDE + COUNT] = left;
    if (left > 0) return;
    const older = rows[lease * STRIDE + NEXT];
    const newer = rows[lease * STRIDE + PREVIOUS];
    if (newer === NONE) this.newest[this.host(lease)] = older + 1;
    else rows[newer * STRIDE + NEXT] = older;
    if (older !== NONE) rows[older * STRIDE + PREVIOUS] = newer;
    rows[lease * STRIDE + NEXT] = this.free;
    this.free = lease;
    this.size--;
  }

  private grow(): void {
    this.rows = grown(this.rows, 0);
    this.doubles = new Float64Array(this.rows.buffer);
  }
}
