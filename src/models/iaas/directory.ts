/**
 * Which reservations have VMs on which nodes of a cluster. Only failures and removals ask, about once
 * for every few hundred changes, so a change is a blind write and a question reads the whole list.
 */
import type { Host } from '../../infra/host.ts';
import { grown } from '../../kernel/arrays.ts';
import { NONE } from '../../kernel/sim.ts';

const NODE = 0;
const OWNER = 1;
const STRIDE = 2;

export class Directory {
  /** An entry is known by where its row starts. */
  private rows = new Int32Array(64 * STRIDE);
  private end = 0;
  /** A stack of the entries that were removed. */
  private spare = new Int32Array(64);
  private spares = 0;

  add(node: Host, owner: number): number {
    const entry = this.spares > 0 ? this.spare[--this.spares] : this.extend();
    this.rows[entry + NODE] = node;
    this.rows[entry + OWNER] = owner;
    return entry;
  }

  remove(entry: number): void {
    this.rows[entry + NODE] = NONE;
    this.spare[this.spares++] = entry;
  }

  /** Each owner once. */
  ownersOn(node: Host): Set<number> {
    const { rows, end } = this;
    const owners = new Set<number>();
    for (let entry = 0; entry < end; entry += STRIDE) {
      if (rows[entry + NODE] === node) owners.add(rows[entry + OWNER]);
    }
    return owners;
  }

  private extend(): number {
    if (this.end === this.rows.length) {
      this.rows = grown(this.rows, 0);
      this.spare = grown(this.spare, 0);
    }
    return (this.end += STRIDE) - STRIDE;
  }
}
