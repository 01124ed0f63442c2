/**
 * How VMs end, and the control of those that lost messages leave behind (section 2.2.2.2). A
 * termination goes from user to cloud, to cluster, and to the node of each VM. Each sender repeats
 * it until the next confirms, and the whole chain is worked out when it starts.
 */
import type { Route } from '../../infra/network.ts';
import type { Sim } from '../../kernel/sim.ts';
import type { Administrator } from './administrator.ts';
import type { Counts } from './counts.ts';
import type { IaasSettings } from './options.ts';
import type { Request } from './request.ts';
import type { Reservation, Reservations } from './reservations.ts';

export interface TerminatorSetup {
  readonly sim: Sim;
  readonly settings: IaasSettings;
  readonly counts: Counts;
  readonly reservations: Reservations;
  readonly administrator: Administrator;
  readonly toNodes: Route;
}

export class Terminator {
  private readonly closes: number;

  constructor(private readonly setup: TerminatorSetup) {
    const { sim, reservations } = setup;
    this.closes = sim.on((id) => reservations.close(reservations.get(id)));
  }

  /** These VMs were created, but the message that said so was lost or came too late. */
  abandon(reservation: Reservation, { purpose }: Request): void {
    const { sim, settings, counts } = this.setup;
    const { control, lifetime } = settings.orphans;
    counts.orphans[purpose] += reservation.size;
    reservation.isOrphaned = true;
    reservation.fate = control ? 'reclaimed' : 'leaked';
    if (control) sim.after(lifetime, this.closes, reservation.id);
  }

  /** A user's Terminate Instances. */
  terminate(reservation: Reservation, toCloud: Route, toCluster: Route): void {
    reservation.holder = undefined;
    let delay = this.insist(toCloud, 0);
    if (delay < Infinity) delay = this.insist(toCluster, delay);
    if (delay > 0) this.orphan(reservation);
    if (delay < Infinity) this.stop(reservation, delay);
    else this.end(reservation, delay);
  }

  /** The cluster controller tells the node of each VM, `delay` seconds from now. */
  stop(reservation: Reservation, delay: number): void {
    const { channel } = this.setup.toNodes;
    if (channel.clearExchanges >= reservation.size) channel.exchange(reservation.size);
    else
      for (let i = reservation.leases.length - 1; i >= 0; i--)
        this.stopLease(reservation, i, delay);
    this.end(reservation, delay);
  }

  /** Each VM whose node hears late moves to a reservation of its own. */
  private stopLease(reservation: Reservation, position: number, delay: number): void {
    const { toNodes, reservations } = this.setup;
    const { nodes, leases } = reservation;
    let left = nodes.fleet.leases.count(leases[position]);
    for (; (left -= toNodes.channel.exchange(left)) > 0; left--) {
      const heard = this.insist(toNodes, delay);
      if (heard === delay) continue;
      const late = reservations.open(nodes);
      reservation.move(position, 1, late);
      late.isOrphaned = reservation.isOrphaned;
      this.orphan(late);
      this.end(late, heard);
    }
  }

  /** Repeats a request from `delay` on until it is confirmed. Returns when it first arrived. */
  private insist(route: Route, delay: number): number {
    const { now } = this.setup.sim;
    const { control, retryAfter, retryFor } = this.setup.settings.orphans;
    const patience = control ? retryFor : 0;
    let arrived = Infinity;
    for (let waited = 0; waited <= patience; waited = 2 * waited + retryAfter) {
      if (!route.request(now + delay + waited)) continue;
      arrived = Math.min(arrived, delay + waited);
      if (route.reply(now + delay + waited)) break;
    }
    return arrived;
  }

  private orphan(reservation: Reservation): void {
    if (!reservation.isOrphaned) this.setup.counts.orphans.termination += reservation.size;
    reservation.isOrphaned = true;
  }

  /** The nodes hear after `delay`, or never. */
  private end(reservation: Reservation, delay: number): void {
    const { sim, settings, administrator, reservations } = this.setup;
    if (delay < Infinity) {
      sim.after(delay + settings.vms.linger, this.closes, reservation.id);
    } else if (settings.orphans.control) {
      reservation.fate = 'reclaimed';
      administrator.assign(() => reservations.close(reservation));
    } else {
      reservation.fate = 'leaked';
    }
  }
}
