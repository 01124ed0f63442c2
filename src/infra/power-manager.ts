/** Puts hosts to sleep and wakes them, as the scenario's policies decide. */
import { NONE } from '../kernel/sim.ts';
import type { ValuesOf } from '../schema/declare.ts';
import * as option from '../schema/option.ts';
import { Capacity } from './capacity.ts';
import type { Fleet } from './fleet.ts';
import { ASLEEP, BOOTING, DOWN, type HostState, ON, RETIRED } from './host-state.ts';
import type { Ask, Host, Pool } from './host.ts';
import { type FleetView, type Sleep, sleepSlot } from './sleep.ts';
import { type Wake, wakeSlot } from './wake.ts';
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
    words: { never: Infinity },
    default: '300s',
    about: 'How often the sleep policy is asked again about every empty host',
  }),
};

/** Waiting work: the first job's tasks that have no room, and the totals of all such tasks. */
export interface Backlog {
  readonly ask: Ask;
  readonly tasks: number;
  readonly millicores: number;
  readonly memory: number;
}

export class PowerManager implements FleetView {
  /** A scheduler may keep an empty host on, because a waiting job is counting on it. */
  isWanted: (host: Host) => boolean = () => false;

  private readonly sleep: Sleep;
  private readonly wake: Wake;
  /** A second ledger in which only sleeping hosts are open, so that its index finds them. */
  private readonly sleepers = new Capacity([]);
  private readonly booting = new Set<Host>();
  private readonly toAsk = new Set<Host>();
  private readonly kept = new Set<Host>();

  constructor(
    private readonly world: World,
    private readonly fleet: Fleet,
    settings: ValuesOf<typeof sleepFields>,
  ) {
    this.sleep = world.policy(settings.sleep);
    this.wake = world.policy(settings.wake);
    if (settings.sleep.source === sleepSlot.builtIn.never) return;
    for (let host = 0; host < fleet.size; host++) this.follow(host, RETIRED, ON);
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

  get now(): number {
    return this.world.sim.now;
  }

  get pool(): Pool {
    return this.fleet.capacity;
  }

  get hostsOn(): number {
    return this.fleet.count(ON);
  }

  get hostsBooting(): number {
    return this.fleet.count(BOOTING);
  }

  get hostsAsleep(): number {
    return this.fleet.count(ASLEEP);
  }

  /** Asks the wake policy, and wakes the lowest-numbered hosts that can help. */
  wakeFor(backlog: Backlog): void {
    const { ask, tasks } = backlog;
    if (this.sleepers.nextFit(ask, NONE) === NONE) return;
    const count = this.wake({ ask, tasks, hostsNeeded: this.hostsNeeded(backlog) }, this);
    for (let woken = 0; woken < count; woken++) {
      const host = this.sleepers.nextFit(ask, NONE);
      if (host === NONE) return;
      this.fleet.wake(host);
    }
  }

  /** Asks again about the hosts that were kept on. Call it when the waiting job has moved on. */
  reconsiderKept(): void {
    if (this.kept.size === 0) return;
    for (const host of this.kept) this.consider(host);
    this.kept.clear();
  }

  private hostsNeeded({ ask, tasks, millicores, memory }: Backlog): number {
    const { capacity } = this.fleet;
    const stillShortAfter = (host: Host): boolean => {
      tasks -= capacity.roomWhenEmpty(host, ask);
      millicores -= capacity.freeMillicores(host);
      memory -= capacity.freeMemory(host);
      return tasks > 0 || millicores > 0 || memory > 0;
    };
    for (const host of this.booting) if (!stillShortAfter(host)) return 0;
    let needed = 0;
    for (
      let host = this.sleepers.nextFit(ask, NONE);
      host !== NONE;
      host = this.sleepers.nextFit(ask, host)
    ) {
      needed++;
      if (!stillShortAfter(host)) break;
    }
    return needed;
  }

  private follow(host: Host, from: HostState, to: HostState): void {
    if (from === RETIRED) this.sleepers.add(this.fleet.type(host));
    this.sleepers.setOpen(host, to === ASLEEP);
    if (to === BOOTING) this.booting.add(host);
    else this.booting.delete(host);
    if (to === ON && (from === DOWN || from === RETIRED)) this.consider(host);
  }

  /** The policy is asked after this instant's scheduling, which may fill the host again. */
  private consider(host: Host): void {
    if (this.toAsk.size === 0) this.world.sim.deferLast(this.askPolicy);
    this.toAsk.add(host);
  }

  private readonly askPolicy = (): void => {
    for (const host of this.toAsk) {
      if (!this.fleet.canSleep(host)) continue;
      if (this.isWanted(host)) this.kept.add(host);
      else if (this.sleep(host, this)) this.fleet.sleep(host);
    }
    this.toAsk.clear();
  };
}
