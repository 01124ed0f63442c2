/**
 * A cluster's nodes as its controller believes them to be, and as its placement policy sees them.
 *
 * It stands in for `Capacity`, because a year has some 70 million changes to nodes and their cost
 * is mostly cache misses. VMs are whole cores of a few types, so a node is 24 bytes and not 64, and
 * `FitCounts` can index it.
 */
import type { Watcher } from '../../infra/capacity.ts';
import type { Ask, Host, Pool, Rank } from '../../infra/host.ts';
import { Ranking } from '../../infra/ranking.ts';
import { grown } from '../../kernel/arrays.ts';
import { NONE } from '../../kernel/sim.ts';
import { type Catalogue, type Platform, roomOn, type VmType } from './catalogue.ts';
import { FitCounts } from './fit-counts.ts';

// A node is seen both as six integers and as three doubles.
const FREE_CORES = 0;
const FLAGS = 1;
const STRIDE = 6;
const TAKEN_MEMORY = 1;
const TAKEN_DISK = 2;
const DOUBLES = 3;

const CLOSED = 1;
/** Something other than cores may keep a VM off it. */
const IRREGULAR = 2;

export class NodeView implements Pool {
  size = 0;
  readonly counts: FitCounts;
  /** Virtual cores: those taken, and all on open nodes. */
  takenCores = 0;
  openCores = 0;

  private rows = new Int32Array(16 * STRIDE);
  private bytes = new Float64Array(this.rows.buffer);
  private readonly platforms: Platform[] = [];
  private readonly watchers: Watcher[] = [];
  private readonly rankings = new Map<Rank, Ranking>();

  constructor(private readonly catalogue: Catalogue) {
    this.counts = new FitCounts(catalogue.vmTypes, catalogue.mostCores);
  }

  add(platform: Platform): void {
    const node = this.size++;
    if (this.size * STRIDE > this.rows.length) {
      this.rows = grown(this.rows, 0);
      this.bytes = new Float64Array(this.rows.buffer);
    }
    this.counts.addNode(node);
    this.platforms.push(platform);
    this.rows[node * STRIDE + FREE_CORES] = platform.virtualCores;
    this.rows[node * STRIDE + FLAGS] = CLOSED;
    this.open(node, platform);
  }

  /** Nothing fits on a closed node. */
  close(node: Host): void {
    if (!this.isOpen(node)) return;
    this.list(node, -1);
    this.rows[node * STRIDE + FLAGS] |= CLOSED;
    this.openCores -= this.platforms[node].virtualCores;
    this.changed(node);
  }

  /** Opens a closed node, as large as `platform`. Its VMs must fit. */
  open(node: Host, platform: Platform): void {
    const { rows, platforms } = this;
    rows[node * STRIDE + FREE_CORES] += platform.virtualCores - platforms[node].virtualCores;
    rows[node * STRIDE + FLAGS] = platform.onlyCoresBind ? 0 : IRREGULAR;
    platforms[node] = platform;
    this.openCores += platform.virtualCores;
    this.list(node, 1);
    this.changed(node);
  }

  /** The VMs must fit. A negative count gives their room back. */
  take(node: Host, type: VmType, count: number): void {
    const { rows, bytes } = this;
    const row = node * STRIDE;
    const isPlain = rows[row + FLAGS] === 0;
    if (!isPlain) this.list(node, -1);
    const free = rows[row + FREE_CORES];
    const cores = Math.imul(count, type.cores);
    rows[row + FREE_CORES] = free - cores;
    bytes[node * DOUBLES + TAKEN_MEMORY] += count * type.memory;
    bytes[node * DOUBLES + TAKEN_DISK] += count * type.disk;
    this.takenCores += cores;
    if (isPlain) this.counts.move(node, free, free - cores);
    else this.list(node, 1);
    if (this.watchers.length > 0) this.changed(node);
  }

  /** How many VMs of a type fit on a node. */
  room(node: Host, type: VmType): number {
    const isPlain = this.rows[node * STRIDE + FLAGS] === 0;
    return isPlain ? (this.freeCores(node) / type.cores) | 0 : this.roomByAll(node, type);
  }

  isOpen(node: Host): boolean {
    return (this.rows[node * STRIDE + FLAGS] & CLOSED) === 0;
  }

  type(node: Host): Platform {
    return this.platforms[node];
  }

  freeCores(node: Host): number {
    return this.rows[node * STRIDE + FREE_CORES];
  }

  freeMillicores(node: Host): number {
    return 1000 * this.freeCores(node);
  }

  freeMemory(node: Host): number {
    return this.platforms[node].memory - this.bytes[node * DOUBLES + TAKEN_MEMORY];
  }

  freeDisk(node: Host): number {
    return this.platforms[node].disk - this.bytes[node * DOUBLES + TAKEN_DISK];
  }

  fullness(node: Host): number {
    // Failed cores and an overcommit below 1 can leave a node none.
    return 1 - this.freeCores(node) / Math.max(1, this.platforms[node].virtualCores);
  }

  fits(node: Host, ask: Ask): boolean {
    return (this.isVmType(ask) ? this.room(node, ask) : this.roomByAll(node, ask)) > 0;
  }

  nextFit(ask: Ask, after: Host): Host {
    if (this.isVmType(ask)) return this.counts.next(ask, after);
    for (let node = after + 1; node < this.size; node++) if (this.fits(node, ask)) return node;
    return NONE;
  }

  bestFit(ask: Ask, rank: Rank): Host {
    let ranking = this.rankings.get(rank);
    if (!ranking) this.rankings.set(rank, (ranking = new Ranking(this, rank)));
    return ranking.first(ask);
  }

  watch(watcher: Watcher): void {
    this.watchers.push(watcher);
  }

  /** A user's policy may ask about anything. */
  private isVmType(ask: Ask): ask is VmType {
    return this.catalogue.vmTypes[(ask as VmType).index] === ask;
  }

  private roomByAll(node: Host, ask: Ask): number {
    if (!this.isOpen(node)) return 0;
    return roomOn(
      this.platforms[node],
      ask,
      this.freeCores(node),
      this.freeMemory(node),
      this.freeDisk(node),
    );
  }

  /** Adds a node's room to the counts, or with a sign of -1 takes it off them. */
  private list(node: Host, sign: 1 | -1): void {
    const flags = this.rows[node * STRIDE + FLAGS];
    const cores = this.freeCores(node);
    if (flags === 0) this.counts.move(node, sign > 0 ? 0 : cores, sign > 0 ? cores : 0);
    if (flags !== IRREGULAR) return;
    const memory = this.freeMemory(node);
    const disk = this.freeDisk(node);
    for (const type of this.catalogue.vmTypes) {
      this.counts.tally(node, type, sign * roomOn(this.platforms[node], type, cores, memory, disk));
    }
  }

  private changed(node: Host): void {
    for (const watcher of this.watchers) watcher.changed(node);
  }
}
