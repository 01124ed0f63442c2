import type { Host } from '../../infra/host.ts';
import { grown } from '../../kernel/arrays.ts';

/** A bit for each host, so that asking about one seldom misses the cache. */
export class HostSet {
  size = 0;

  private bits = new Int32Array(0);

  has(host: Host): boolean {
    return host >> 5 < this.bits.length && (this.bits[host >> 5] & (1 << host)) !== 0;
  }

  add(host: Host): void {
    if (this.has(host)) return;
    if (host >> 5 >= this.bits.length) this.bits = grown(this.bits, (host >> 5) + 1);
    this.bits[host >> 5] |= 1 << host;
    this.size++;
  }

  delete(host: Host): void {
    if (!this.has(host)) return;
    this.bits[host >> 5] ^= 1 << host;
    this.size--;
  }

  /** In rising order. */
  list(): Host[] {
    const hosts: Host[] = [];
    for (let row = 0; hosts.length < this.size; row++) {
      for (let bits = this.bits[row]; bits !== 0; bits &= bits - 1) {
        hosts.push(lowestHost(row, bits));
      }
    }
    return hosts;
  }
}

/** The first host in one row of a bitmap. Some bit must be set. */
export function lowestHost(row: number, bits: number): Host {
  return (row << 5) | (31 - Math.clz32(bits & (~bits + 1)));
}
