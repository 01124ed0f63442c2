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
import type { Catalogue, VmType } from './catalogue.ts';

export class FitCounts {
  /**
   * Four tables, in one array to spare cache lines. By level: how many nodes are at it. By level: how
   * many are at it or above, summed when needed. By type: a row before which no bit is set. The
   * bitmaps: a row for each 32 nodes, with a column for each type.
   */
  private cells: Int32Array;
  private readonly atLeast: number;
  private readonly firstRows: number;
  private readonly bitmaps: number;

  private readonly width: number;
  private rows = 0;
  private isSummed = true;
  /** By level: how many types fit there. */
  private readonly typesAt: Int32Array;
  /** By type: the VMs that fit on the nodes that are not counted by level. */
  private readonly others: number[];

  constructor({ vmTypes, typesAt }: Catalogue) {
    this.width = vmTypes.length;
    this.typesAt = typesAt;
    this.atLeast = typesAt.length;
    this.firstRows = 2 * typesAt.length;
    this.bitmaps = this.firstRows + this.width;
    this.cells = new Int32Array(this.bitmaps);
    this.others = new Array<number>(this.width).fill(0);
  }

  /** The node starts at level 0. */
  addNode(node: Host): void {
    this.rows = (node >> 5) + 1;
    const end = this.bitmaps + this.rows * this.width;
    if (end > this.cells.length) this.cells = grown(this.cells, end);
  }

  /** Moves a node down from one level to another. */
  lower(node: Host, from: number, to: number): void {
    const { cells, typesAt } = this;
    cells[from]--;
    cells[to]++;
    this.isSummed = false;
    const start = this.bitmaps + Math.imul(node >> 5, this.width);
    const end = start + typesAt[from];
    for (let at = start + typesAt[to]; at < end; at++) cells[at] ^= 1 << node;
  }

  raise(node: Host, from: number, to: number): void {
    const { cells, typesAt, firstRows } = this;
    cells[from]--;
    cells[to]++;
    this.isSummed = false;
    const row = node >> 5;
    const start = this.bitmaps + Math.imul(row, this.width);
    for (let type = typesAt[from], end = typesAt[to]; type < end; type++) {
      cells[start + type] ^= 1 << node;
      if (row < cells[firstRows + type]) cells[firstRows + type] = row;
    }
  }

  /** For a node that stays at level 0: adds all its room for one type, or takes all of it off. */
  tally(node: Host, { index }: VmType, room: number): void {
    if (room === 0) return;
    const { cells, firstRows } = this;
    this.others[index] += room;
    cells[this.bitmaps + (node >> 5) * this.width + index] ^= 1 << node;
    cells[firstRows + index] = Math.min(cells[firstRows + index], node >> 5);
  }

  total({ index, cores }: VmType): number {
    const { cells, atLeast, firstRows } = this;
    if (!this.isSummed) {
      for (let level = atLeast - 1, nodes = 0; level > 0; level--) {
        cells[atLeast + level] = nodes += cells[level];
      }
      this.isSummed = true;
    }
    // A node has room for one more at each multiple of the type's cores up to its level.
    let total = this.others[index];
    for (let at = atLeast + cores; at < firstRows; at += cores) total += cells[at];
    return total;
  }

  /** The first node with room for one, or NONE. */
  first(type: number): Host {
    const { cells, rows, width } = this;
    const column = this.bitmaps + type;
    for (let row = cells[this.firstRows + type]; row < rows; row++) {
      const bits = cells[column + Math.imul(row, width)];
      if (bits === 0) continue;
      cells[this.firstRows + type] = row;
      return lowest(row, bits);
    }
    return NONE;
  }

  /** The first node after `after` with room for one, or NONE. */
  next({ index }: VmType, after: Host): Host {
    if (after < 0) return this.first(index);
    const { cells, rows, width } = this;
    const start = Math.max(after + 1, cells[this.firstRows + index] << 5);
    for (let row = start >> 5, mask = -1 << start; row < rows; row++, mask = -1) {
      const bits = cells[this.bitmaps + row * width + index] & mask;
      if (bits !== 0) return lowest(row, bits);
    }
    return NONE;
  }
}

function lowest(row: number, bits: number): Host {
  return (row << 5) | (31 - Math.clz32(bits & (~bits + 1)));
}
