/**
 * A user's time with its VMs (sections 2.1.1 and 2.2.1.1). It describes, reboots and terminates
 * some, may grow or shrink once, and asks its cluster to replace any that it loses. Describes and
 * reboots change nothing, so their messages are counted by formula.
 */
import type { Route } from '../../infra/network.ts';
import { exp } from '../../kernel/maths.ts';
import type { Random } from '../../kernel/random.ts';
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
  readonly random: Random;
  readonly persistence: Persistence;
  /** Has `Holding.act` called after `delay`, unless the holding has ended by then. */
  remind(delay: number, action: number): void;
  holdingEnded(): void;
}

/** The VMs of one type, as the user knows them. */
class Stock {
  held = 0;
  target: number;

  constructor(
    readonly type: VmType,
    readonly min: number,
    readonly firstGranted: number,
  ) {
    this.target = firstGranted;
  }
}

export class Holding implements Holder {
  cluster: Cluster;

  private reservation: Reservation;
  private readonly stocks: Stock[] = [];
  private readonly until: number;
  /** Describes and reboots have been counted up to this time. */
  private counted: number;
  /** When it began to ask for more VMs; NaN while it is not asking. */
  private askingSince = NaN;

  /** The user hears of the grant `lag` seconds from now. */
  constructor(
    private readonly demand: Demand,
    private readonly user: Tenant,
    { cluster, reservation }: Grant,
    request: Request,
    lag: number,
  ) {
    const { holdTime, change } = demand.settings;
    const { random } = user;
    const length = holdTime.sample(random);
    this.cluster = cluster;
    this.reservation = reservation;
    reservation.holder = this;
    this.counted = demand.context.sim.now + lag;
    this.until = this.counted + length;
    for (const { type, min, granted } of request.lines) {
      const stock = new Stock(type, min, granted);
      this.stocks.push(stock);
      this.adjust(stock, granted);
    }
    user.remind(lag + length, END);
    this.boot(reservation.size, lag);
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
    for (const stock of this.stocks) if (stock.type === type) this.adjust(stock, -count);
    // If the notice is lost on its way, the user finds out with its next operation.
    const isTold = this.cluster.link.reply(now) && user.route.reply(now);
    const every = demand.settings.operations?.every ?? Infinity;
    this.startAsking(isTold ? 0 : every * user.random.exponential());
  }

