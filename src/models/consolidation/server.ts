/** One host and its VMs. Its sums are made afresh after each change, so they cannot drift. */
import type { Fleet } from '../../infra/fleet.ts';
import { ON, STATE_NAMES } from '../../infra/host-state.ts';
import { type Ask, type Host, type HostType, toMillicores } from '../../infra/host.ts';
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
import type { VmHost } from './views.ts';
import { Guest } from './vm.ts';

function remove(vms: Guest[], vm: Guest): void {
  const at = vms.indexOf(vm);
  if (at >= 0) vms.splice(at, 1);
}

export class Server implements VmHost {
  /** Every VM that runs here or is moving here, in the order in which they came. */
  readonly holding: Guest[] = [];
  /** The same, without those that are moving away. */
  readonly vms: Guest[] = [];
  isDraining = false;

  private isStale = true;
  private readonly sums = {
    demand: DOUBLE_ZERO,
    mean: DOUBLE_ZERO,
    variance: DOUBLE_ZERO,
    reserved: DOUBLE_ZERO,
    running: DOUBLE_ZERO,
    freeMillicores: DOUBLE_ZERO,
    freeMemory: DOUBLE_ZERO,
  };

  constructor(
    readonly id: Host,
    private readonly fleet: Fleet,
  ) {}

  get type(): HostType {
    return this.fleet.type(this.id);
  }

  get cores(): number {
    return this.type.cores;
  }

  get status(): VmHost['status'] {
    if (this.isDraining) return 'draining';
    return STATE_NAMES[this.fleet.state(this.id)] as VmHost['status'];
  }

  get demand(): number {
    return this.summed().demand;
  }

  get mean(): number {
    return this.summed().mean;
  }

  get variance(): number {
    return this.summed().variance;
  }

  get reserved(): number {
    return this.summed().reserved;
  }

  get freeMillicores(): number {
    return this.summed().freeMillicores;
  }

  get freeMemory(): number {
    return this.summed().freeMemory;
  }

  get watts(): number {
    const { power, cores } = this.type;
    if (!power) return NaN;
    if (this.fleet.state(this.id) === ON) return power.at(this.summed().running / cores);
    return this.status === 'down' ? 0 : this.status === 'asleep' ? power.asleep : power.transition;
  }

  hasRoom(ask: Ask): boolean {
    const { freeMillicores, freeMemory } = this.summed();
    if (ask.millicores > freeMillicores || ask.memory > freeMemory) return false;
    const threads = ask instanceof Guest ? ask.request.threads : Infinity;
    return ask.millicores <= toMillicores(threads * this.type.speed);
  }

  /** The VM starts here, or is to move here. */
  admit(vm: Guest): void {
    this.holding.push(vm);
    this.keep(vm);
  }

  /** The VM is to move away. It holds its room until it is dropped. */
  letGo(vm: Guest): void {
    remove(this.vms, vm);
    this.changed();
  }

  /** Undoes `letGo`. */
  keep(vm: Guest): void {
    this.vms.push(vm);
    this.changed();
  }

  drop(vm: Guest): void {
    remove(this.holding, vm);
    this.letGo(vm);
  }

  changed(): void {
    this.isStale = true;
  }

  private summed(): Server['sums'] {
    if (this.isStale) this.addUp();
    return this.sums;
  }

  private addUp(): void {
    const { sums, type } = this;
    // In whole millicores, so that a host that is exactly at a threshold is not above it.
    let [demand, reserved, running] = [0, 0, 0];
    sums.mean = sums.variance = 0;
    sums.freeMillicores = toMillicores(type.cores);
    sums.freeMemory = Math.round(type.memory);
    for (const vm of this.holding) {
      const millicores = Math.round(1000 * vm.demand);
      sums.freeMillicores -= vm.millicores;
      sums.freeMemory -= vm.memory;
      if (vm.host === this) running += millicores;
      if ((vm.target ?? vm.host) !== this) continue;
      demand += millicores;
      reserved += vm.millicores;
      sums.mean += vm.mean;
      sums.variance += vm.sd * vm.sd;
    }
    sums.demand = demand / 1000;
    sums.reserved = reserved / 1000;
    sums.running = running / 1000;
    this.isStale = false;
  }
}
