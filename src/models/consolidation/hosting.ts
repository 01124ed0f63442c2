/**
 * Where VMs run. A move is first planned, which holds room on the target and can be undone, and
 * then begun, which may have to wait for the target to wake. Every change goes through here.
 */
import { Fleet } from '../../infra/fleet.ts';
import { DOWN, ON, STATE_NAMES } from '../../infra/host-state.ts';
import { type HostType, varied } from '../../infra/host.ts';
import type { Lease } from '../../infra/leases.ts';
import { Migrations } from '../../infra/migration.ts';
import type { World } from '../../infra/world.ts';
import { NONE } from '../../kernel/sim.ts';
import { Books, type Outcome } from './books.ts';
import { Server } from './server.ts';
import { type Overheads, Service } from './service.ts';
import type { Sharing } from './sharing.ts';
import type { Guest } from './vm.ts';

export interface HostingListener {
  /** The VM's host failed, and it has been stopped. */
  disconnected(vm: Guest): void;
  roomAppeared(): void;
}

/** A slow host is a small one, since a VM's demand does not stretch over time as a task does. */
function scaledBySpeed(hosts: readonly HostType[]): HostType[] {
  const scaled = new Map<HostType, HostType>();
  for (const type of new Set(hosts)) {
    scaled.set(type, varied(type, { cores: type.cores * type.speed }));
  }
  return hosts.map((type) => scaled.get(type) as HostType);
}

export class Hosting {
  readonly fleet: Fleet;
  readonly servers: readonly Server[];
  readonly migrations: Migrations;
  readonly service: Service;
  readonly books: Books;
  /** The VMs that have a host, by number. */
  readonly running = new Map<number, Guest>();
  /** Millicores that running VMs reserve, each counted once: now, and at most since it was reset. */
  reserved = 0;
  peakReserved = 0;

  constructor(
    private readonly world: World,
    hosts: readonly HostType[],
    sharing: Sharing,
    migration: Overheads & { readonly bandwidth: number },
    private readonly listener: HostingListener,
  ) {
    const fleet = new Fleet(world, {
      hosts: scaledBySpeed(hosts),
      ownLoad: true,
      evicted: (lease, number) => this.evict(this.vm(number), lease),
    });
    this.fleet = fleet;
    this.servers = hosts.map((_, host) => new Server(host, fleet.type(host)));
    this.migrations = new Migrations(world.sim, fleet, migration.bandwidth, (lease, number) =>
      this.completeMove(this.vm(number), lease),
    );
    this.books = new Books(world);
    this.service = new Service(world, fleet, sharing, migration, this.books.keepsRecords);
    fleet.onStateChange((host, _from, to) => {
      const server = this.servers[host];
      server.enter(STATE_NAMES[to] as Server['state']);
      if (to !== ON && to !== DOWN) return;
      for (const vm of server.vms.filter(({ isMoving, isCopying }) => isMoving && !isCopying)) {
        if (to === ON) this.beginMove(vm);
        else this.cancelMove(vm, 'target failed');
      }
      if (to === ON) listener.roomAppeared();
    });
  }

  start(vm: Guest, server: Server): void {
    const lease = this.fleet.claim(server.number, vm.held, 1, vm.number);
    if (lease === NONE) throw new Error(`VM ${vm.number} does not fit on host ${server.number}`);
    this.books.started(vm);
    vm.runOn(server, lease, this.world.sim.now);
    server.admit(vm);
    this.running.set(vm.number, vm);
    this.changed(vm, 0);
  }

  stop(vm: Guest, outcome: Outcome): void {
    const { host } = vm;
    if (!host) return;
    this.cancelMove(vm, outcome);
    this.fleet.release(vm.lease);
    this.books.stopped(vm);
    vm.serve(this.world.sim.now, 0);
    vm.host = undefined;
    this.running.delete(vm.number);
    this.reserved -= vm.millicores;
    this.vacate(vm, host);
  }

