/**
 * Which reservations have VMs on which nodes of a cluster. Only failures and removals ask, about once
 * for every few hundred changes, so a change is a blind write and a question reads the whole list.
 */
import type { Host } from '../../infra/host.ts';
import { grown } from '../../kernel/arrays.ts';
import { NONE } from '../../kernel/sim.ts';

export class Directory {
  /** By entry. */
  private nodes = new Int32Array(64);
  private owners = new Int32Array(64);
  private length = 0;
  /** A stack of the entries that were removed. */
  private spare = new Int32Array(64);
  private spares = 0;

  add(node: Host, owner: number): number {
    const entry = this.spares > 0 ? this.spare[--this.spares] : this.extend();
    this.nodes[entry] = node;
    this.owners[entry] = owner;
    return entry;
  }

  remove(entry: number): void {
    this.nodes[entry] = NONE;
    this.spare[this.spares++] = entry;
  }

  /** Each owner once. */
  ownersOn(node: Host): Set<number> {
    const { nodes, owners, length } = this;
    const found = new Set<number>();
    for (let entry = 0; entry < length; entry++)
      if (nodes[entry] === node) found.add(owners[entry]);
    return found;
  }

  private extend(): number {
    if (this.length === this.nodes.length) {
      this.nodes = grown(this.nodes, 0);
      this.owners = grown(this.owners, 0);
      this.spare = grown(this.spare, 0);
    }
    return this.length++;
  }
}
