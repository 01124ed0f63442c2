/** The checks at the end of every run: no VM and no room has gone astray. */
import { sum } from '../../kernel/maths.ts';
import type { Cluster } from './cluster.ts';
import type { Context } from './context.ts';
import { Hardware, type Nodes } from './nodes.ts';

function expectEqual(what: string, one: number, other: number): void {
  if (one !== other) throw new Error(`${what} do not add up: ${one} against ${other}`);
}

/** `inherited` is the number of VMs that were alive when counting began. */
export function audit(context: Context, clusters: readonly Cluster[], inherited: number): void {
  const taken = new Map<Nodes, Hardware>(clusters.map(({ nodes }) => [nodes, new Hardware()]));
  let alive = 0;
  for (const { id, nodes, leases, size } of context.reservations.all()) {
    const ledger = nodes.fleet.leases;
    for (const lease of leases) {
      expectEqual('the owners of a lease', ledger.owner(lease), id);
      taken.get(nodes)?.add(nodes.typeOf(lease), ledger.count(lease));
    }
    expectEqual('the VMs of a reservation', sum(leases.map((lease) => ledger.count(lease))), size);
    alive += size;
  }
  for (const cluster of clusters) {
    const { fleet, view } = cluster.nodes;
    const cores = taken.get(cluster.nodes)?.cores ?? 0;
    expectEqual('the cores in use', fleet.capacity.usedMillicores, 1000 * cores);
    expectEqual('the cores in view', view.usedMillicores, 1000 * (cores + cluster.coresLostUnseen));
  }
  const { created, ...ended } = context.counts.vms;
  expectEqual('the VMs on nodes', countVms(clusters), alive);
  expectEqual('the VMs created', inherited + created, sum(Object.values(ended)) + alive);
}

export function countVms(clusters: readonly Cluster[]): number {
  return sum(clusters.map(({ nodes }) => sum(nodes.vms)));
}
