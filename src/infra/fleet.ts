/**
 * The truth about a pool of hosts: their states, what is leased on them and what they draw. A model
 * with several clusters has a fleet for each. Only an empty host that is on may sleep, only a
 * sleeping one may wake, and only one that is on takes work.
 */
import { TimeAverage } from '../kernel/accumulators.ts';
import { NONE } from '../kernel/sim.ts';
import { Capacity } from './capacity.ts';
import { ASLEEP, BOOTING, DOWN, type HostState, ON, RETIRED, STOPPING } from './host-state.ts';
import { STATE_NAMES } from './host-state.ts';
import type { Ask, Host, HostType } from './host.ts';
import { type Lease, Leases } from './leases.ts';
import { Meter } from './meter.ts';
import type { World } from './world.ts';

export interface FleetSetup {
  /** One entry per host. All are on at the start. */
  readonly hosts: Iterable<HostType>;
  /** Cores promised per real core. */
  readonly overcommit?: number;
  /** The model calls `setLoad`. Otherwise a host's load is what is leased on it. */
  readonly ownLoad?: boolean;
  /** No host has power or can be over-full, so only the total load is kept, which is quicker. */
  readonly poolsLoad?: boolean;
  /** A host's millicores in use, where the model tells the meter nothing. Only `load` asks. */
  readonly unmeteredLoad?: ((host: Host) => number) | undefined;
  /** Keep `memoryInUse`. */
  readonly metersMemory?: boolean;
  /** The lease's host has failed or retired. The model must release the lease before it returns. */
  readonly evicted: (lease: Lease, owner: number) => void;
}

export type StateListener = (host: Host, from: HostState, to: HostState) => void;

function tell(listeners: readonly ((host: Host) => void)[], host: Host): void {
  for (let i = 0; i < listeners.length; i++) listeners[i](host);
}

export class Fleet {
  readonly capacity: Capacity;
  readonly leases = new Leases();
  readonly meter: Meter;
  /** Bytes leased, if the model asked for it. */
  readonly memoryInUse: TimeAverage | undefined;
  shutdowns = 0;

  private readonly states: HostState[] = [];
  private readonly counts: number[] = STATE_NAMES.map(() => 0);
  /** The event that ends each host's stopping or booting. */
  private readonly transitions: number[] = [];
  /** Outages may overlap; a host is down until the last one ends. */
  private readonly outages: number[] = [];
  private readonly stateListeners: StateListener[] = [];
  private readonly emptyListeners: ((host: Host) => void)[] = [];
  private readonly occupiedListeners: ((host: Host) => void)[] = [];
  private readonly transitionEnds: number;
  private readonly loadFollowsLeases: boolean;
  private readonly poolsLoad: boolean;

  constructor(
    private readonly world: World,
    private readonly setup: FleetSetup,
  ) {
    this.capacity = new Capacity([], setup.overcommit);
    this.meter = new Meter(world.sim, this);
    this.memoryInUse = setup.metersMemory ? new TimeAverage(world.sim) : undefined;
    this.loadFollowsLeases = !setup.ownLoad;
    this.poolsLoad = setup.poolsLoad ?? false;
    this.transitionEnds = world.sim.on((host) => {
      this.transitions[host] = NONE;
      this.enter(host, this.states[host] === STOPPING ? ASLEEP : ON);
    });
    for (const type of setup.hosts) this.add(type);
    world.fleets.push(this);
    world.onWarm(() => {
      this.meter.restart();
      this.memoryInUse?.restart();
      this.shutdowns = 0;
    });
  }

  get size(): number {
    return this.capacity.size;
  }

  type(host: Host): HostType {
    return this.capacity.type(host);
  }

  state(host: Host): HostState {
    return this.states[host];
  }

  /** How many hosts are in a state. */
  count(state: HostState): number {
    return this.counts[state];
  }

  onStateChange(listener: StateListener): void {
    this.stateListeners.push(listener);
  }

  /** The listener hears when the last lease on a host is released. */
  onEmpty(listener: (host: Host) => void): void {
    this.emptyListeners.push(listener);
  }

  /** The listener hears when an empty host gets a lease. */
  onOccupied(listener: (host: Host) => void): void {
    this.occupiedListeners.push(listener);
  }

