/**
 * A cluster controller at work on one request (section 2.1.3). It asks a node for each VM, all at
 * once, and takes a VM on to another node after a refusal or a timeout. VMs that meet neither are
 * created in groups. All of it happens at one instant, and `seconds` says how long it would take.
 */
import { ON } from '../../infra/host-state.ts';
import type { Host } from '../../infra/host.ts';
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
import { NONE } from '../../kernel/sim.ts';
import type { VmType } from './catalogue.ts';
import type { Context } from './context.ts';
import type { Nodes } from './nodes.ts';
import type { Request } from './request.ts';
import type { Reservation } from './reservations.ts';

export class Allocator {
  /** The time that the last request spent waiting for nodes. */
  seconds = DOUBLE_ZERO;

  private readonly tried: Host[] = [];
  /** The time spent on the VM in hand. */
  private waited = DOUBLE_ZERO;

  /** `surprised` hears of a node that is not as the view had it, and must close it there. */
  constructor(
    private readonly context: Context,
    private readonly nodes: Nodes,
    private readonly surprised: (node: Host) => void,
  ) {}

  /** Creates at least every minimum and at least one VM, or nothing. It sets each line's grant. */
  run(request: Request): Reservation | undefined {
    const { counts, reservations, terminator, toNodes } = this.context;
    const { lines } = request;
    this.seconds = 0;
    if (request.offer(this.nodes.room) === 0) return undefined;
    this.seconds = toNodes.meanRoundTrip;
    const reservation = reservations.open(this.nodes);
    let isEnough = true;
    // With several types all minima come first, so that one type's extras cannot crowd out another.
    for (let i = 0; i < lines.length && isEnough; i++) {
      const { type, min, max } = lines[i];
      lines[i].granted = this.create(request, reservation, type, lines.length > 1 ? min : max);
      isEnough = lines[i].granted >= min;
    }
    if (isEnough && lines.length > 1) {
      for (const line of lines)
        line.granted += this.create(request, reservation, line.type, line.max - line.min);
    }
    counts.vmsAllocated += reservation.size;
    if (isEnough && reservation.size > 0) return reservation;
    terminator.stop(reservation, this.seconds);
    return undefined;
  }

  /** Creates up to `count` VMs, and returns how many. */
  private create(request: Request, reservation: Reservation, type: VmType, count: number): number {
    const { context, nodes } = this;
    const { place, nodeRefusals, fillsNodes } = context;
    const { channel } = context.toNodes;
    let left = count;
    while (left > 0 && nodes.room.total(type) > 0) {
      const node = place(type, nodes.view);
      if (node === NONE) break;
      const room = fillsNodes ? nodes.room.room(node, type) : 1;
      const group = Math.min(left, room, channel.clearExchanges, nodeRefusals.gap) | 0;
      if (group > 0 && this.claim(reservation, node, type, group)) {
        channel.exchange(group);
        nodeRefusals.pass(group);
        left -= group;
      } else if (this.createOne(request, reservation, type, node)) left--;
      else break;
    }
    return count - left;
  }

  /** Takes one VM from node to node, starting at `first`, until one accepts it or none is left. */
  private createOne(
    request: Request,
    reservation: Reservation,
    type: VmType,
    first: Host,
  ): boolean {
    const { context, tried } = this;
    const { view } = this.nodes;
    let node = first;
    this.waited = 0;
    while (node !== NONE && !this.ask(request, reservation, type, node)) {
      if (view.isOpen(node)) tried.push(node);
      view.setOpen(node, false);
      node = context.place(type, view);
      if (node !== NONE) context.counts.nodeReallocations++;
    }
    for (let each = tried.pop(); each !== undefined; each = tried.pop()) view.setOpen(each, true);
    this.seconds = Math.max(this.seconds, this.waited);
    return node !== NONE;
  }

  /** One exchange with a node. Says whether the controller heard that the VM was created. */
  private ask(request: Request, reservation: Reservation, type: VmType, node: Host): boolean {
    const { toNodes, nodeRefusals, reservations, terminator, settings } = this.context;
    const { fleet } = this.nodes;
    const fits = fleet.capacity.fits(node, type);
    const arrives = toNodes.channel.send() && fleet.state(node) === ON;
    const accepts = arrives && fits && !nodeRefusals.fails();
    const answers = arrives && toNodes.channel.send();
    this.waited += answers ? toNodes.meanRoundTrip : settings.clusters.timeout;
    if (!fits) this.surprised(node);
    if (!accepts) return false;
    if (answers) return this.claim(reservation, node, type, 1);
    const orphan = reservations.open(this.nodes);
    this.claim(orphan, node, type, 1);
    terminator.abandon(orphan, request);
    return false;
  }

  private claim(reservation: Reservation, node: Host, type: VmType, count: number): boolean {
    const lease = this.nodes.create(node, type, count, reservation.id);
    if (lease === NONE) return false;
    reservation.add(lease, count);
    this.context.counts.vms.created += count;
    return true;
  }
}
