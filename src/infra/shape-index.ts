/**
 * For a few asks known in advance, such as a catalogue of VM types: how many of each fit on every
 * host and on all of them, and a bitmap of the hosts where one does. Asking how much room there is
 * then costs nothing, and first fit skips 32 full hosts at a time.
 */
import { grown } from '../kernel/arrays.ts';
import { NONE } from '../kernel/sim.ts';
import type { Capacity, Finder, Watcher } from './capacity.ts';
import type { Ask, Host } from './host.ts';

/** An ask for at least some cores, which knows its place in the list of shapes. */
export interface Shape extends Ask {
  readonly index: number;
}

export class ShapeIndex implements Watcher, Finder {
  private readonly totals: Float64Array;
  /** A row for each host, with a column for each shape. */
  private rooms = new Int32Array(0);
  /** A row for each 32 hosts, with a column for each shape. */
  private bitmaps = new Int32Array(0);
  /** By shape: no earlier row of the bitmap has a bit set. */
  private readonly firstRows: Int32Array;

  constructor(
    private readonly capacity: Capacity,
    private readonly shapes: readonly Shape[],
  ) {
    this.totals = new Float64Array(shapes.length);
    this.firstRows = new Int32Array(shapes.length);
    for (let host = 0; host < capacity.size; host++) this.changed(host);
    capacity.watch(this);
    capacity.findWith(this);
  }

  /** How many of one shape fit on all hosts. */
  total(shape: Shape): number {
    return this.totals[shape.index];
  }

  room(host: Host, shape: Shape): number {
    return this.rooms[host * this.shapes.length + shape.index];
  }

  changed(host: Host): void {
    const { capacity, shapes, totals, firstRows } = this;
    const width = shapes.length;
    if ((host + 1) * width > this.rooms.length) this.grow(host);
    const { rooms, bitmaps } = this;
    const millicores = capacity.isOpen(host) ? capacity.freeMillicores(host) : 0;
    const memory = capacity.freeMemory(host);
    const disk = capacity.freeDisk(host);
    const row = host >> 5;
    for (let i = 0; i < width; i++) {
      const shape = shapes[i];
      // Cores usually bind, and then one division does.
      let room = (millicores / shape.millicores) | 0;
      const isExact = room * shape.memory <= memory && room * shape.disk <= disk;
      if (!isExact || shape.hostTypes !== undefined || shape.security > 0)
        room = capacity.room(host, shape);
      const before = rooms[host * width + i];
      if (room === before) continue;
      rooms[host * width + i] = room;
      totals[i] += room - before;
      if (room === 0 || before === 0) bitmaps[row * width + i] ^= 1 << host;
      if (row < firstRows[i]) firstRows[i] = row;
    }
  }

  next(ask: Ask, after: Host): Host {
    const { bitmaps, firstRows } = this;
    const { index } = ask as Shape;
    if (this.shapes[index] !== ask) return this.scan(ask, after);
    const width = this.shapes.length;
    const rows = (this.capacity.size + 31) >> 5;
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

  /** A user's policy may ask about anything. */
  private scan(ask: Ask, after: Host): Host {
    for (let host = after + 1; host < this.capacity.size; host++)
      if (this.capacity.fits(host, ask)) return host;
    return NONE;
  }

  private grow(host: Host): void {
    const width = this.shapes.length;
    const rows = (host >> 5) + 1;
    this.rooms = grown(this.rooms, 32 * rows * width);
    this.bitmaps = grown(this.bitmaps, this.rooms.length / 32);
  }
}
