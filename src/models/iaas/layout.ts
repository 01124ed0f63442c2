/** How large clusters are and where they stand (section 2.2.3.1). */
import type { Random } from '../../kernel/random.ts';

interface Sizing {
  readonly clusters: number;
  readonly nodesPerCluster: number;
  readonly sizes: 'uniform' | '80/20';
}

interface Layout {
  readonly use: 'single-site' | 'shared-sites' | 'site-per-cluster';
  readonly sites?: number | undefined;
}

/** The cloud controller's site. The reserved sites come first, and their places are random. */
export const HEADQUARTERS = 0;

const LARGE_SHARE = 0.2;

function sizeOf({ nodesPerCluster, sizes }: Sizing, isLarge: boolean): number {
  if (sizes === 'uniform') return nodesPerCluster;
  return isLarge ? 4 * nodesPerCluster : Math.max(1, Math.round(nodesPerCluster / 4));
}

/** The large clusters come first, which matters because ties go to the lowest number. */
export function initialSizes(fleet: Sizing): number[] {
  const large = Math.round(LARGE_SHARE * fleet.clusters);
  return Array.from({ length: fleet.clusters }, (_, i) => sizeOf(fleet, i < large));
}

export function addedSize(fleet: Sizing, random: Random): number {
  return sizeOf(fleet, random.chance(LARGE_SHARE));
}

export function reservedSites(settings: {
  readonly fleet: Sizing & { readonly maxClusters: number };
  readonly network: { readonly layout: Layout };
  readonly cloud: { readonly reconfiguration: object | undefined };
}): number {
  const { layout } = settings.network;
  if (layout.use === 'single-site') return 1;
  const { clusters, maxClusters } = settings.fleet;
  return layout.sites ?? 1 + Math.max(clusters, settings.cloud.reconfiguration ? maxClusters : 0);
}

/** The site of a new cluster, given those that have one. */
export function siteFor(layout: Layout, reserved: number, taken: number[], random: Random): number {
  if (layout.use !== 'site-per-cluster') return random.integer(reserved);
  const occupied = new Set(taken);
  for (let site = 1; site < reserved; site++) if (!occupied.has(site)) return site;
  return 1 + random.integer(reserved - 1);
}
