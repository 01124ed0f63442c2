/**
 * How many VMs of each type fit in a cluster, and a bitmap for each type of the nodes where one
 * does. An estimate then visits no node, and first fit skips 32 full ones at a time.
 *
 * On most nodes only the cores can run out. Those are counted by their level, the cores that are
 * free, so that a change touches two counters and the bits of the types that it lets in or shuts out.
 */
import type { Host } from '../../infra/host.ts';
import { grown } from '../../kernel/arrays.ts';
import { NONE } from '../../kernel/sim.ts';
import type { VmType } from './catalogue.ts';

export class FitCounts {
  private readonly width: number;
  /** By level: how many nodes are at it, and how many types fit there. */
  private readonly nodesAt: Int32Array;
  private readonly typesAt: Int32Array;
  /** By level: how many nodes are at it or above. It is summed when needed. */
  private readonly atLeast: Int32Array;
  private isSummed = true;
  /** By type: the VMs that fit on the nodes that are not counted by level. */
  private readonly others: Float64Array;
  /** A row for each 32 nodes, with a column for each type. */
  private bitmaps = new Int32Array(0);
  private rows = 0;
  /** By type: no earlier row has a bit set. */
  private readonly firstRows: Int32Array;

  /** `types` must be in rising order of cores. */
  constructor(types: readonly VmType[], mostCores: number) {
    this.width = types.length;
    this.nodesAt = new Int32Array(mostCores + 1);
    this.atLeast = new Int32Array(mostCores + 1);
    this.typesAt = this.nodesAt.map((_, level) => types.filter((it) => it.cores <= level).length);
    this.others = new Float64Array(types.length);
    this.firstRows = new Int32Array(types.length);
  }

  /** The node starts at level 0. */
  addNode(node: Host): void {
    this.rows = (node >> 5) + 1;
    if (this.rows * this.width > this.bitmaps.length) {
      this.bitmaps = grown(this.bitmaps, this.rows * this.width);
    }
  }

  move(node: Host, from: number, to: number): void {
    const { nodesAt, typesAt, bitmaps, firstRows } = this;
    nodesAt[from]--;
    nodesAt[to]++;
    this.isSummed = false;
    const before = typesAt[from];
    const after = typesAt[to];
    const row = node >> 5;
    const start = row * this.width;
    for (let type = after; type < before; type++) bitmaps[start + type] ^= 1 << node;
    for (let type = before; type < after; type++) {
      bitmaps[start + type] ^= 1 << node;
      if (row < firstRows[type]) firstRows[type] = row;
    }
  }

  /** For a node that stays at level 0: adds all its room for one type, or takes all of it off. */
  tally(node: Host, { index }: VmType, room: number): void {
    if (room === 0) return;
    this.others[index] += room;
    this.bitmaps[(node >> 5) * this.width + index] ^= 1 << node;
    this.firstRows[index] = Math.min(this.firstRows[index], node >> 5);
  }

  total({ index, cores }: VmType): number {
    const { atLeast, nodesAt } = this;
    if (!this.isSummed) {
      for (let level = nodesAt.length - 1, nodes = 0; level > 0; level--) {
        atLeast[level] = nodes += nodesAt[level];
      }
      this.isSummed = true;
    }
    // A node has room for one more at each multiple of the type's cores up to its level.
    let total = 0;
    for (let level = cores; level < atLeast.length; level += cores) total += atLeast[level];
    return total + this.others[index];
  }

  /** The first node after `after` with room for one, or NONE. */
  next({ index }: VmType, after: Host): Host {
    const { bitmaps, firstRows, rows, width } = this;
    const start = Math.max(after + 1, firstRows[index] << 5);
    let mask = -1 << start;
    for (let row = start >> 5; row < rows; row++, mask = -1) {
      const bits = bitmaps[row * width + index] & mask;
      if (bits === 0) continue;
      if (after < 0) firstRows[index] = row;
      return (row << 5) + 31 - Math.clz32(bits & -bits);
    }
    return NONE;
  }
}