  /** Leases room for `count` asks, or returns NONE if they do not fit. `owner` is any integer. */
  claim(host: Host, ask: Ask, count: number, owner: number): Lease {
    if (!this.capacity.take(host, ask, count)) return NONE;
    this.meterLeased(host, ask, count);
    const lease = this.leases.open(host, ask, count, owner);
    if (this.leases.next(lease) === NONE) tell(this.occupiedListeners, host);
    return lease;
  }

  /** Gives back the whole lease, or `count` of its asks. */
  release(lease: Lease, count: number = this.leases.count(lease)): void {
    const { leases } = this;
    const host = leases.host(lease);
    const ask = leases.ask(lease);
    leases.reduce(lease, count);
    this.capacity.give(host, ask, count);
    this.meterLeased(host, ask, 0 - count);
    if (leases.first(host) === NONE) tell(this.emptyListeners, host);
  }

  /** Millicores in use on a host, whether or not the meter is told host by host. */
  load(host: Host): number {
    if (this.poolsLoad) return this.capacity.takenMillicores(host);
    return this.setup.unmeteredLoad?.(host) ?? this.meter.load(host);
  }

  setLoad(host: Host, millicores: number): void {
    this.meter.setLoad(host, millicores);
  }

  canSleep(host: Host): boolean {
    return (
      this.states[host] === ON && this.capacity.isEmpty(host) && this.leases.first(host) === NONE
    );
  }

  sleep(host: Host): void {
    if (!this.canSleep(host)) throw new Error(`host ${host} cannot sleep: it is busy or not on`);
    this.shutdowns++;
    this.begin(host, STOPPING, this.type(host).sleepTime ?? 0);
  }

  wake(host: Host): void {
    if (this.states[host] !== ASLEEP) throw new Error(`host ${host} cannot wake: it is not asleep`);
    this.begin(host, BOOTING, this.type(host).wakeTime ?? 0);
  }

  fail(host: Host): void {
    if (this.outages[host]++ === 0 && this.states[host] !== RETIRED) this.lose(host, DOWN);
  }

  repair(host: Host): void {
    if (--this.outages[host] === 0 && this.states[host] !== RETIRED) this.enter(host, ON);
  }

  /** Adds a host that is on. Listeners see it come out of retirement. */
  add(type: HostType): Host {
    const host = this.capacity.add(type);
    this.states.push(ON);
    this.counts[ON]++;
    this.transitions.push(NONE);
    this.outages.push(0);
    this.meter.add(host);
    this.announce(host, RETIRED, ON);
    return host;
  }

  retire(host: Host): void {
    this.lose(host, RETIRED);
  }

  /** Changes a host's totals, as when a part fails. What is leased must still fit. */
  setType(host: Host, type: HostType): void {
    this.meter.accrue(host);
    this.capacity.setType(host, type);
    this.meter.changed(host);
  }

  private meterLeased(host: Host, ask: Ask, count: number): void {
    const { meter } = this;
    if (this.poolsLoad) meter.pooledLoad.add(count * ask.millicores);
    else if (this.loadFollowsLeases) meter.setLoad(host, meter.load(host) + count * ask.millicores);
    this.memoryInUse?.add(count * ask.memory);
  }

  private begin(host: Host, state: HostState, seconds: number): void {
    this.transitions[host] = this.world.sim.after(seconds, this.transitionEnds, host);
    this.enter(host, state);
  }

  private lose(host: Host, state: HostState): void {
    this.world.sim.cancel(this.transitions[host]);
    this.transitions[host] = NONE;
    this.enter(host, state);
    const { leases } = this;
    for (let lease = leases.first(host); lease !== NONE; lease = leases.first(host)) {
      this.setup.evicted(lease, leases.owner(lease));
      if (leases.first(host) === lease) throw new Error('an evicted lease was not released');
    }
  }

  private enter(host: Host, to: HostState): void {
    const from = this.states[host];
    this.meter.accrue(host);
    this.states[host] = to;
    this.counts[from]--;
    this.counts[to]++;
    this.meter.changed(host);
    if (from === ON || to === ON) this.capacity.setOpen(host, to === ON);
    this.announce(host, from, to);
  }

  private announce(host: Host, from: HostState, to: HostState): void {
    const { stateListeners } = this;
    for (let i = 0; i < stateListeners.length; i++) stateListeners[i](host, from, to);
  }
}
