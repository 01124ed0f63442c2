/**
 * A user's cycle (Figure 2): arrive, think, request, retry and rest until VMs are granted or it
 * gives up; hold them; terminate them; arrive again as a new user on another site.
 */
import type { Route } from '../../infra/network.ts';
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
import type { Client, Grant } from './cloud.ts';
import type { Demand } from './demand.ts';
import { Holding, type Tenant } from './holding.ts';
import type { UserType } from './mix.ts';
import { Persistence } from './persistence.ts';
import type { Request } from './request.ts';

/** The kinds of a user's events. Each carries the user's number. */
interface Events {
  readonly begins: number;
  readonly retries: number;
  readonly reminder: number;
}

// A reminder carries its action and its cycle in one integer, so an early end cancels nothing.
const ACTION_BITS = 3;
const CYCLES = 1 << 27;

export class User implements Client, Tenant {
  request: Request;
  route: Route;
  /** Absent while it holds no VMs. */
  holding: Holding | undefined = undefined;
  readonly persistence: Persistence;

  private type: UserType | undefined = undefined;
  private lastHolding: Holding | undefined = undefined;
  private cycle = 0;
  private firstSent = DOUBLE_ZERO;
  private sent = DOUBLE_ZERO;

  constructor(
    private readonly demand: Demand,
    private readonly events: Events,
    private readonly id: number,
  ) {
    this.persistence = new Persistence(demand.settings, demand.waiting);
    // Both are drawn afresh for each cycle.
    this.request = demand.placeholder;
    this.route = demand.routes[0];
    this.arrive(0);
  }

  /** Starts a cycle with its first request. */
  begin(): void {
    const { mix, routes, context, asking } = this.demand;
    this.type?.recycle(this.request);
    this.type = mix.draw(asking);
    this.request = this.type.drawRequest(asking);
    this.route = routes[asking.integer(routes.length)];
    this.persistence.reset();
    this.firstSent = context.sim.now;
    context.counts.cycles++;
    context.counts.vmsRequested += this.request.max;
    this.send();
  }

  send(): void {
    const { demand, route } = this;
    const { sim, counts } = demand.context;
    counts.requests++;
    this.sent = sim.now;
    if (!route.request(sim.now)) this.tryAgain(this.waitFor(Infinity));
    else if (!demand.isIllFormed()) demand.cloud.run(this);
    else this.tryAgain(this.waitFor(route.reply(sim.now) ? route.roundTrip() : Infinity));
  }

  answer(grant: Grant | undefined): void {
    const { demand, route, request } = this;
    const { sim, counts, terminator } = demand.context;
    const lag = route.reply(sim.now) ? demand.cloud.seconds + route.roundTrip() : Infinity;
    const seconds = sim.now - this.sent + lag;
    const waited = this.waitFor(seconds);
    // A user that has timed out still takes a late answer, until it asks again.
    const pause = grant && waited === seconds ? 0 : this.persistence.pause();
    const isHeard = waited === seconds || (pause < Infinity && seconds < waited + pause);
    if (isHeard) counts.responseTime.add(seconds);
    if (grant && isHeard) {
      this.hold(grant, lag);
      return;
    }
    if (grant) terminator.abandon(grant.reservation, request);
    else if (isHeard) counts.neras++;
    this.tryAgain(waited, pause);
  }

  remind(delay: number, action: number): void {
    const message = (this.cycle << ACTION_BITS) | action;
    this.demand.context.sim.after(delay, this.events.reminder, this.id, message);
  }

  reminded(message: number): void {
    if (message >> ACTION_BITS === this.cycle) {
      this.holding?.act(message & ((1 << ACTION_BITS) - 1));
    }
  }

  holdingEnded(): void {
    this.holding = undefined;
    this.cycle = (this.cycle + 1) % CYCLES;
    this.arrive(0);
  }

  private arrive(delay: number): void {
    const { settings, context, waiting } = this.demand;
    const gap = settings.arrivalTime.sample(waiting) + settings.thinkTime.sample(waiting);
    context.sim.after(delay + gap, this.events.begins, this.id);
  }

  private waitFor(seconds: number): number {
    const waited = this.demand.waitFor(seconds);
    if (waited < seconds) this.demand.context.counts.timeouts++;
    return waited;
  }

  /** `waited` counts from when the request was sent. */
  private tryAgain(waited: number, pause = this.persistence.pause()): void {
    const { sim, counts } = this.demand.context;
    if (pause < Infinity) {
      sim.at(Math.max(sim.now, this.sent + waited + pause), this.events.retries, this.id);
    } else {
      counts.giveUps++;
      this.arrive(Math.max(0, this.sent + waited - sim.now));
    }
  }

  private hold(grant: Grant, lag: number): void {
    const { sim, counts } = this.demand.context;
    const { size } = grant.reservation;
    counts.grants++;
    if (size === this.request.max) counts.fullGrants++;
    counts.vmsGranted += size;
    counts.grantLatency.add(sim.now + lag - this.firstSent);
    this.holding = this.lastHolding ??= new Holding(
      this.demand,
      this,
      grant.cluster,
      grant.reservation,
    );
    this.holding.begin(grant, this.request, lag);
  }
}

export function startUsers(demand: Demand): User[] {
  const { sim } = demand.context;
  const events: Events = {
    begins: sim.on((id) => users[id].begin()),
    retries: sim.on((id) => users[id].send()),
    reminder: sim.on((id, message) => users[id].reminded(message)),
  };
  const users = Array.from(
    { length: demand.settings.count },
    (_, id) => new User(demand, events, id),
  );
  return users;
}
