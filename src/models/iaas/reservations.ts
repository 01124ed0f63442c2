/**
 * Every VM belongs to one reservation: VMs in one cluster that will meet the same end. There is no
 * object for a VM; a reservation lists leases, and each lease counts VMs of one type on one node.
 */
import type { Lease } from '../../infra/leases.ts';
import type { VmType } from './catalogue.ts';
import type { Counts } from './counts.ts';
import type { Nodes } from './nodes.ts';

export interface Holder {
  /** These VMs are gone, and were not relocated. */
  lose(type: VmType, count: number): void;
}

export class Reservation {
  readonly leases: Lease[] = [];
  /** VMs now on nodes. */
  size = 0;
  /** The user that knows of these VMs and wants them. */
  holder: Holder | undefined = undefined;
  /** How its VMs will end. Nothing will ever end those that have leaked. */
  fate: 'terminated' | 'reclaimed' | 'crashed' | 'leaked' = 'terminated';
  /** A lost message has left its VMs running for nobody. */
  isOrphaned = false;

  constructor(
    readonly id: number,
    readonly nodes: Nodes,
  ) {}

  add(lease: Lease, count: number): void {
    this.leases.push(lease);
    this.size += count;
  }

  /** Forgets `count` VMs of the lease at `position`, before they are taken off that lease. */
  remove(position: number, count: number): void {
    const { leases } = this;
    this.size -= count;
    if (count < this.nodes.fleet.leases.count(leases[position])) return;
    leases[position] = leases[leases.length - 1];
    leases.pop();
  }

  /** Moves `count` VMs of the lease at `position` to another reservation in the same cluster. */
  move(position: number, count: number, to: Reservation): void {
    const lease = this.leases[position];
    this.remove(position, count);
    to.add(this.nodes.fleet.leases.transfer(lease, count, to.id), count);
  }

  /** Moves up to `count` VMs of one type, the newest first. */
  moveSome(type: VmType, count: number, to: Reservation): number {
    const { leases, nodes } = this;
    let left = count;
    for (let i = leases.length - 1; i >= 0 && left > 0; i--) {
      if (nodes.typeOf(leases[i]) !== type) continue;
      const moved = Math.min(left, nodes.fleet.leases.count(leases[i]));
      this.move(i, moved, to);
      left -= moved;
    }
    return count - left;
  }
}

export class Reservations {
  private readonly byId: (Reservation | undefined)[] = [];
  private readonly freeIds: number[] = [];

  constructor(private readonly counts: Counts) {}

  get(id: number): Reservation {
    const reservation = this.byId[id];
    if (!reservation) throw new Error(`reservation ${id} has ended`);
    return reservation;
  }

  all(): Reservation[] {
    return this.byId.filter((reservation) => reservation !== undefined);
  }

  open(nodes: Nodes): Reservation {
    const id = this.freeIds.pop() ?? this.byId.length;
    return (this.byId[id] = new Reservation(id, nodes));
  }

  /** Moves all VMs of `from` to `to`. */
  merge(from: Reservation, to: Reservation): void {
    const { leases } = from.nodes.fleet;
    for (let i = from.leases.length - 1; i >= 0; i--)
      from.move(i, leases.count(from.leases[i]), to);
    this.close(from);
  }

  /** Takes its VMs off their nodes. */
  close(reservation: Reservation): void {
    const { id, leases, nodes, fate, size } = reservation;
    for (let i = 0; i < leases.length; i++) nodes.destroy(leases[i]);
    const { vms } = this.counts;
    if (fate === 'terminated') vms.terminated += size;
    else if (fate === 'reclaimed') vms.reclaimed += size;
    else vms.crashed += size;
    this.byId[id] = undefined;
    this.freeIds.push(id);
  }
}
