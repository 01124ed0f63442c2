/** What the users and controllers of one run share. */
import { Network, type Route } from '../../infra/network.ts';
import type { Placement } from '../../infra/placement.ts';
import { Trials } from '../../infra/trials.ts';
import type { World } from '../../infra/world.ts';
import type { Random } from '../../kernel/random.ts';
import type { Sim } from '../../kernel/sim.ts';
import { Administrator } from './administrator.ts';
import { Catalogue, type VmType } from './catalogue.ts';
import { Counts } from './counts.ts';
import { GroupList } from './group-list.ts';
import { HEADQUARTERS } from './layout.ts';
import { fillsNodes } from './node-placement.ts';
import type { IaasSettings } from './options.ts';
import { Reservations } from './reservations.ts';
import { Terminator } from './terminator.ts';

export class Context {
  readonly sim: Sim;
  readonly catalogue: Catalogue;
  readonly vmTypes: readonly VmType[];
  readonly counts = new Counts();
  readonly reservations = new Reservations(this.counts);
  readonly network: Network;
  /** From a cluster controller to any of its nodes, which share its site. */
  readonly toNodes: Route;
  readonly administrator: Administrator;
  readonly terminator: Terminator;
  /** For the line that a cluster is placing. */
  readonly chosen = new GroupList();
  readonly place: Placement;
  readonly isFirstFit: boolean;
  readonly fillsNodes: boolean;
  readonly nodeRefusals: Trials;
  /** Chooses the VMs that a failure ends. */
  readonly victims: Random;

  constructor(
    readonly world: World,
    readonly settings: IaasSettings,
  ) {
    const { fleet } = settings;
    this.sim = world.sim;
    this.catalogue = new Catalogue(settings.vms.types, fleet.platforms, fleet.overcommit);
    this.vmTypes = this.catalogue.vmTypes;
    this.network = new Network(world, settings.network);
    this.toNodes = this.network.route(HEADQUARTERS, HEADQUARTERS);
    this.administrator = new Administrator(world, settings.administrator, this.counts);
    this.terminator = new Terminator(this);
    this.place = world.policy(settings.placement);
    this.isFirstFit = settings.placement.name === 'first-fit';
    this.fillsNodes = fillsNodes(settings.placement);
    this.nodeRefusals = new Trials(settings.nodes.refusal, world.random('nodes.refusal'));
    this.victims = world.random('vms.victims');
  }
}
