/**
 * A user's time with its VMs (sections 2.1.1 and 2.2.1.1). It describes, reboots and terminates
 * some, may grow or shrink once, and asks its cluster to replace any that it loses. Describes and
 * reboots change nothing, so their messages are counted by formula.
 */
import type { Route } from '../../infra/network.ts';
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
import { exp } from '../../kernel/maths.ts';
import type { VmType } from './catalogue.ts';
import type { Grant } from './cloud.ts';
import type { Cluster } from './cluster.ts';
import type { Demand } from './demand.ts';
import type { Persistence } from './persistence.ts';
import { Line, Request } from './request.ts';
import type { Holder, Reservation } from './reservations.ts';

/** What a holding does at a set time. */
const END = 0;
const TERMINATE_ONE = 1;
const CHANGE = 2;
const EXTEND = 3;
const CRASH_ONE = 4;

export interface Tenant {
  readonly route: Route;
  readonly persistence: Persistence;
  /** Has `Holding.act` called after `delay`, unless the holding has ended by then. */
  remind(delay: number, action: number): void;
  holdingEnded(): void;
}

/** Each user has one, which it reuses. */
export class Holding implements Holder {
  private lines: readonly Line[] = [];

  private until = DOUBLE_ZERO;
  /** Describes and reboots have been counted up to this time. */
  private counted = DOUBLE_ZERO;
  /** When it began to ask for more VMs; NaN while it is not asking. */
  private askingSince = NaN;

  constructor(
    private readonly demand: Demand,
    private readonly user: Tenant,
    public cluster: Cluster,
    private reservation: Reservation,
  ) {}

  /** The user hears of the grant `lag` seconds from now. */
  begin(grant: Grant, { lines }: Request, lag: number): void {
    const { settings, context, holding: random } = this.demand;
    const { holdTime, change } = settings;
    const length = holdTime.sample(random);
    this.take(grant);
    this.lines = lines;
    this.counted = context.sim.now + lag;
    this.until = this.counted + length;
    this.askingSince = NaN;
    for (const line of lines) this.adjust(line, (line.target = line.granted));
    this.user.remind(lag + length, END);
    this.boot(this.reservation.size, lag);
    this.planTermination(lag);
    if (change && random.chance(change.chance)) this.plan(lag + length * random.uniform(), CHANGE);
  }

  act(action: number): void {
    if (action === END) this.end();
    else if (action === TERMINATE_ONE) this.terminateOne();
    else if (action === CHANGE) this.changeDemand();
    else if (action === EXTEND) this.extend();
    else this.crashOne();
  }

  lose(type: VmType, count: number): void {
    const { demand, user } = this;
    const { now } = demand.context.sim;
    for (const line of this.lines) if (line.type === type) this.adjust(line, 0 - count);
    // If the notice is lost on its way, the user finds out with its next operation.
    const isTold = this.cluster.link.reply(now) && user.route.reply(now);
    const every = demand.settings.operations?.every ?? Infinity;
    this.startAsking(isTold ? 0 : every * demand.holding.exponential());
  }

  /** Its cluster is being removed. The cloud moves as many of its VMs as another can take. */
  relocate(): void {
    const { cloud, context } = this.demand;
    const moving = this.lines.map(({ type, held }) => new Line(type, 0, held));
    cloud.relocate({
      request: new Request(moving, 'relocation'),
      answer: (grant) => {
        if (!grant) {
          this.endEarly();
          return;
        }
        this.countOperations();
        context.reservations.close(this.reservation);
        this.take(grant);
        context.counts.vmsRelocated += this.reservation.size;
        for (const { type, max, granted } of moving) {
          if (granted < max) this.lose(type, max - granted);
        }
      },
    });
  }

  /** Counts the messages of the describes and reboots up to now. */
  countOperations(): void {
    const { settings, context } = this.demand;
    const seconds = context.sim.now - this.counted;
    if (!settings.operations || seconds <= 0) return;
    const { every, reboot, terminate } = settings.operations;
    this.counted = context.sim.now;
    this.askCluster((seconds / every) * (1 - reboot - terminate));
    context.toNodes.channel.expect(this.askCluster((seconds / every) * reboot));
  }

  private take({ cluster, reservation }: Grant): void {
    this.cluster = cluster;
    this.reservation = reservation;
    reservation.holder = this;
  }

  /** Returns how many of the requests reach the cluster. */
  private askCluster(requests: number): number {
    return this.cluster.link.channel.expect(this.user.route.channel.expect(requests));
  }

  private plan(delay: number, action: number): void {
    if (this.demand.context.sim.now + delay < this.until) this.user.remind(delay, action);
  }

  private adjust(line: Line, change: number): void {
    line.held += change;
    this.demand.held[line.type.index] += change;
  }

