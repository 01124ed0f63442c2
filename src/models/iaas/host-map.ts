import type { Host } from '../../infra/host.ts';
import { grown } from '../../kernel/arrays.ts';

/** A map that holds few hosts and is asked about many, so a bitmap says which it has. */
export class HostMap<T> {
  size = 0;

  private bits = new Int32Array(0);
  private readonly values = new Map<Host, T>();

  has(host: Host): boolean {
    return host >> 5 < this.bits.length && (this.bits[host >> 5] & (1 << host)) !== 0;
  }

  get(host: Host): T | undefined {
    return this.values.get(host);
  }

  /** In the order in which they were added. */
  hosts(): Host[] {
    return [...this.values.keys()];
  }

  set(host: Host, value: T): void {
    if (host >> 5 >= this.bits.length) this.bits = grown(this.bits, (host >> 5) + 1);
    this.bits[host >> 5] |= 1 << host;
    this.size = this.values.set(host, value).size;
  }

  delete(host: Host): void {
    if (!this.values.delete(host)) return;
    this.bits[host >> 5] ^= 1 << host;
    this.size--;
  }
}
