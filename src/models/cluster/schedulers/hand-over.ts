/**
 * `fcfs` with a short cut for a full fleet. When the head of the queue fits nowhere and one task of its
 * very size ends, that room is the only choice, so the head takes over the lease as it is. When several
 * end at one instant, first fit would fill their hosts in order, and so the leases are taken over in that
 * order. The results are those of `Fcfs`, its twin in the tests, without a release, a search and a claim.
 */
import { ASLEEP } from '../../../infra/host-state.ts';
import type { Ask } from '../../../infra/host.ts';
import type { Lease } from '../../../infra/leases.ts';
import type { Cluster } from '../cluster.ts';
import { Fcfs } from './fcfs.ts';

/** Keeping them in order costs the square of their number. */
const MOST_KEPT = 128;

export class HandOver extends Fcfs {
  /** The leases whose tasks have ended at this instant, from the last host to the first. */
  private readonly kept: Lease[] = [];
  /** A sleep policy is asked about hosts in the order that they empty, which keeping would change. */
  private readonly keepsSeveral: boolean;

  constructor(cluster: Cluster) {
    super(cluster);
    this.keepsSeveral = cluster.planner.isFirstFit && !cluster.power.hostsMaySleep;
  }

  keeps(lease: Lease): boolean {
    const { fleet, world } = this.cluster;
    const { kept } = this;
    const ask = fleet.leases.ask(lease);
    // Other room would give the policy a choice, and a pass would wake hosts.
    if (this.passIsDue || fleet.count(ASLEEP) > 0 || !this.headNeeds(ask)) return false;
    if (kept.length === 0 && world.sim.isInstantOver) {
      this.handOver(lease);
      return true;
    }
    if (!this.keepsSeveral || kept.length === MOST_KEPT) return false;
    if (kept.length === 0) world.sim.defer(this.handOverKept);
    this.keep(lease);
    return true;
  }

  /** Anything else that happens at this instant ends the short cut. */
  override roomAppeared(): void {
    if (this.kept.length > 0) this.freeKept();
    super.roomAppeared();
  }

  private keep(lease: Lease): void {
    const { kept } = this;
    const { leases } = this.cluster.fleet;
    const host = leases.host(lease);
    let at = kept.push(lease) - 1;
    for (; at > 0 && leases.host(kept[at - 1]) < host; at--) kept[at] = kept[at - 1];
    kept[at] = lease;
  }

  private readonly handOverKept = (): void => {
    for (let lease = this.kept.pop(); lease !== undefined; lease = this.kept.pop()) {
      this.handOver(lease);
    }
  };

  private handOver(lease: Lease): void {
    const { execution, fleet } = this.cluster;
    execution.handOver(lease, this.queue.at(0));
    this.queue.started(0, 1);
    if (this.headNeeds(fleet.leases.ask(lease))) return;
    // Deferred, the pass would come after the end of an heir that takes no time.
    this.freeKept();
    this.passIsDue = true;
    this.pass();
  }

  private freeKept(): void {
    for (const lease of this.kept.splice(0)) this.cluster.execution.free(lease);
  }

  private headNeeds(ask: Ask): boolean {
    const { workload } = this.cluster.jobs;
    if (this.queue.size === 0) return false;
    const head = this.queue.at(0);
    return workload.ask(head) === ask && !workload.isGang(head);
  }
}
