/**
 * Shares out each host's cores, and adds up how well its VMs are served. A host is shared afresh
 * at the end of each instant in which it changed, so the sums are exact.
 */
import type { Fleet } from '../../infra/fleet.ts';
import type { Metrics, Readings } from '../../infra/outputs.ts';
import type { World } from '../../infra/world.ts';
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
import { sum } from '../../kernel/maths.ts';
import type { Server } from './server.ts';
import { ROUNDING, type Sharing } from './sharing.ts';
import type { Guest } from './vm.ts';

export const SERVICE_METRICS = {
  'violations.probability': {
    unit: 'fraction',
    headline: true,
    about: 'Share of VM time in which a VM gets less than it wants (an SLA violation)',
  },
  'violations.size': {
    unit: 'fraction',
    about: 'Mean share of its demand that a VM lacks during a violation',
  },
  slatah: {
    unit: 'fraction',
    symbol: 'SLATAH',
    about: 'Share of the time of hosts that run VMs in which some demand is unmet',
  },
  pdm: {
    unit: 'fraction',
    symbol: 'PDM',
    about: 'Share of all the work demanded that migration withholds',
  },
  slav: { unit: '', symbol: 'SLAV', about: 'slatah times pdm' },
} as const satisfies Metrics;

/** What a migration costs in CPU, as shares of the VM's demand. */
export interface Overheads {
  readonly slowdown: number;
  readonly targetLoad: number;
}

/** One host's figures now or, once multiplied by time, the totals of all. */
class Figures {
  vms = DOUBLE_ZERO;
  short = DOUBLE_ZERO;
  /** Summed over the short VMs, each as a share of its demand. */
  shortfall = DOUBLE_ZERO;
  demand = DOUBLE_ZERO;
  withheld = DOUBLE_ZERO;
}

class Totals extends Figures {
  activeHosts = DOUBLE_ZERO;
  shortHosts = DOUBLE_ZERO;
}

class Account extends Figures {
  since = DOUBLE_ZERO;
  isDue = false;
}

export class Service {
  private totals = new Totals();
  private readonly accounts: Account[];
  private readonly due: Server[] = [];

  constructor(
    private readonly world: World,
    private readonly fleet: Fleet,
    private readonly sharing: Sharing,
    private readonly overheads: Overheads,
    /** Each VM's own use is added up only for the records. */
    private readonly metersVms: boolean,
  ) {
    this.accounts = Array.from({ length: fleet.size }, () => new Account());
    world.onWarm(() => {
      this.accrueAll();
      this.totals = new Totals();
    });
  }

  /** The cores that running VMs want now. */
  get demand(): number {
    return this.accounts.reduce((total, { demand }) => total + demand, 0);
  }

  /** Call it when the host's VMs, or their demand, have changed. */
  changed(server: Server): void {
    server.changed();
    const account = this.accounts[server.id];
    if (account.isDue) return;
    account.isDue = true;
    if (this.due.push(server) === 1) this.world.sim.defer(this.shareAll);
  }

  read(): Readings<typeof SERVICE_METRICS> {
    this.accrueAll();
    const { vms, short, shortfall, demand, withheld, activeHosts, shortHosts } = this.totals;
    const slatah = shortHosts / activeHosts;
    const pdm = withheld / demand;
    return {
      'violations.probability': short / vms,
      'violations.size': shortfall / short,
      slatah,
      pdm,
      slav: slatah * pdm,
    };
  }

  private readonly shareAll = (): void => {
    for (const server of this.due) this.share(server);
    this.due.length = 0;
  };

  /** A migrating VM is slowed on its source, and also loads its target. */
  private partOn(server: Server, vm: Guest): number {
    if (!vm.isCopying) return vm.host === server ? 1 : 0;
    return vm.host === server ? 1 - this.overheads.slowdown : this.overheads.targetLoad;
  }

  private share(server: Server): void {
    const account = this.accounts[server.id];
    this.accrue(account);
    account.isDue = false;
    account.short = account.shortfall = account.withheld = 0;
    let load = 0;
    let isMoving = false;
    for (const vm of server.holding) {
      load += vm.wanted;
      isMoving ||= vm.isMoving;
    }
    account.vms = server.holding.length;
    account.demand = load;
    // Nine times in ten, every VM simply gets what it wants.
    if (isMoving || load > server.cores || this.metersVms) this.shareInFull(server, account);
    else this.fleet.setLoad(server.id, 1000 * load);
  }

  private shareInFull(server: Server, account: Account): void {
    const { holding, cores } = server;
    const demands = holding.map((vm) => vm.wanted * this.partOn(server, vm));
    const grants =
      sum(demands) > cores * ROUNDING
        ? this.sharing(
            [...demands],
            holding.map((vm) => vm.held.cores),
            cores,
          )
        : demands;
    this.fleet.setLoad(server.id, 1000 * sum(grants));
    account.vms = account.demand = 0;
    for (let i = 0; i < holding.length; i++) {
      const vm = holding[i];
      if (vm.host !== server) continue;
      const { wanted } = vm;
      if (this.metersVms) vm.serve(this.world.sim.now, grants[i]);
      account.vms++;
      account.demand += wanted;
      account.withheld += wanted - demands[i];
      if (wanted <= grants[i] * ROUNDING) continue;
      account.short++;
      account.shortfall += 1 - grants[i] / wanted;
    }
  }

  private accrue(account: Account): void {
    const { totals } = this;
    const seconds = this.world.sim.now - account.since;
    account.since = this.world.sim.now;
    if (account.vms === 0) return;
    totals.activeHosts += seconds;
    totals.vms += account.vms * seconds;
    totals.demand += account.demand * seconds;
    if (account.short === 0) return;
    totals.shortHosts += seconds;
    totals.short += account.short * seconds;
    totals.shortfall += account.shortfall * seconds;
    totals.withheld += account.withheld * seconds;
  }

  private accrueAll(): void {
    for (const account of this.accounts) this.accrue(account);
  }
}
