/**
 * Shared state (Schwarzkopf et al., "Omega"). Several schedulers each plan on a snapshot, think, and
 * then commit their claims, which may conflict with what has happened since. No copy is needed: a
 * plan made when thinking starts is the plan that the snapshot would give.
 */
import type { Host } from '../../../infra/host.ts';
import type { Cluster } from '../cluster.ts';
import { Plan } from '../placement/plan.ts';
import type { Ticket } from './central.ts';
import { Monolithic } from './monolithic.ts';
import type { OmegaSettings } from './options.ts';

export class Omega extends Monolithic {
  /** By scheduler. */
  private readonly snapshots: { readonly plan: Plan; readonly sequence: number }[] = [];
  private sequence = 0;
  /** By host: the sequence number of its last claim or change of state. Completions do not count. */
  private readonly changedAt: Float64Array;

  constructor(
    cluster: Cluster,
    private readonly settings: OmegaSettings,
  ) {
    super(cluster, settings);
    this.changedAt = new Float64Array(cluster.fleet.size);
    cluster.fleet.onStateChange((host) => {
      this.changedAt[host] = ++this.sequence;
    });
  }

  protected override think(ticket: Ticket): void {
    const plan = this.cluster.planner.plan(ticket.job, this.cluster.fleet.capacity);
    this.snapshots[ticket.agent.number] = { plan, sequence: this.sequence };
    super.think(ticket);
  }

  protected override decide(ticket: Ticket): void {
    const { fleet, jobs } = this.cluster;
    const { plan, sequence } = this.snapshots[ticket.agent.number];
    const ask = jobs.workload.ask(ticket.job);
    const byFit = this.settings.conflicts === 'resource-fit';
    const room = (host: Host): number =>
      byFit || this.changedAt[host] <= sequence ? fleet.capacity.room(host, ask) : 0;
    const valid = plan.within(room);
    const isVoid = valid !== plan && this.settings.transactions === 'all-or-nothing';
    const started = this.commit(ticket, plan, isVoid ? new Plan() : valid);
    if (!byFit) for (const host of started.hosts) this.changedAt[host] = ++this.sequence;
  }
}
