/**
 * Finds the next host that fits without visiting those that do not: a binary tree over the hosts in
 * which each node knows the most free cores and the most free memory beneath it.
 *
 * The host that changed last is left out of date and checked apart. On a full fleet, room appears on
 * one host and is taken again at once, and the tree then never has to change.
 */
import { NONE } from '../kernel/sim.ts';
import type { Capacity, Watcher } from './capacity.ts';
import type { Ask, Host } from './host.ts';

export class FitIndex implements Watcher {
  private leaves = 1;
  /** Node n has its millicores at 2n and its memory at 2n + 1. The root is node 1. */
  private most = new Float64Array(0);

  private latest = NONE;

  constructor(private readonly capacity: Capacity) {
    this.build();
    capacity.watch(this);
  }

  changed(host: Host): void {
    if (host === this.latest) return;
    if (host >= this.leaves) this.build();
    else if (this.latest !== NONE) this.update(this.latest);
    this.latest = host;
  }

  next(ask: Ask, after: Host): Host {
    const { latest } = this;
    const found = this.search(ask, after);
    const isEarlier = latest > after && (found === NONE || latest < found);
    return isEarlier && this.capacity.fits(latest, ask) ? latest : found;
  }

  private update(host: Host): void {
    const { capacity, most } = this;
    const open = capacity.isOpen(host);
    let millicores = open ? capacity.freeMillicores(host) : -1;
    let memory = open ? capacity.freeMemory(host) : -1;
    for (let node = this.leaves + host; node > 0; node >>= 1) {
      if (most[2 * node] === millicores && most[2 * node + 1] === memory) return;
      most[2 * node] = millicores;
      most[2 * node + 1] = memory;
      const sibling = node ^ 1;
      if (most[2 * sibling] > millicores) millicores = most[2 * sibling];
      if (most[2 * sibling + 1] > memory) memory = most[2 * sibling + 1];
    }
  }

  private search(ask: Ask, after: Host): Host {
    const { leaves, most } = this;
    const { millicores, memory } = ask;
    if (after + 1 >= leaves) return NONE;
    let node = after < 0 ? 1 : leaves + after + 1;
    for (;;) {
      if (most[2 * node] >= millicores && most[2 * node + 1] >= memory) {
        if (node < leaves) {
          node *= 2;
          continue;
        }
        if (this.capacity.fits(node - leaves, ask)) return node - leaves;
      }
      // On to the next subtree on the right.
      while (node & 1) node >>= 1;
      if (node === 0) return NONE;
      node++;
    }
  }

  private build(): void {
    while (this.leaves < this.capacity.size) this.leaves *= 2;
    this.most = new Float64Array(4 * this.leaves).fill(-1);
    for (let host = 0; host < this.capacity.size; host++) this.update(host);
  }
}
