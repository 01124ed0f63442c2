/**
 * Live migration. A VM keeps running on its source while its memory is copied, and holds a lease
 * on both hosts until the copy ends. Each migration has the whole bandwidth; there is no downtime.
 */
import { NONE, type Sim } from '../kernel/sim.ts';
import type { Fleet } from './fleet.ts';
import type { Host } from './host.ts';
import type { Lease } from './leases.ts';

interface Transfer {
  readonly source: Lease;
  readonly target: Lease;
  readonly event: number;
}

export class Migrations {
  /** By either of its leases. */
  private readonly transfers: (Transfer | undefined)[] = [];
  private readonly copied: number;

  /** `bandwidth` is in bytes per second. `arrived` is given the VM's new lease, by then its only one. */
  constructor(
    private readonly sim: Sim,
    private readonly fleet: Fleet,
    private readonly bandwidth: number,
    arrived: (lease: Lease, owner: number) => void,
  ) {
    this.copied = sim.on((source, target) => {
      this.forget(source, target);
      fleet.release(source);
      arrived(target, fleet.leases.owner(target));
    });
  }

  /** Seconds to copy this many bytes. */
  duration(memory: number): number {
    return memory / this.bandwidth;
  }

  /** Returns false, and does nothing, if the lease is already moving or does not fit on `host`. */
  start(source: Lease, host: Host, memory: number = this.fleet.leases.ask(source).memory): boolean {
    const { leases } = this.fleet;
    if (this.transfers[source] || leases.host(source) === host) return false;
    const target = this.fleet.claim(
      host,
      leases.ask(source),
      leases.count(source),
      leases.owner(source),
    );
    if (target === NONE) return false;
    const event = this.sim.after(this.duration(memory), this.copied, source, target);
    const transfer = { source, target, event };
    while (this.transfers.length <= Math.max(source, target)) this.transfers.push(undefined);
    this.transfers[source] = this.transfers[target] = transfer;
    return true;
  }

  /**
   * Ends the migration that either lease is part of, if any, as when a host fails or the VM leaves.
   * The lease on the target is released, and the one on the source stays.
   */
  abort(lease: Lease): void {
    const transfer = this.transfers[lease];
    if (!transfer) return;
    this.sim.cancel(transfer.event);
    this.forget(transfer.source, transfer.target);
    this.fleet.release(transfer.target);
  }

  private forget(source: Lease, target: Lease): void {
    this.transfers[source] = this.transfers[target] = undefined;
  }
}
