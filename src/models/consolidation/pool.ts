/** The hosts as a placement policy sees them while it places one VM. */
import { type Ask, type Host, type HostType, type Rank, toMillicores } from '../../infra/host.ts';
import type { Placement } from '../../infra/placement.ts';
import { NONE } from '../../kernel/sim.ts';
import type { Hosting } from './hosting.ts';
import { DORMANT, OPEN, type Server } from './server.ts';
import type { Accept, VmHost, VmPool } from './views.ts';
import type { Guest } from './vm.ts';

export class ServerPool implements VmPool {
  readonly size: number;

  private readonly servers: readonly Server[];
  /** Most hosts of a consolidated fleet sleep, so the others are listed apart. */
  private awake: readonly Server[] = [];
  private isListed = false;
  private offered = OPEN;
  private vm: Guest | undefined;
  private accept: Accept | undefined;

  constructor(
    hosting: Hosting,
    readonly sleepersAsIdle: boolean,
  ) {
    this.servers = hosting.servers;
    this.size = this.servers.length;
    hosting.fleet.onStateChange(() => this.forgetCandidates());
  }

  get candidates(): readonly Server[] {
    const { servers, awake } = this;
    return this.offered & DORMANT ? servers : awake;
  }

  /** Call it when a dormant host is promised a VM. */
  forgetCandidates(): void {
    this.isListed = false;
  }

  choose(place: Placement, vm: Guest, offered: number, accept?: Accept): Server | undefined {
    if (!this.isListed) this.list();
    this.vm = vm;
    this.offered = offered;
    this.accept = accept;
    const host = place(vm, this);
    return host === NONE ? undefined : this.servers[host];
  }

  watts(host: VmHost): number {
    const isAsIdle = this.sleepersAsIdle && host.state === 'asleep';
    return isAsIdle ? (host.type.power?.idle ?? NaN) : host.watts;
  }

  freeCores(host: Host): number {
    return this.servers[host].freeMillicores / 1000;
  }

  freeMemory(host: Host): number {
    return this.servers[host].freeMemory;
  }

  fullness(host: Host): number {
    const { freeMillicores, cores } = this.servers[host];
    return 1 - freeMillicores / toMillicores(cores);
  }

  type(host: Host): HostType {
    return this.servers[host].type;
  }

  fits(host: Host, ask: Ask): boolean {
    const { vm, accept } = this;
    const server = this.servers[host];
    return (
      (server.kind & this.offered) !== 0 &&
      server !== vm?.host &&
      server.hasRoom(ask) &&
      (accept === undefined || accept(server, vm as Guest))
    );
  }

  nextFit(ask: Ask, after: Host): Host {
    for (let host = after + 1; host < this.size; host++) {
      if (this.servers[host].hasRoom(ask) && this.fits(host, ask)) return host;
    }
    return NONE;
  }

  bestFit(ask: Ask, rank: Rank): Host {
    let best = NONE;
    let least = Infinity;
    for (const { number } of this.candidates) {
      const value = rank(this, number);
      if (value >= least || !this.fits(number, ask)) continue;
      best = number;
      least = value;
    }
    return best;
  }

  private list(): void {
    this.awake = this.servers.filter(({ kind }) => kind !== DORMANT);
    this.isListed = true;
  }
}
