/**
 * Shares out each host's cores, and adds up how well its VMs are served. A host is shared afresh
 * at the end of each instant in which it changed, so the sums are exact.
 */
import type { Fleet } from '../../infra/fleet.ts';
import type { Metrics, Readings } from '../../infra/outputs.ts';
import type { World } from '../../infra/world.ts';
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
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
    const { now } = this.world.sim;
    const { holding } = server;
    const { cores, speed } = server.type;
    const account = this.accounts[server.id];
    this.accrue(account);
    account.isDue = false;
    account.vms = account.short = account.shortfall = account.demand = account.withheld = 0;

    let load = 0;
    for (const vm of holding) load += vm.wants(speed) * this.partOn(server, vm);
    const grants = load > cores * ROUNDING ? this.ration(server) : undefined;
    if (grants) load = grants.reduce((total, grant) => total + grant);
    this.fleet.setLoad(server.id, 1000 * load);

    for (let i = 0; i < holding.length; i++) {
      const vm = holding[i];
      if (vm.host !== server) continue;
      const wanted = vm.wants(speed);
      const allowed = wanted * this.partOn(server, vm);
      const granted = grants ? grants[i] : allowed;
      vm.serve(now, granted);
      account.vms++;
      account.demand += wanted;
      account.withheld += wanted - allowed;
      if (wanted <= granted * ROUNDING) continue;
      account.short++;
      account.shortfall += 1 - granted / wanted;
    }
  }

  private ration(server: Server): readonly number[] {
    const { cores, speed } = server.type;
    return this.sharing(
      server.holding.map((vm) => vm.wants(speed) * this.partOn(server, vm)),
      server.holding.map((vm) => vm.held.cores),
      cores,
    );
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
