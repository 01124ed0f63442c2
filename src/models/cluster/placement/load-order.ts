/**
 * Hosts ranked by load, fullest first, without sorting: each host sits in one of 128 bands of load,
 * and only hosts that have changed are moved. Within a band the order is arbitrary but repeatable.
 */
import type { Watcher } from '../../../infra/capacity.ts';
import type { Host } from '../../../infra/host.ts';
import { loadOf } from '../../../infra/placement.ts';
import type { JobPool } from './job-placement.ts';

export const SORTS = ['power-aware', 'load', 'none'] as const;
export type Sort = (typeof SORTS)[number];

const LOADS = 128;
// Bands, in order of rank. Those between the first and EMPTY hold falling loads.
const JUST_BOOTED = 0;
const EMPTY = LOADS + 1;
const NOT_ON = LOADS + 2;

function bandOf(load: number): number {
  return EMPTY - Math.ceil(load * LOADS);
}

export class LoadOrder implements Watcher {
  /** The host at each rank, as far as `list` has been asked since the last `refresh`. */
  readonly ranked: Int32Array;

  private readonly bands: Host[][] = Array.from({ length: NOT_ON + 1 }, () => []);
  /** The rank at which each band begins. */
  private readonly starts = new Int32Array(NOT_ON + 2);
  private listedTo = 0;
  private listedBand = 0;
  private readonly stale: Int32Array;
  private staleCount = 0;
  // By host.
  private readonly band: Uint8Array;
  private readonly position: Int32Array;
  private readonly isStale: Uint8Array;
  /** It has been off since it was last used. */
  private readonly wasOff: Uint8Array;

  constructor(
    private readonly pool: JobPool,
    private readonly sort: Sort,
    private readonly bootedFirst: boolean,
  ) {
    const { size } = pool;
    this.ranked = new Int32Array(size);
    this.stale = new Int32Array(size);
    this.band = new Uint8Array(size).fill(EMPTY);
    this.position = new Int32Array(size);
    this.isStale = new Uint8Array(size);
    this.wasOff = new Uint8Array(size);
    for (let host = 0; host < size; host++) {
      this.position[host] = this.bands[EMPTY].push(host) - 1;
      this.changed(host);
    }
    pool.watch(this);
  }

  changed(host: Host): void {
    if (this.bootedFirst && !this.pool.isOpen(host)) this.wasOff[host] = 1;
    if (this.isStale[host]) return;
    this.isStale[host] = 1;
    this.stale[this.staleCount++] = host;
  }

  /** Ranks the hosts as they are now. The ranks then hold until the next call. */
  refresh(): void {
    const { bands, starts } = this;
    for (let i = 0; i < this.staleCount; i++) this.move(this.stale[i]);
    this.staleCount = this.listedTo = this.listedBand = 0;
    for (let band = 0; band <= NOT_ON; band++) starts[band + 1] = starts[band] + bands[band].length;
  }

  /** The first rank from `rank` on that may hold a host which is on, and empty or within `load`. */
  skip(rank: number, load: number): number {
    const { starts } = this;
    if (rank < starts[JUST_BOOTED + 1]) return rank;
    const next = Math.max(rank, starts[bandOf(Math.max(0, Math.min(load, 1)))]);
    return next < starts[NOT_ON] ? next : this.ranked.length;
  }

  /** Fills `ranked` from one rank up to another. Between refreshes, `from` must never fall. */
  list(from: number, to: number): void {
    const { bands, ranked, starts } = this;
    let band = this.listedBand;
    for (let rank = Math.max(from, this.listedTo); rank < to;) {
      while (starts[band + 1] <= rank) band++;
      const hosts = bands[band];
      const start = starts[band];
      for (const end = Math.min(to, starts[band + 1]); rank < end; rank++) {
        ranked[rank] = hosts[rank - start];
      }
    }
    this.listedBand = band;
    this.listedTo = Math.max(this.listedTo, to);
  }

  private move(host: Host): void {
    const { bands, position } = this;
    const band = this.bandFor(host);
    this.isStale[host] = 0;
    if (band === this.band[host]) return;
    const old = bands[this.band[host]];
    const last = old.pop() ?? host;
    if (last !== host) old[(position[last] = position[host])] = last;
    position[host] = bands[band].push(host) - 1;
    this.band[host] = band;
  }

  private bandFor(host: Host): number {
    if (this.sort === 'none') return EMPTY;
    if (!this.pool.isOpen(host)) return this.sort === 'load' ? EMPTY : NOT_ON;
    const load = loadOf(this.pool, host);
    if (load > 0) this.wasOff[host] = 0;
    return this.wasOff[host] ? JUST_BOOTED : bandOf(load);
  }
}
