/**
 * A cluster controller: it keeps its view of the nodes up to date, relocates the VMs that they lose,
 * and adds and removes nodes (sections 2.2.1.3 and 2.2.2.1).
 */
import { DOWN, ON } from '../../infra/host-state.ts';
import type { Host } from '../../infra/host.ts';
import type { Lease } from '../../infra/leases.ts';
import type { Route } from '../../infra/network.ts';
import type { ShapeIndex } from '../../infra/shape-index.ts';
import { type Distribution, empirical } from '../../kernel/distributions.ts';
import { sum } from '../../kernel/maths.ts';
import type { Random } from '../../kernel/random.ts';
import { NONE } from '../../kernel/sim.ts';
import { Allocator } from './allocator.ts';
import type { VmType } from './catalogue.ts';
import type { Context } from './context.ts';
import { Answers } from './counts.ts';
import { HEADQUARTERS } from './layout.ts';
import { Nodes } from './nodes.ts';
import { Line, Request } from './request.ts';
import type { Reservation } from './reservations.ts';

interface Loss {
  readonly reservation: Reservation;
  readonly type: VmType;
  readonly count: number;
}

export class Cluster {
  readonly nodes: Nodes;
  readonly room: ShapeIndex;
  readonly allocator: Allocator;
  /** From the cloud controller. */
  readonly link: Route;
  answers = new Answers();
  /** The number of the last poll to which its answer did not arrive. */
  silentIn = NONE;
  /** The nodes that have not been removed. */
  readonly members = new Set<Host>();

  /** Nodes that have changed since the controller last heard, with the VMs that they have lost. */
  private readonly news = new Map<Host, Loss[]>();
  private readonly platformIndex: Distribution;
  private readonly random: Random;

  constructor(
    private readonly context: Context,
    readonly id: number,
    readonly site: number,
    size: number,
  ) {
    const { world, vmTypes, platforms, network, settings, counts } = context;
    this.nodes = new Nodes(world, {
      vmTypes,
      overcommit: settings.fleet.overcommit,
      isMetered: platforms[0].power !== undefined,
      evicted: (lease) => this.evict(lease),
    });
    this.room = this.nodes.room;
    this.allocator = new Allocator(context, this.nodes, (node) => this.nodes.see(node, false));
    this.link = network.route(HEADQUARTERS, site);
    this.random = world.random('fleet.platforms', id);
    this.platformIndex = empirical(
      platforms.map((_, i) => i),
      platforms.map(({ weight }) => weight),
    );
    this.addNodes(size);
    this.nodes.fleet.onStateChange((node, from, to) => {
      if (to === DOWN) counts.nodeCrashes++;
      if (to === DOWN || from === DOWN) this.changed(node);
    });
  }

  /** The cores of VMs that are gone, and that the controller still believes in. */
  get coresLostUnseen(): number {
    return sum([...this.news.values()].flat().map(({ type, count }) => type.cores * count));
  }

  addNodes(count: number): void {
    for (let i = 0; i < count; i++) {
      const platform = this.context.platforms[this.platformIndex.sample(this.random)];
      this.members.add(this.nodes.add(platform));
    }
  }

  /** Relocates the VMs of these nodes to the others, and shuts them down. */
  removeNodes(leaving: readonly Host[]): void {
    const { toNodes, administrator } = this.context;
    const { fleet } = this.nodes;
    this.evacuate(leaving);
    for (const node of leaving) {
      const { channel } = toNodes;
      if (channel.send() && fleet.state(node) === ON && channel.send()) fleet.retire(node);
      else administrator.assign(() => fleet.retire(node));
    }
  }

  /** Ends what is left of its VMs, and shuts down all its nodes. */
  shutDown(): void {
    const { sim, administrator } = this.context;
    const leaving = [...this.members];
    if (this.link.request(sim.now) && this.link.reply(sim.now)) {
      this.removeNodes(leaving);
      return;
    }
    this.evacuate(leaving);
    administrator.assign(() => {
      for (const node of leaving) this.nodes.fleet.retire(node);
    });
  }

  /** The periodic Describe Resources. Only the answers that bring news are worked out. */
  pollNodes(): void {
    const { channel } = this.context.toNodes;
    const down = Math.min(this.nodes.fleet.count(DOWN), this.members.size);
    channel.sent += down;
    channel.expect(this.members.size - down);
    if (this.news.size > 0) this.hear([...this.news.keys()]);
  }

  /** Notes a change to a node that the controller has not heard of. */
  changed(node: Host): Loss[] {
    let losses = this.news.get(node);
    if (!losses) this.news.set(node, (losses = []));
    return losses;
  }

  /** Ends `count` VMs of a lease, unknown to the controller. */
  evict(lease: Lease, count: number = this.nodes.fleet.leases.count(lease)): void {
    const { nodes, context } = this;
    const { leases } = nodes.fleet;
    const reservation = context.reservations.get(leases.owner(lease));
    this.changed(leases.host(lease)).push({ reservation, type: nodes.typeOf(lease), count });
    reservation.remove(reservation.leases.indexOf(lease), count);
    nodes.destroyUnseen(lease, count);
    context.counts.vms.evicted += count;
  }

  /** The controller learns the truth about these nodes, and relocates the VMs that they lost. */
  hear(changed: readonly Host[]): void {
    const { nodes, news } = this;
    const losses: Loss[] = [];
    for (const node of changed) {
      for (const loss of news.get(node) ?? []) {
        nodes.view.give(node, loss.type, loss.count);
        losses.push(loss);
      }
      news.delete(node);
      nodes.see(node, nodes.fleet.state(node) === ON && this.members.has(node));
    }
    for (const loss of losses) this.relocate(loss);
  }

  private evacuate(leaving: readonly Host[]): void {
    const { leases } = this.nodes.fleet;
    for (const node of leaving) {
      this.members.delete(node);
      while (leases.first(node) !== NONE) this.evict(leases.first(node));
    }
    this.hear(leaving);
  }

  private relocate({ reservation, type, count }: Loss): void {
    const { holder } = reservation;
    if (!holder) return;
    const moved = this.allocator.run(new Request([new Line(type, 1, count)], 'relocation'));
    const saved = moved?.size ?? 0;
    if (moved) this.context.reservations.merge(moved, reservation);
    this.context.counts.vmsRelocated += saved;
    if (saved < count) holder.lose(type, count - saved);
  }
}
