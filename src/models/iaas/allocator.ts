/**
 * A cluster controller at work on one request (section 2.1.3). It asks a node for each VM, all at
 * once, and takes a VM on to another node after a refusal or a timeout. VMs that meet neither are
 * created in groups. All of it happens at one instant, and `seconds` says how long it would take.
 */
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
  /** The VMs of this request whose nodes' replies were lost. */
  private orphans: Reservation | undefined = undefined;
  /** The time spent on the VM in hand. */
  private waited = DOUBLE_ZERO;

  /** `changed` has the nodes that may not be as the view has them. */
  constructor(
    private readonly context: Context,
    private readonly nodes: Nodes,
    private readonly changed: ReadonlyMap<Host, unknown>,
  ) {}

  /** Creates at least every minimum and at least one VM, or nothing. It sets each line's grant. */
  run(request: Request): Reservation | undefined {
    const { counts, reservations, terminator, toNodes } = this.context;
    const { lines } = request;
    this.seconds = 0;
    if (!request.fitsIn(this.nodes.view.counts)) return undefined;
    this.seconds = toNodes.meanRoundTrip;
    const reservation = reservations.open(this.nodes);
    let isEnough = true;
    // With several types all minima come first, so that one type's extras cannot crowd out another.
    for (let i = 0; i < lines.length && isEnough; i++) {
      const { type, min, max } = lines[i];
      lines[i].granted = this.create(reservation, type, lines.length > 1 ? min : max);
      isEnough = lines[i].granted >= min;
    }
    if (isEnough && lines.length > 1) {
      for (const line of lines)
        line.granted += this.create(reservation, line.type, line.max - line.min);
    }
    if (this.orphans) {
      counts.vms.created += this.orphans.size;
      terminator.abandon(this.orphans, request);
      this.orphans = undefined;
    }
    counts.vmsAllocated += reservation.size;
    counts.vms.created += reservation.size;
    if (isEnough && reservation.size > 0) return reservation;
    terminator.stop(reservation, this.seconds);
    return undefined;
  }

  /** Creates up to `count` VMs, and returns how many. */
  private create(reservation: Reservation, type: VmType, count: number): number {
    const { context, changed } = this;
    const { view } = this.nodes;
    const { place, nodeRefusals, fillsNodes } = context;
    const { channel } = context.toNodes;
    const before = reservation.size;
    const wanted = before + count;
    const mayBeWrong = changed.size > 0;
    let node = count > 0 ? place(type, view) : NONE;
    while (node !== NONE) {
      // As many as will meet no lost message and no refusal go in groups, and the next goes alone.
      const clear =
        Math.min(wanted - reservation.size, channel.clearExchanges, nodeRefusals.gap) | 0;
      let left = clear;
      while (left > 0 && node !== NONE && !(mayBeWrong && changed.has(node))) {
        const group = fillsNodes ? Math.min(left, view.room(node, type)) : 1;
        reservation.create(node, type, group);
        left -= group;
        node = reservation.size < wanted ? place(type, view) : NONE;
      }
      channel.exchange(clear - left);
      nodeRefusals.pass(clear - left);
      if (node === NONE || !this.createOne(reservation, type, node)) break;
      node = reservation.size < wanted ? place(type, view) : NONE;
    }
    return reservation.size - before;
  }

  /** Takes one VM from node to node, starting at `first`, until one accepts it or none is left. */
  private createOne(reservation: Reservation, type: VmType, first: Host): boolean {
    const { context, tried } = this;
    const { view } = this.nodes;
    let node = first;
    this.waited = 0;
    while (node !== NONE && !this.ask(reservation, type, node)) {
      if (view.isOpen(node)) tried.push(node);
      view.close(node);
      node = context.place(type, view);
      if (node !== NONE) context.counts.nodeReallocations++;
    }
    for (let each = tried.pop(); each !== undefined; each = tried.pop())
      view.open(each, view.type(each));
    this.seconds = Math.max(this.seconds, this.waited);
    return node !== NONE;
  }

  /** One exchange with a node. Says whether the controller heard that the VM was created. */
  private ask(reservation: Reservation, type: VmType, node: Host): boolean {
    const { toNodes, nodeRefusals, reservations, settings } = this.context;
    const { nodes } = this;
    const fits = !this.changed.has(node) || nodes.isAsSeen(node);
    const arrives = toNodes.channel.send() && (fits || nodes.isOn(node));
    const accepts = arrives && fits && !nodeRefusals.fails();
    const answers = arrives && toNodes.channel.send();
    this.waited += answers ? toNodes.meanRoundTrip : settings.clusters.timeout;
    // The view was wrong, so the node gets nothing more until it has been polled.
    if (!fits) nodes.see(node, false);
    if (!accepts) return false;
    const owner = answers ? reservation : (this.orphans ??= reservations.open(nodes));
    owner.create(node, type, 1);
    return answers;
  }
}
