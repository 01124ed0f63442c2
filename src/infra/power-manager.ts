/** Puts hosts to sleep and wakes them, as the scenario's policies decide. */
import { NONE } from '../kernel/sim.ts';
import type { ValuesOf } from '../schema/declare.ts';
import * as option from '../schema/option.ts';
import type { Fleet } from './fleet.ts';
import { LiveFleetView } from './fleet-view.ts';
import { HostSet } from './host-set.ts';
import { ASLEEP, BOOTING, DOWN, type HostState, ON, RETIRED } from './host-state.ts';
import type { Ask, Host } from './host.ts';
import { SLEEP_WITHOUT_FORECAST, type Sleep, sleepSlot } from './sleep.ts';
import { Sleepers } from './sleepers.ts';
import { WAKE_WITHOUT_FORECAST, type Shortfall, type Wake, wakeSlot } from './wake.ts';
import type { World } from './world.ts';

/** The keys under `energy` that switch hosts off and on. */
export const sleepFields = {
  sleep: option.policy(sleepSlot, {
    default: 'never',
    about: 'Whether an empty host goes to sleep',
  }),
  wake: option.policy(wakeSlot, {
    default: 'on-demand',
    about: 'How many hosts wake when work waits',
  }),
  recheck: option.duration({
    above: 0,
    repeats: true,
    words: { never: Infinity },
    default: '300s',
    about: 'How often the sleep policy is asked again about every empty host',
  }),
  checkAtStart: option.flag({
    default: true,
    about: 'Whether the sleep policy is asked about the hosts that are empty at time 0',
  }),
};

/** Waiting work: the first job's tasks that have no room, and the totals of all such tasks. */
export interface Backlog {
  readonly ask: Ask;
  readonly tasks: number;
  readonly millicores: number;
  readonly memory: number;
}

/** Few policies want `hostsFilled`, and it can mean visiting every sleeping host. */
class LazyShortfall implements Shortfall {
  constructor(
    readonly ask: Ask,
    readonly tasks: number,
    readonly hostsNeeded: number,
    private readonly countFilled: () => number,
  ) {}

  get hostsFilled(): number {
    return this.countFilled();
  }
}

export class PowerManager extends LiveFleetView {
  readonly hostsMaySleep: boolean;

  /** False under policies that never look at arrivals, which spares an object for each job. */
  private readonly needsArrivals: boolean;
  private readonly sleep: Sleep;
  private readonly wake: Wake;
  private readonly sleepers: Sleepers;
  private readonly booting = new HostSet();
  private readonly toAsk = new Set<Host>();
  private readonly keepers: ((host: Host) => boolean)[] = [];
  private readonly kept = new Set<Host>();

  constructor(
    private readonly world: World,
    fleet: Fleet,
    settings: ValuesOf<typeof sleepFields>,
  ) {
    super(world.sim, fleet);
    this.sleepers = new Sleepers(fleet.capacity);
    this.sleep = world.policy(settings.sleep);
    this.wake = world.policy(settings.wake);
    this.needsArrivals = !(
      SLEEP_WITHOUT_FORECAST.has(settings.sleep.source) &&
      WAKE_WITHOUT_FORECAST.has(settings.wake.source)
    );
    this.hostsMaySleep = settings.sleep.source !== sleepSlot.builtIn.never;
    if (!this.hostsMaySleep) return;
    for (let host = 0; host < fleet.size; host++) this.follow(host, RETIRED, ON);
    if (!settings.checkAtStart) this.toAsk.clear();
    fleet.onStateChange((host, from, to) => {
      this.follow(host, from, to);
    });
    fleet.onEmpty((host) => {
      this.consider(host);
    });
    world.sim.every(settings.recheck, () => {
      for (let host = 0; host < fleet.size; host++) if (fleet.canSleep(host)) this.consider(host);
    });
  }

  /** Tells the forecasting policies of a job or a VM, which needs `count` asks. */
  noteArrival(ask: Ask, count: number): void {
    if (this.needsArrivals) this.remember(count * ask.cores, count * ask.memory);
  }

  /** Asks the wake policy, and wakes the lowest-numbered hosts that can help. */
  wakeFor(backlog: Backlog): void {
    const { ask, tasks } = backlog;
    if (this.sleepers.nextFit(ask, NONE) === NONE) return;
    const hostsNeeded = this.hostsNeeded(backlog, true);
    const hostsFilled = (): number => this.hostsNeeded(backlog, false);
    const count = this.wake(new LazyShortfall(ask, tasks, hostsNeeded, hostsFilled), this);
    for (let woken = 0; woken < count; woken++) {
      const host = this.sleepers.nextFit(ask, NONE);
      if (host === NONE) return;
      this.fleet.wake(host);
    }
  }

  /** A scheduler may keep an empty host on, because waiting work is counting on it. */
  keepWhile(isWanted: (host: Host) => boolean): void {
    this.keepers.push(isWanted);
  }

  /** Asks again about a host, if it was kept on. */
  reconsider(host: Host): void {
    if (this.kept.delete(host)) this.consider(host);
  }

  /** Asks again about all the hosts that were kept on. Call it when the waiting work has moved on. */
  reconsiderKept(): void {
    if (this.kept.size === 0) return;
    for (const host of this.kept) this.consider(host);
    this.kept.clear();
  }

  /** How many sleepers the backlog would fill, after the hosts that are booting if those count. */
  private hostsNeeded({ ask, tasks, millicores, memory }: Backlog, countBooting: boolean): number {
    if (tasks === 0) return 0;
    const { booting, sleepers } = this;
    const { capacity } = this.fleet;
    const stillShortAfter = (host: Host): boolean => {
      tasks -= capacity.roomWhenEmpty(host, ask);
      millicores -= capacity.freeMillicores(host);
      memory -= capacity.freeMemory(host);
      return tasks > 0 || millicores > 0 || memory > 0;
    };
    for (let host = booting.next(NONE); countBooting && host !== NONE; host = booting.next(host)) {
      if (!stillShortAfter(host)) return 0;
    }
    let needed = 0;
    for (let host = NONE; (host = sleepers.nextFit(ask, host)) !== NONE;) {
      needed++;
      if (!stillShortAfter(host)) break;
    }
    return needed;
  }

  private follow(host: Host, from: HostState, to: HostState): void {
    if (from === RETIRED) this.sleepers.enrol(host);
    this.sleepers.hosts.set(host, to === ASLEEP);
    this.booting.set(host, to === BOOTING);
    if (to === ON && (from === DOWN || from === RETIRED)) this.consider(host);
  }

  /** The policy is asked after this instant's scheduling, which may fill the host again. */
  private consider(host: Host): void {
    if (this.toAsk.size === 0) this.world.sim.deferLast(this.askPolicy);
    this.toAsk.add(host);
  }

  private readonly askPolicy = (): void => {
    for (const host of this.toAsk) {
      if (this.fleet.state(host) !== ON || this.fleet.leases.first(host) !== NONE) continue;
      if (this.keepers.some((isWanted) => isWanted(host))) this.kept.add(host);
      else if (this.fleet.canSleep(host) && this.sleep(host, this)) this.fleet.sleep(host);
    }
    this.toAsk.clear();
  };
}
