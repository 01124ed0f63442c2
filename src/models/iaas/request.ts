/** A Run Instances request: a minimum and a maximum for each of one or more VM types. */
import type { VmType } from './catalogue.ts';
import type { FitCounts } from './fit-counts.ts';

export class Line {
  /** How many of this type the minima of the earlier lines crowd out, where cores can tell. */
  crowded = 0;
  /** By the cluster that tried last. */
  granted = 0;
  /** After the grant: how many the user believes it has, and how many it wants. */
  held = 0;
  target = 0;

  constructor(
    readonly type: VmType,
    public min: number,
    public max: number,
  ) {}
}

export class Request {
  /** The VMs of a full grant. */
  max = 0;
  /** Copied from the first line, which spares most polls three cache misses. */
  leadType = 0;
  leadMin = 0;
  isMixed = false;

  /** The largest VM type comes first, since it is the hardest to place. */
  constructor(
    readonly lines: readonly Line[],
    readonly purpose: 'creation' | 'relocation',
  ) {
    this.addUp();
  }

  /** Call it after changing the lines. */
  addUp(): void {
    let cores = 0;
    this.max = 0;
    for (const line of this.lines) {
      line.crowded = line.type.isBoundByCores ? Math.ceil(cores / line.type.cores) | 0 : 0;
      cores += line.min * line.type.cores;
      this.max += line.max;
    }
    this.leadType = this.lines[0].type.index;
    this.leadMin = this.lines[0].min;
    this.isMixed = this.lines.length > 1;
  }

  /** Whether a cluster with this room expects to meet every minimum. */
  fitsIn(room: FitCounts): boolean {
    for (const { type, min, crowded } of this.lines) {
      if (room.total(type) - crowded < min) return false;
    }
    return true;
  }
}
