/**
 * Every VM belongs to one reservation: VMs in one cluster that will meet the same end. There is no
 * object for a VM; a reservation lists groups, each a count of VMs of one type on one node.
 * Reservations are reused, because new ones outlive the young heap and end up scattered in memory.
 */
import type { Host } from '../../infra/host.ts';
import { grown } from '../../kernel/arrays.ts';
import type { VmType } from './catalogue.ts';
import type { Counts } from './counts.ts';
import type { Nodes } from './nodes.ts';

export interface Holder {
  /** These VMs are gone, and were not relocated. */
  lose(type: VmType, count: number): void;
}

const NODE = 0;
const TYPE = 1;
const COUNT = 2;
/** In the cluster's directory. */
const ENTRY = 3;
const STRIDE = 4;

export class Reservation {
  /** They are numbered from 0. When one is emptied, the last takes its number. */
  groups = 0;
  /** VMs now on nodes. */
  size = 0;
  /** How often it has been closed, which tells one use of it from the next. */
  generation = 0;
  /** The user that knows of these VMs and wants them. */
  holder: Holder | undefined = undefined;
  /** How its VMs will end. Nothing will ever end those that have leaked. */
  fate: 'terminated' | 'reclaimed' | 'crashed' | 'leaked' = 'terminated';
  /** A lost message has left its VMs running for nobody. */
  isOrphaned = false;

  private rows = new Int32Array(4 * STRIDE);

  constructor(
    readonly id: number,
    public nodes: Nodes,
  ) {}

  node(group: number): Host {
    return this.rows[group * STRIDE + NODE];
  }

  type(group: number): VmType {
    return this.nodes.vmTypes[this.rows[group * STRIDE + TYPE]];
  }

  count(group: number): number {
    return this.rows[group * STRIDE + COUNT];
  }

  /** Their room must have been promised. */
  create(node: Host, type: VmType, count: number): void {
    this.nodes.run(node, type, count);
    this.add(node, type, count);
  }

  /** Takes all its VMs off their nodes. */
  destroy(): void {
    const { nodes, groups, rows } = this;
    for (let group = 0; group < groups; group++) {
      const node = this.node(group);
      const type = this.type(group);
      const change = 0 - this.count(group);
      nodes.run(node, type, change);
      nodes.promise(node, type, change);
      nodes.directory.remove(rows[group * STRIDE + ENTRY]);
    }
    this.groups = this.size = 0;
  }

  /** Forgets `count` VMs of a group, and leaves them on their node. */
  forget(group: number, count: number): void {
    const { rows } = this;
    const row = group * STRIDE;
    this.size -= count;
    if ((rows[row + COUNT] -= count) > 0) return;
    this.nodes.directory.remove(rows[row + ENTRY]);
    const last = --this.groups * STRIDE;
    for (let i = 0; i < STRIDE; i++) rows[row + i] = rows[last + i];
  }

  /** Moves `count` VMs of a group to another reservation in the same cluster. */
  move(group: number, count: number, to: Reservation): void {
    to.add(this.node(group), this.type(group), count);
    this.forget(group, count);
  }

  /** Moves up to `count` VMs of one type, the newest first, and returns how many. */
  moveSome(type: VmType, count: number, to: Reservation): number {
    let left = count;
    for (let group = this.groups - 1; group >= 0 && left > 0; group--) {
      if (this.type(group) !== type) continue;
      const moved = Math.min(left, this.count(group));
      this.move(group, moved, to);
      left -= moved;
    }
    return count - left;
  }

  private add(node: Host, type: VmType, count: number): void {
    const row = this.groups++ * STRIDE;
    if (row === this.rows.length) this.rows = grown(this.rows, 0);
    const { rows } = this;
    rows[row + NODE] = node;
    rows[row + TYPE] = type.index;
    rows[row + COUNT] = count;
    rows[row + ENTRY] = this.nodes.directory.add(node, this.id);
    this.size += count;
  }
}

/** Some VMs on a node. */
export interface Resident {
  readonly reservation: Reservation;
  readonly group: number;
  readonly type: VmType;
  readonly count: number;
}

export class Reservations {
  /** By id. Those that are closed are empty. */
  readonly all: Reservation[] = [];
  private readonly closed: Reservation[] = [];

  constructor(private readonly counts: Counts) {}

  open(nodes: Nodes): Reservation {
    let reservation = this.closed.pop();
    if (!reservation) this.all.push((reservation = new Reservation(this.all.length, nodes)));
    reservation.nodes = nodes;
    reservation.fate = 'terminated';
    reservation.isOrphaned = false;
    return reservation;
  }

  /** Later groups come first, so that emptying them in this order renumbers none that is to come. */
  residentsOf(nodes: Nodes, node: Host): Resident[] {
    const residents: Resident[] = [];
    for (const id of nodes.directory.ownersOn(node)) {
      const reservation = this.all[id];
      for (let group = reservation.groups - 1; group >= 0; group--) {
        if (reservation.node(group) !== node) continue;
        residents.push({
          reservation,
          group,
          type: reservation.type(group),
          count: reservation.count(group),
        });
      }
    }
    return residents;
  }

  /** Moves all VMs of `from` to `to`, and closes it. */
  merge(from: Reservation, to: Reservation): void {
    for (let group = from.groups - 1; group >= 0; group--) from.move(group, from.count(group), to);
    this.close(from);
  }

  /** Takes its VMs off their nodes. */
  close(reservation: Reservation): void {
    const { fate, size } = reservation;
    reservation.destroy();
    const { vms } = this.counts;
    if (fate === 'terminated') vms.terminated += size;
    else if (fate === 'reclaimed') vms.reclaimed += size;
    else vms.crashed += size;
    reservation.holder = undefined;
    reservation.generation++;
    this.closed.push(reservation);
  }
}