  /** Call it when a VM's demand has changed, with the millicores that it reserved before. */
  changed(vm: Guest, before: number): void {
    if (!vm.host) return;
    this.reserved += vm.millicores - before;
    this.service.changed(vm.host);
    if (vm.target) this.service.changed(vm.target);
  }

  notePeak(): void {
    this.peakReserved = Math.max(this.peakReserved, this.reserved);
  }

  planMove(vm: Guest, target: Server, reason: string): void {
    vm.target = target;
    vm.reason = reason;
    vm.host?.letGo(vm);
    target.admit(vm);
  }

  /** Takes back a move that has not begun. */
  undoMove(vm: Guest): void {
    vm.target?.drop(vm);
    vm.target = undefined;
    vm.host?.keep(vm);
  }

  /** Gives a move that has not begun another target. */
  redirectMove(vm: Guest, target: Server): void {
    if (vm.target === target) return;
    this.undoMove(vm);
    this.planMove(vm, target, vm.reason);
  }

  beginMove(vm: Guest): void {
    const { target } = vm;
    if (!target || vm.isCopying) return;
    if (target.state === 'asleep') this.fleet.wake(target.number);
    if (target.state !== 'on') return;
    if (!this.migrations.start(vm.lease, target.number, vm.request.memory)) {
      throw new Error(`VM ${vm.number} cannot move to host ${target.number}`);
    }
    vm.isCopying = true;
    vm.copyBegan = this.world.sim.now;
    this.books.migrationBegan(vm);
    this.changed(vm, vm.millicores);
  }

  /** The host takes no more VMs, and sleeps once it has none. */
  close(server: Server): void {
    server.enter('draining');
    if (server.holding.length === 0) this.fleet.sleep(server.number);
  }

  /** Cuts a host's cores to what is reserved on it. */
  trim(server: Server): void {
    server.type = varied(server.type, { cores: server.reserved });
    server.changed();
    this.fleet.setType(server.number, server.type);
  }

  /** Checks that the hosts, the VMs and the leases agree. */
  check(): void {
    const vms = [...this.running.values()];
    const copying = vms.filter(({ isCopying }) => isCopying).length;
    const settled = this.servers.flatMap((server) => server.vms);
    if (
      this.fleet.leases.size !== vms.length + copying ||
      settled.length !== vms.length ||
      !vms.every((vm) => (vm.target ?? vm.host)?.vms.includes(vm))
    ) {
      throw new Error('a VM was lost or doubled');
    }
  }

  private vm(number: number): Guest {
    return this.running.get(number) as Guest;
  }

  private completeMove(vm: Guest, lease: Lease): void {
    const source = vm.host as Server;
    this.books.migrationEnded(vm, 'completed');
    vm.runOn(vm.target as Server, lease, this.world.sim.now);
    vm.target = undefined;
    vm.isCopying = false;
    this.changed(vm, vm.millicores);
    this.vacate(vm, source);
  }

  private cancelMove(vm: Guest, outcome: Outcome): void {
    const { host, target } = vm;
    if (!host || !target) return;
    if (vm.isCopying) this.books.migrationEnded(vm, outcome);
    this.migrations.abort(vm.lease);
    vm.isCopying = false;
    this.changed(vm, vm.millicores);
    this.undoMove(vm);
    // The VM stays where it is, so its host cannot be emptied after all.
    if (outcome === 'target failed' && host.state === 'draining') host.enter('on');
    this.listener.roomAppeared();
  }

  private vacate(vm: Guest, server: Server): void {
    server.drop(vm);
    this.service.changed(server);
    if (server.state === 'draining') this.close(server);
    this.listener.roomAppeared();
  }

  private evict(vm: Guest, lease: Lease): void {
    if (lease === vm.lease) {
      this.stop(vm, 'source failed');
      this.listener.disconnected(vm);
    } else {
      this.cancelMove(vm, 'target failed');
    }
  }
}
