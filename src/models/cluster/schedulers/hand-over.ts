/**
 * `fcfs` with a short cut for a full fleet. When the head of the queue fits nowhere and one task of its
 * very size ends, that room is the only choice, so the head takes over the lease as it is. The results
 * are those of `Fcfs`, which is its twin in the tests, without a release, a search and a claim.
 */
import { ASLEEP } from '../../../infra/host-state.ts';
import type { Ask } from '../../../infra/host.ts';
import { NONE } from '../../../kernel/sim.ts';
import type { Job } from '../workload/workload.ts';
import { Fcfs } from './fcfs.ts';

export class HandOver extends Fcfs {
  heirOf(ask: Ask): Job {
    const { fleet, world } = this.cluster;
    // More room at this instant would give the policy a choice, and a pass would wake hosts.
    if (this.passIsDue || !world.sim.isInstantOver || fleet.count(ASLEEP) > 0) return NONE;
    return this.headNeeds(ask) ? this.queue.at(0) : NONE;
  }

  inherited(ask: Ask): void {
    this.queue.started(0, 1);
    if (!this.headNeeds(ask)) this.roomAppeared();
  }

  private headNeeds(ask: Ask): boolean {
    const { workload } = this.cluster.jobs;
    if (this.queue.size === 0) return false;
    const head = this.queue.at(0);
    return workload.ask(head) === ask && !workload.isGang(head);
  }
}