  /** The user describes new VMs until the last has booted. Some fail to, and some crash later. */
  private boot(count: number, lag: number): void {
    const { bootFailures, vmCrashes, settings, context } = this.demand;
    const { bootTime } = context.settings.vms;
    const random = this.demand.holding;
    const left = Math.max(0, this.until - context.sim.now - lag);
    const last = bootTime.quantile(exp(-random.exponential() / count));
    const { bootPoll } = settings;
    this.askCluster(Math.min(Math.ceil(last / bootPoll), Math.floor(left / bootPoll)));
    for (let i = bootFailures.failures(count); i > 0; i--) {
      this.plan(lag + bootTime.sample(random), CRASH_ONE);
    }
    for (let i = vmCrashes.failures(count); i > 0; i--) {
      this.plan(lag + left * random.uniform(), CRASH_ONE);
    }
  }

  private crashOne(): void {
    const { reservations, victims } = this.demand.context;
    const { reservation } = this;
    if (reservation.size === 0) return;
    let group = 0;
    let vm = victims.integer(reservation.size);
    while ((vm -= reservation.count(group)) >= 0) group++;
    const type = reservation.type(group);
    const crashed = reservations.open(reservation.nodes);
    crashed.fate = 'crashed';
    reservation.move(group, 1, crashed);
    reservations.close(crashed);
    this.lose(type, 1);
  }

  private planTermination(lag: number): void {
    const { operations } = this.demand.settings;
    if (!operations?.terminate) return;
    const gap = (operations.every / operations.terminate) * this.demand.holding.exponential();
    this.plan(lag + gap, TERMINATE_ONE);
  }

  private terminateOne(): void {
    this.shrink(this.lines[this.demand.holding.integer(this.lines.length)], 1);
    this.planTermination(0);
  }

  private changeDemand(): void {
    const { change } = this.demand.settings;
    if (!change) return;
    const random = this.demand.holding;
    const grows = random.chance(change.grow);
    const share = change.by.sample(random);
    for (const line of this.lines) {
      const count = Math.round(share * line.granted) | 0;
      if (grows) line.target += count;
      else this.shrink(line, count);
    }
    if (grows) this.startAsking(0);
  }

  /** Terminates up to `count` VMs, never going below the minimum. */
  private shrink(line: Line, count: number): void {
    const { reservations, terminator } = this.demand.context;
    const spare = Math.min(count, line.held - line.min);
    if (spare <= 0) return;
    const ending = reservations.open(this.cluster.nodes);
    const moved = this.reservation.moveSome(line.type, spare, ending);
    this.adjust(line, 0 - moved);
    line.target -= moved;
    terminator.terminate(ending, this.user.route, this.cluster.link);
  }

  private startAsking(delay: number): void {
    const { now } = this.demand.context.sim;
    const isShort = this.lines.some(({ held, target }) => held < target);
    if (!isShort || !Number.isNaN(this.askingSince) || now + delay >= this.until) return;
    this.askingSince = now + delay;
    this.demand.context.counts.extensions++;
    this.user.persistence.reset();
    this.plan(delay, EXTEND);
  }

  /** Asks its own cluster for all the VMs that it is short of. Below its minimum, it takes fewer. */
  private extend(): void {
    const { demand, user, lines } = this;
    const { sim, counts, reservations, terminator } = demand.context;
    const isBelow = lines.some(({ held, min }) => held < min);
    const missing = lines.map(
      ({ type, min, held, target }) =>
        new Line(type, Math.max(0, (isBelow ? min : target) - held), target - held),
    );
    const request = new Request(missing, 'creation');
    let added: Reservation | undefined;
    let seconds = Infinity;
    if (user.route.request(sim.now)) {
      const isRead = !demand.isIllFormed();
      if (isRead) added = demand.cloud.runOn(this.cluster, request);
      if (user.route.reply(sim.now)) {
        seconds = user.route.roundTrip() + (isRead ? demand.cloud.seconds : 0);
      }
    }
    if (added && seconds === Infinity) {
      terminator.abandon(added, request);
      added = undefined;
    }
    if (added) {
      this.boot(added.size, seconds);
      reservations.merge(added, this.reservation);
      lines.forEach((line, i) => this.adjust(line, missing[i].granted));
      counts.extensionLatency.add(sim.now + seconds - this.askingSince);
      this.askingSince = NaN;
    }
    if (isBelow && !added) this.endEarly();
    else if (added) this.startAsking(seconds + demand.settings.thinkTime.sample(demand.waiting));
    else this.askAgain(demand.waitFor(seconds));
  }

  private askAgain(waited: number): void {
    const pause = this.user.persistence.pause();
    if (pause < Infinity) {
      this.plan(waited + pause, EXTEND);
      return;
    }
    this.demand.context.counts.extensionGiveUps++;
    this.askingSince = NaN;
    for (const line of this.lines) line.target = line.held;
  }

  private endEarly(): void {
    this.demand.context.counts.earlyEnds++;
    this.end();
  }

  private end(): void {
    this.countOperations();
    for (const line of this.lines) this.adjust(line, 0 - line.held);
    this.demand.context.terminator.terminate(this.reservation, this.user.route, this.cluster.link);
    this.user.holdingEnded();
  }
}
