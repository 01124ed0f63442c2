/** One host and its VMs. Its sums are made afresh after each change, so they cannot drift. */
import { type Ask, type Host, type HostType, toMillicores } from '../../infra/host.ts';
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
import type { VmHost } from './views.ts';
import type { Guest } from './vm.ts';

export class Server implements VmHost {
  /** Every VM that runs here or is moving here, in the order in which they came. */
  readonly holding: Guest[] = [];
  /** The same, without those moving away. Taking one out makes a new list, so a policy's loop holds. */
  vms: Guest[] = [];
  status: VmHost['status'] = 'on';
  /** Its true speed now, over the speed of its type. */
  pace = DOUBLE_ZERO;

  // Whole millicores, so that a host that is exactly at a threshold is not above it.
  private demanded = 0;
  private settled = 0;
  private free = 0;
  private drawWhenOn = NaN;
  private hasLoads = false;

  private meanSum = DOUBLE_ZERO;
  private varianceSum = DOUBLE_ZERO;
  private spareMemory = DOUBLE_ZERO;
  private hasTotals = false;

  constructor(
    readonly id: Host,
    public type: HostType,
  ) {
    this.pace = 1;
  }

  get cores(): number {
    return this.type.cores;
  }

  get demand(): number {
    if (!this.hasLoads) this.addUpLoads();
    return this.demanded / 1000;
  }

  get reserved(): number {
    if (!this.hasLoads) this.addUpLoads();
    return this.settled / 1000;
  }

  get freeMillicores(): number {
    if (!this.hasLoads) this.addUpLoads();
    return this.free;
  }

  get mean(): number {
    if (!this.hasTotals) this.addUpTotals();
    return this.meanSum;
  }

  get variance(): number {
    if (!this.hasTotals) this.addUpTotals();
    return this.varianceSum;
  }

  get freeMemory(): number {
    if (!this.hasTotals) this.addUpTotals();
    return this.spareMemory;
  }

  get watts(): number {
    const { status } = this;
    const { power } = this.type;
    if (!power) return NaN;
    if (status !== 'on' && status !== 'draining') {
      return status === 'down' ? 0 : status === 'asleep' ? power.asleep : power.transition;
    }
    if (!this.hasLoads) this.addUpLoads();
    return this.drawWhenOn;
  }

  hasRoom(ask: Ask & { readonly threads?: number }): boolean {
    return (
      ask.millicores <= this.freeMillicores &&
      (ask.memory === 0 || ask.memory <= this.freeMemory) &&
      ask.millicores <= toMillicores((ask.threads ?? Infinity) * this.type.speed)
    );
  }

  /** The VM starts here, or is to move here. */
  admit(vm: Guest): void {
    this.holding.push(vm);
    this.keep(vm);
  }

  /** The VM is to move away. It holds its room until it is dropped. */
  letGo(vm: Guest): void {
    const at = this.vms.indexOf(vm);
    if (at >= 0) this.vms = this.vms.toSpliced(at, 1);
    this.changed();
  }

  /** Undoes `letGo`. */
  keep(vm: Guest): void {
    this.vms.push(vm);
    this.changed();
  }

  drop(vm: Guest): void {
    this.holding.splice(this.holding.indexOf(vm), 1);
    this.letGo(vm);
  }

  changed(): void {
    this.hasLoads = this.hasTotals = false;
  }

  private addUpLoads(): void {
    let running = 0;
    this.demanded = this.settled = 0;
    this.free = toMillicores(this.cores);
    for (let i = 0; i < this.holding.length; i++) {
      const vm = this.holding[i];
      this.free -= vm.millicores;
      if (vm.host === this) running += vm.demandedMillicores;
      if ((vm.target ?? vm.host) !== this) continue;
      this.demanded += vm.demandedMillicores;
      this.settled += vm.millicores;
    }
    this.drawWhenOn = this.type.power?.at(running / 1000 / this.cores) ?? NaN;
    this.hasLoads = true;
  }

  private addUpTotals(): void {
    this.meanSum = this.varianceSum = 0;
    this.spareMemory = this.holding.reduce(
      (left, vm) => left - vm.memory,
      Math.round(this.type.memory),
    );
    for (let i = 0; i < this.vms.length; i++) {
      const { mean, sd } = this.vms[i];
      this.meanSum += mean;
      this.varianceSum += sd * sd;
    }
    this.hasTotals = true;
  }
}
