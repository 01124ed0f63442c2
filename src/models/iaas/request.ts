/** A Run Instances request: a minimum and a maximum for each of one or more VM types. */
import type { ShapeIndex } from '../../infra/shape-index.ts';
import type { VmType } from './catalogue.ts';

export class Line {
  /** By the cluster that tried last. */
  granted = 0;
  /** How many of this type the minima of the earlier lines crowd out, going by cores. */
  crowded = 0;

  constructor(
    readonly type: VmType,
    readonly min: number,
    readonly max: number,
  ) {}
}

export class Request {
  /** The VMs of a full grant. */
  readonly max: number;

  /** The largest VM type comes first, since it is the hardest to place. */
  constructor(
    readonly lines: readonly Line[],
    readonly purpose: 'creation' | 'relocation',
  ) {
    let cores = 0;
    let max = 0;
    for (const line of lines) {
      line.crowded = Math.ceil(cores / line.type.cores);
      cores += line.min * line.type.cores;
      max += line.max;
    }
    this.max = max;
  }

  /** How many of the VMs a cluster with this room can offer; 0 is a NERA. */
  offer(room: ShapeIndex): number {
    const { lines } = this;
    let offered = 0;
    for (let i = 0; i < lines.length; i++) {
      const { type, min, max, crowded } = lines[i];
      const fits = room.total(type) - crowded;
      if (fits < min) return 0;
      offered += fits < max ? fits : max;
    }
    return offered;
  }
}
