/**
 * The VMs on their hosts: where each is, how fast it really runs and what it costs. A VM whose host
 * fails is placed again wherever there is room, at once, and keeps its own draws of speed.
 */
import { listHosts } from '../../infra/fleet-options.ts';
import { Fleet } from '../../infra/fleet.ts';
import type { Ask, Host } from '../../infra/host.ts';
import type { Placement } from '../../infra/placement.ts';
import { PowerManager } from '../../infra/power-manager.ts';
import { drawPaces, type Pace } from '../../infra/variability.ts';
import type { World } from '../../infra/world.ts';
import { TimeAverage } from '../../kernel/accumulators.ts';
import { sum } from '../../kernel/maths.ts';
import { NONE } from '../../kernel/sim.ts';
import { LIVE_LOAD } from '../variability-options.ts';
import type { WorkflowSettings } from './options.ts';
import { askOf, hostsFor, listVms, type VmType } from './vm-options.ts';

export class Machines {
  readonly fleet: Fleet;
  /** One entry per VM. */
  readonly types: readonly VmType[];
  readonly paces: readonly Pace[];
  /** Whether a task that starts or ends changes the speed of others on its host. */
  readonly interfere: boolean;
  busyCores = 0;

  private readonly asks: readonly Ask[];
  private readonly leases: number[];
  private readonly hostSpeeds: number[];
  private readonly place: Placement;
  private readonly power: PowerManager;
  private readonly backgroundLoad: number;
  private readonly rent: TimeAverage;
  private unplaced: number[];

  /** `onLost` must stop the VM's tasks. */
  constructor(world: World, settings: WorkflowSettings, onLost: (vm: number) => void) {
    const { fleet, vms, variability } = settings;
    this.fleet = new Fleet(world, {
      hosts: fleet ? listHosts(fleet.hosts) : hostsFor(vms),
      overcommit: fleet?.overcommit,
      ownLoad: true,
      evicted: (_lease, vm) => {
        onLost(vm);
        this.release(vm);
        this.unplaced.push(vm);
      },
    });
    this.types = listVms(vms);
    this.paces = drawPaces(world, variability, this.types.length);
    this.backgroundLoad = variability.backgroundLoad;
    this.interfere = this.backgroundLoad === LIVE_LOAD || (fleet?.overcommit ?? 1) > 1;
    this.asks = vms.flatMap((type) => new Array<Ask>(type.count).fill(askOf(type, !fleet)));
    this.leases = this.types.map(() => NONE);
    this.hostSpeeds = this.types.map(() => 1);
    this.unplaced = [...this.types.keys()];
    this.place = world.policy(settings.placement);
    this.power = new PowerManager(world, this.fleet, settings.energy);
    for (const ask of this.asks) this.power.noteArrival(ask, 1);
    this.rent = new TimeAverage(world.sim);
  }

  get waiting(): number {
    return this.unplaced.length;
  }

  /** NaN if no VM has a price. */
  get cost(): number {
    return this.types.some(({ price }) => price !== undefined) ? this.rent.integral : NaN;
  }

  hostOf(vm: number): Host {
    return this.fleet.leases.host(this.leases[vm]);
  }

  vmsOn(host: Host): number[] {
    const { leases } = this.fleet;
    const vms: number[] = [];
    for (let lease = leases.first(host); lease !== NONE; lease = leases.next(lease)) {
      vms.push(leases.owner(lease));
    }
    return vms;
  }

  /** The speed that a scheduler believes. */
  estimate(vm: number): number {
    const { speed, estimatedSpeed = speed } = this.types[vm];
    return estimatedSpeed * this.hostSpeeds[vm] * this.paces[vm].believed;
  }

  /** Finds hosts for the VMs that have none, and returns those that it placed. */
  placeWaiting(): number[] {
    const placed = this.unplaced.sort((a, b) => a - b).filter((vm) => this.placeOne(vm));
    this.unplaced = this.unplaced.filter((vm) => this.leases[vm] === NONE);
    const asks = this.unplaced.map((vm) => this.asks[vm]);
    if (asks.length > 0) {
      this.power.wakeFor({
        ask: asks[0],
        tasks: asks.filter((ask) => ask === asks[0]).length,
        millicores: sum(asks.map(({ millicores }) => millicores)),
        memory: sum(asks.map(({ memory }) => memory)),
      });
    }
    return placed;
  }

  /** Tells the VM's host that it has `change` more busy cores. */
  addLoad(vm: number, change: number): void {
    const host = this.hostOf(vm);
    this.busyCores += change;
    this.fleet.setLoad(host, this.fleet.meter.load(host) + 1000 * change);
  }

  /** Sets the VM's pace from its host's load. Cores of an over-full host slow down equally. */
  setPace(vm: number): void {
    const host = this.hostOf(vm);
    const utilization = this.fleet.meter.load(host) / (1000 * this.fleet.type(host).cores);
    const pace = this.paces[vm];
    pace.nominal = (this.types[vm].speed * this.hostSpeeds[vm]) / Math.max(1, utilization);
    pace.load = this.backgroundLoad === LIVE_LOAD ? utilization : this.backgroundLoad;
  }

  /** Gives up every VM, once the workflow has ended. */
  releaseAll(): void {
    this.leases.forEach((lease, vm) => {
      if (lease !== NONE) this.release(vm);
    });
    this.rent.set(0);
    this.unplaced = [];
  }

  private placeOne(vm: number): boolean {
    const host = this.place(this.asks[vm], this.fleet.capacity);
    if (host === NONE) return false;
    this.leases[vm] = this.fleet.claim(host, this.asks[vm], 1, vm);
    this.hostSpeeds[vm] = this.fleet.type(host).speed;
    this.rent.add(this.types[vm].price ?? 0);
    this.setPace(vm);
    return true;
  }

  private release(vm: number): void {
    this.fleet.release(this.leases[vm]);
    this.leases[vm] = NONE;
    this.rent.add(-(this.types[vm].price ?? 0));
  }
}
