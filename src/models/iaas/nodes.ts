/**
 * The nodes of one cluster, twice over: the fleet is the truth, and the view is what the cluster
 * controller believes. They differ from a failure or a repair until the controller hears of it.
 */
import { Capacity } from '../../infra/capacity.ts';
import { Fleet } from '../../infra/fleet.ts';
import { type HostState, ON, RETIRED } from '../../infra/host-state.ts';
import type { Host } from '../../infra/host.ts';
import type { Lease } from '../../infra/leases.ts';
import { ShapeIndex } from '../../infra/shape-index.ts';
import type { World } from '../../infra/world.ts';
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
import { NONE } from '../../kernel/sim.ts';
import type { Platform, VmType } from './catalogue.ts';

export class Hardware {
  cores = DOUBLE_ZERO;
  memory = DOUBLE_ZERO;
  disk = DOUBLE_ZERO;
  disks = DOUBLE_ZERO;
  nics = DOUBLE_ZERO;

  add(each: Omit<Hardware, 'add'>, count: number): void {
    this.cores += count * each.cores;
    this.memory += count * each.memory;
    this.disk += count * each.disk;
    this.disks += count * each.disks;
    this.nics += count * each.nics;
  }
}

export interface NodesSetup {
  readonly vmTypes: readonly VmType[];
  readonly overcommit: number;
  /** Without power there is no need to tell the meter of every VM. */
  readonly isMetered: boolean;
  readonly evicted: (lease: Lease) => void;
}

export class Nodes {
  readonly fleet: Fleet;
  readonly view: Capacity;
  /** The VMs that fit, in the controller's view. */
  readonly room: ShapeIndex;
  /** VMs on the nodes, by type. */
  readonly vms: Int32Array;
  /** All that has not been shut down, and the part of it that has not failed. */
  readonly installed = new Hardware();
  readonly working = new Hardware();

  /** What each node is when none of its parts has failed. */
  private readonly platforms: Platform[] = [];
  private coresInView = DOUBLE_ZERO;

  constructor(world: World, { vmTypes, overcommit, isMetered, evicted }: NodesSetup) {
    this.fleet = new Fleet(world, { hosts: [], overcommit, ownLoad: !isMetered, evicted });
    this.view = new Capacity([], overcommit);
    this.room = new ShapeIndex(this.view, vmTypes);
    this.vms = new Int32Array(vmTypes.length);
    this.fleet.onStateChange((node, from, to) => this.recount(node, from, to));
  }

  /** The share of cores that the controller believes to be taken. */
  get fullness(): number {
    return this.view.usedMillicores / (1000 * this.view.overcommit * this.coresInView);
  }

  platform(node: Host): Platform {
    return this.platforms[node];
  }

  typeOf(lease: Lease): VmType {
    return this.fleet.leases.ask(lease) as VmType;
  }

  add(platform: Platform): Host {
    this.platforms.push(platform);
    this.coresInView += platform.cores;
    this.view.add(platform);
    return this.fleet.add(platform);
  }

  /** Creates VMs that fit in the view. Returns NONE if they do not fit in truth. */
  create(node: Host, type: VmType, count: number, owner: number): Lease {
    const lease = this.fleet.claim(node, type, count, owner);
    if (lease === NONE) return NONE;
    this.view.take(node, type, count);
    this.vms[type.index] += count;
    return lease;
  }

  destroy(lease: Lease): void {
    const { leases } = this.fleet;
    const count = leases.count(lease);
    this.view.give(leases.host(lease), leases.ask(lease), count);
    this.destroyUnseen(lease, count);
  }

  /** The view keeps the room taken, until the caller gives it back. */
  destroyUnseen(lease: Lease, count: number): void {
    this.vms[this.typeOf(lease).index] -= count;
    this.fleet.release(lease, count);
  }

  /** Changes what a node has in truth, as when a part fails. The caller ends VMs that do not fit. */
  resize(node: Host, platform: Platform): void {
    if (this.fleet.state(node) === ON) {
      this.working.add(this.fleet.type(node) as Platform, -1);
      this.working.add(platform, 1);
    }
    this.fleet.setType(node, platform);
  }

  /** Brings a node's size up to date in the view, and opens or closes it there. */
  see(node: Host, isOpen: boolean): void {
    const { view } = this;
    const type = this.fleet.type(node);
    if (view.isOpen(node)) this.coresInView -= view.type(node).cores;
    if (isOpen) this.coresInView += type.cores;
    if (isOpen && type !== view.type(node)) view.setType(node, type);
    view.setOpen(node, isOpen);
  }

  private recount(node: Host, from: HostState, to: HostState): void {
    this.installed.add(this.platforms[node], Number(from === RETIRED) - Number(to === RETIRED));
    this.working.add(this.fleet.type(node) as Platform, Number(to === ON) - Number(from === ON));
  }
}