  /** Its cluster is being removed. The cloud moves as many of its VMs as another can take. */
  relocate(): void {
    const { cloud, context } = this.demand;
    const lines = this.stocks.map(({ type, held }) => new Line(type, 0, held));
    cloud.relocate({
      request: new Request(lines, 'relocation'),
      answer: (grant) => {
        if (!grant) {
          this.endEarly();
          return;
        }
        this.countOperations();
        this.reservation.holder = undefined;
        context.reservations.close(this.reservation);
        ({ cluster: this.cluster, reservation: this.reservation } = grant);
        this.reservation.holder = this;
        context.counts.vmsRelocated += this.reservation.size;
        for (const { type, max, granted } of lines)
          if (granted < max) this.lose(type, max - granted);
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

  /** Returns how many of the requests reach the cluster. */
  private askCluster(requests: number): number {
    return this.cluster.link.channel.expect(this.user.route.channel.expect(requests));
  }

  private plan(delay: number, action: number): void {
    if (this.demand.context.sim.now + delay < this.until) this.user.remind(delay, action);
  }

  private adjust(stock: Stock, change: number): void {
    stock.held += change;
    this.demand.held[stock.type.index] += change;
  }

  /** The user describes new VMs until the last has booted. Some fail to, and some crash later. */
  private boot(count: number, lag: number): void {
    const { bootFailures, vmCrashes, settings, context } = this.demand;
    const { bootTime } = context.settings.vms;
    const { random } = this.user;
    const left = Math.max(0, this.until - context.sim.now - lag);
    const last = bootTime.quantile(exp(-random.exponential() / count));
    const { bootPoll } = settings;
    this.askCluster(Math.min(Math.ceil(last / bootPoll), Math.floor(left / bootPoll)));
    for (let i = bootFailures.failures(count); i > 0; i--)
      this.plan(lag + bootTime.sample(random), CRASH_ONE);
    for (let i = vmCrashes.failures(count); i > 0; i--)
      this.plan(lag + left * random.uniform(), CRASH_ONE);
  }

  private crashOne(): void {
    const { reservations, victims } = this.demand.context;
    const { nodes, leases, size } = this.reservation;
    if (size === 0) return;
    let position = 0;
    let vm = victims.integer(size);
    while ((vm -= nodes.fleet.leases.count(leases[position])) >= 0) position++;
    const type = nodes.typeOf(leases[position]);
    const crashed = reservations.open(nodes);
    crashed.fate = 'crashed';
    this.reservation.move(position, 1, crashed);
    reservations.close(crashed);
    this.lose(type, 1);
  }

  private planTermination(lag: number): void {
    const { operations } = this.demand.settings;
    if (!operations?.terminate) return;
    const gap = (operations.every / operations.terminate) * this.user.random.exponential();
    this.plan(lag + gap, TERMINATE_ONE);
  }

  private terminateOne(): void {
    this.shrink(this.stocks[this.user.random.integer(this.stocks.length)], 1);
    this.planTermination(0);
  }

  private changeDemand(): void {
    const { change } = this.demand.settings;
    if (!change) return;
    const { random } = this.user;
    const grows = random.chance(change.grow);
    const share = change.by.sample(random);
    for (const stock of this.stocks) {
      const count = Math.round(share * stock.firstGranted) | 0;
      if (grows) stock.target += count;
      else this.shrink(stock, count);
    }
    if (grows) this.startAsking(0);
  }

  /** Terminates up to `count` VMs, never going below the minimum. */
  private shrink(stock: Stock, count: number): void {
    const { reservations, terminator } = this.demand.context;
    const spare = Math.min(count, stock.held - stock.min);
    if (spare <= 0) return;
    const ending = reservations.open(this.cluster.nodes);
    const moved = this.reservation.moveSome(stock.type, spare, ending);
    this.adjust(stock, -moved);
    stock.target -= moved;
    terminator.terminate(ending, this.user.route, this.cluster.link);
  }

  private startAsking(delay: number): void {
    const { now } = this.demand.context.sim;
    const isShort = this.stocks.some(({ held, target }) => held < target);
    if (!isShort || !Number.isNaN(this.askingSince) || now + delay >= this.until) return;
    this.askingSince = now + delay;
    this.demand.context.counts.extensions++;
    this.user.persistence.reset();
    this.plan(delay, EXTEND);
  }

  /** Asks its own cluster for the VMs that it is short of, and takes any number of them. */
  private extend(): void {
    const { demand, user, stocks } = this;
    const { sim, counts, reservations, terminator } = demand.context;
    const lines = stocks.map(({ type, held, target }) => new Line(type, 0, target - held));
    const request = new Request(lines, 'creation');
    let added: Reservation | undefined;
    let seconds = Infinity;
    if (user.route.request(sim.now)) {
      const isRead = !demand.isIllFormed();
      if (isRead) added = demand.cloud.runOn(this.cluster, request);
      if (user.route.reply(sim.now))
        seconds = user.route.roundTrip() + (isRead ? demand.cloud.seconds : 0);
    }
    if (added && seconds === Infinity) {
      terminator.abandon(added, request);
      added = undefined;
    }
    if (added) {
      this.boot(added.size, seconds);
      reservations.merge(added, this.reservation);
      stocks.forEach((stock, i) => this.adjust(stock, lines[i].granted));
      counts.extensionLatency.add(sim.now + seconds - this.askingSince);
      this.askingSince = NaN;
    }
    if (stocks.some(({ held, min }) => held < min)) this.endEarly();
    else if (added) this.startAsking(seconds + demand.settings.thinkTime.sample(user.random));
    else this.askAgain(demand.waitFor(seconds, user.random));
  }

  private askAgain(waited: number): void {
    const pause = this.user.persistence.pause();
    if (pause < Infinity) {
      this.plan(waited + pause, EXTEND);
      return;
    }
    this.demand.context.counts.extensionGiveUps++;
    this.askingSince = NaN;
    for (const stock of this.stocks) stock.target = stock.held;
  }

  private endEarly(): void {
    this.demand.context.counts.earlyEnds++;
    this.end();
  }

  private end(): void {
    this.countOperations();
    for (const stock of this.stocks) this.adjust(stock, -stock.held);
    this.demand.context.terminator.terminate(this.reservation, this.user.route, this.cluster.link);
    this.user.holdingEnded();
  }
}
