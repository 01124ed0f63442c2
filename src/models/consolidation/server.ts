/** One host and its VMs. Its sums are made afresh after each change, so they cannot drift. */
import { type Ask, type Host, type HostType, toMillicores } from '../../infra/host.ts';
import { expectChanges } from '../../kernel/changing-fields.ts';
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
import type { VmHost } from './views.ts';
import type { Guest } from './vm.ts';

/** Kinds of host to offer, as bits. A promised host is not on yet, but VMs are to move to it. */
export const OPEN = 1;
export const PROMISED = 2;
export const DORMANT = 4;

/** V8 takes `[]` for a list of small integers, and recompiles its readers when it turns out not to be. */
const noVms = (): Guest[] => [undefined as never].slice(1);

/** In place, and unlike `splice` with no list of what was taken out. */
function remove(vms: Guest[], vm: Guest): Guest[] {
  for (let i = vms.indexOf(vm) + 1; i < vms.length; i++) vms[i - 1] = vms[i];
  vms.pop();
  return vms;
}

export class Server implements VmHost {
  /** Every VM that runs here or is moving here, in the order in which they came. */
  readonly holding = noVms();
  /** The same, without those moving away. Taking one out makes a new list, so a policy's loop holds. */
  vms = noVms();
  state: VmHost['state'] = 'on';
  /** 0 for a host that takes no VMs. */
  kind = OPEN;
  /** Its true speed now, over the speed of its type. */
  pace = DOUBLE_ZERO;

  // What follows from its state, kept apart because placement reads it for every host.
  private isRunning = true;
  private mayWake = false;
  private drawAtRest = NaN;

  // Whole millicores, so that a host that is exactly at a threshold is not above it.
  private demanded = 0;
  private settled = 0;
  private free = 0;
  private draw = NaN;
  private hasLoads = false;

  private meanSum = DOUBLE_ZERO;
  private varianceSum = DOUBLE_ZERO;
  private spareMemory = DOUBLE_ZERO;
  private hasTotals = false;

  constructor(
    readonly number: Host,
    public type: HostType,
  ) {
    this.pace = 1;
    if (number === 0) expectChanges(this, ['vms', 'state', 'isRunning', 'mayWake', 'drawAtRest']);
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
    if (!this.hasLoads) this.addUpLoads();
    return this.draw;
  }

  hasRoom(ask: Ask & { readonly threads?: number }): boolean {
    return (
      ask.millicores <= this.freeMillicores &&
      (ask.memory === 0 || ask.memory <= this.freeMemory) &&
      ask.millicores <= toMillicores((ask.threads ?? Infinity) * this.type.speed)
    );
  }

  enter(state: VmHost['state']): void {
    const { asleep = NaN, transition = NaN } = this.type.power ?? {};
    this.state = state;
    this.isRunning = state === 'on' || state === 'draining';
    this.drawAtRest = state === 'down' ? 0 : state === 'asleep' ? asleep : transition;
    this.mayWake = state === 'asleep' || state === 'booting';
    this.relist();
  }

  /** The VM starts here, or is to move here. */
  admit(vm: Guest): void {
    this.holding.push(vm);
    this.keep(vm);
  }

  /** The VM is to move away. It holds its room until it is dropped. */
  letGo(vm: Guest): void {
    if (this.vms.includes(vm)) this.vms = remove(this.vms.slice(), vm);
    this.relist();
  }

  /** Undoes `letGo`. */
  keep(vm: Guest): void {
    this.vms.push(vm);
    this.relist();
  }

  drop(vm: Guest): void {
    remove(this.holding, vm);
    this.letGo(vm);
  }

  changed(): void {
    this.hasLoads = this.hasTotals = false;
  }

  private relist(): void {
    const ifAsleep = this.vms.length > 0 ? PROMISED : DORMANT;
    this.kind = this.mayWake ? ifAsleep : this.state === 'on' ? OPEN : 0;
    this.changed();
  }

  private addUpLoads(): void {
    let running = 0;
    this.demanded = this.settled = 0;
    this.free = toMillicores(this.cores);
    for (let i = 0; i < this.holding.length; i++) {
      const vm = this.holding[i];
      this.free -= vm.millicores;
      const { demandedMillicores } = vm;
      if (vm.host === this) running += demandedMillicores;
      if ((vm.target ?? vm.host) !== this) continue;
      this.demanded += demandedMillicores;
      this.settled += vm.millicores;
    }
    const { drawAtRest } = this;
    this.draw = this.isRunning
      ? (this.type.power?.at(running / 1000 / this.cores) ?? NaN)
      : drawAtRest;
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
