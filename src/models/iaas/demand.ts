/** What all users share. */
import type { Route } from '../../infra/network.ts';
import { Trials } from '../../infra/trials.ts';
import type { Random } from '../../kernel/random.ts';
import type { Cloud } from './cloud.ts';
import type { Context } from './context.ts';
import { HEADQUARTERS, reservedSites } from './layout.ts';
import { Mix } from './mix.ts';
import { Line, Request } from './request.ts';
import type { UserSettings } from './user-options.ts';

export class Demand {
  readonly settings: UserSettings;
  readonly mix: Mix;
  /** For what users ask for, how they wait and retry, and what they do while holding. */
  readonly asking: Random;
  readonly waiting: Random;
  readonly holding: Random;
  /** To the cloud controller, from each site that the cloud does not use. */
  readonly routes: Route[] = [];

  readonly bootFailures: Trials;
  readonly vmCrashes: Trials;
  /** A user's request until its first cycle. */
  readonly placeholder: Request;
  /** The VMs that users are paying for, by type. */
  readonly held: Int32Array;

  private readonly illFormed: Trials;
  /** Almost no timeout is shorter, so quicker answers need not draw one. */
  private readonly shortestTimeout: number;

  constructor(
    readonly context: Context,
    readonly cloud: Cloud,
  ) {
    const { world, settings, vmTypes, network } = context;
    this.settings = settings.users;
    this.asking = world.random('users.asking');
    this.waiting = world.random('users.waiting');
    this.holding = world.random('users.holding');
    this.mix = new Mix(world, settings.users, vmTypes, settings.duration);
    for (let site = reservedSites(settings); site < settings.network.sites; site++) {
      this.routes.push(network.route(site, HEADQUARTERS));
    }
    this.illFormed = new Trials(settings.users.illFormed, world.random('users.illFormed'));
    this.bootFailures = new Trials(settings.vms.bootFailure, world.random('vms.bootFailure'));
    this.vmCrashes = new Trials(settings.vms.crash, world.random('vms.crash'));
    this.placeholder = new Request([new Line(vmTypes[0], 0, 0)], 'creation');
    this.held = new Int32Array(vmTypes.length);
    this.shortestTimeout = settings.users.timeout.quantile(1e-9);
  }

  /** How long a user waits for an answer that takes `seconds`, which is Infinity for a lost one. */
  waitFor(seconds: number): number {
    if (seconds <= this.shortestTimeout) return seconds;
    return Math.min(seconds, this.settings.timeout.sample(this.waiting));
  }

  /** Whether the cloud cannot read the request that has just reached it. */
  isIllFormed(): boolean {
    if (!this.illFormed.fails()) return false;
    this.context.counts.illFormed++;
    return true;
  }
}
