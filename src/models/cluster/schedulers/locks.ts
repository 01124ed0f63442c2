/**
 * Divides the free room of the hosts that are on between offers. An offer locks all that is unlocked,
 * and room freed after that can go into another. So that locking need not touch every host, one
 * portion is always "the rest", and only the others list their hosts.
 */
import type { FleetView, Resources } from '../../../infra/fleet-view.ts';
import type { Fleet } from '../../../infra/fleet.ts';
import { ON } from '../../../infra/host-state.ts';
import { type Ask, askFor, BLACKLISTED, type Host, isBlacklisted } from '../../../infra/host.ts';
import { DOUBLE_ZERO } from '../../../kernel/double-zero.ts';
import type { Plan } from '../placement/plan.ts';

/** Memory is 0 on a host where it is not counted. */
interface Room {
  millicores: number;
  memory: number;
}

export type Portion = Map<Host, Room>;

const NO_ROOM: Room = { millicores: DOUBLE_ZERO, memory: DOUBLE_ZERO };

export class Locks {
  private readonly rest: Portion = new Map();
  private unlocked = this.rest;
  private readonly locked: Portion[] = [];

  constructor(
    private readonly fleet: Fleet,
    private readonly view: FleetView,
  ) {
    fleet.onStateChange((host, _from, to) => {
      if (!this.anyLocked) return;
      // Not through `portions`, which would make a list for each change of state.
      this.unlocked.delete(host);
      this.locked.forEach((portion) => portion.delete(host));
      if (to === ON && !isBlacklisted(fleet.type(host))) {
        this.add(this.unlocked, host, this.freeOn(host), 1);
      }
    });
  }

  get anyLocked(): boolean {
    return this.locked.length > 0;
  }

  /** What the next offer would hold. */
  get available(): Resources {
    return this.anyLocked ? this.sizeOf(this.unlocked) : this.freeWithout(NO_ROOM);
  }

  /** What the offers that are out hold. */
  get held(): Resources {
    const sizes = this.locked.map((portion) => this.sizeOf(portion));
    return sizes.reduce(plus, { cores: 0, memory: 0 });
  }

  isLocked(host: Host): boolean {
    if (this.unlocked === this.rest) return this.locked.some((portion) => portion.has(host));
    return (this.unlocked.get(host) ?? NO_ROOM).millicores < this.freeOn(host).millicores;
  }

  freed(host: Host, ask: Ask, count: number): void {
    if (this.unlocked !== this.rest && this.fleet.state(host) === ON) {
      this.add(this.unlocked, host, ask, count);
    }
  }

  used(portion: Portion, { hosts, counts }: Plan, ask: Ask): void {
    if (portion !== this.rest) hosts.forEach((host, i) => this.add(portion, host, ask, -counts[i]));
  }

  lock(): Portion {
    const portion = this.unlocked;
    this.locked.push(portion);
    this.unlocked = new Map();
    return portion;
  }

  unlock(portion: Portion): void {
    this.locked.splice(this.locked.indexOf(portion), 1);
    if (portion === this.rest) this.unlocked = portion;
    else portion.forEach((room, host) => this.add(this.unlocked, host, room, 1));
  }

  /** Runs `action` with the fleet's ledger showing only this portion as free. */
  within<T>(portion: Portion, action: () => T): T {
    const isAlone = portion === this.rest && this.locked.length === 1 && this.unlocked.size === 0;
    return isAlone ? action() : this.hidingOthers(portion, action);
  }

  private hidingOthers<T>(portion: Portion, action: () => T): T {
    const { capacity } = this.fleet;
    const hidden: [Host, Ask][] = [];
    const hide = (host: Host, { millicores, memory }: Room): void => {
      const ask = askFor({ cores: millicores / 1000, memory, security: BLACKLISTED });
      if (capacity.take(host, ask, 1)) hidden.push([host, ask]);
    };
    if (portion === this.rest) {
      for (const other of this.portions()) for (const [host, room] of other) hide(host, room);
    } else {
      for (let host = 0; host < capacity.size; host++) {
        const { millicores, memory } = this.freeOn(host);
        const own = portion.get(host) ?? NO_ROOM;
        hide(host, { millicores: millicores - own.millicores, memory: memory - own.memory });
      }
    }
    const result = action();
    for (const [host, ask] of hidden) capacity.give(host, ask, 1);
    return result;
  }

  private portions(): Portion[] {
    return [this.unlocked, ...this.locked];
  }

  private sizeOf(portion: Portion): Resources {
    if (portion === this.rest) return this.freeWithout(totalOf(this.portions()));
    const { millicores, memory } = totalOf([portion]);
    return { cores: millicores / 1000, memory: this.view.on.memory < Infinity ? memory : Infinity };
  }

  private freeWithout({ millicores, memory }: Room): Resources {
    const { on, used } = this.view;
    const cores = Math.round((on.cores - used.cores) * 1000 - millicores) / 1000;
    return { cores, memory: on.memory - used.memory - memory };
  }

  private freeOn(host: Host): Room {
    const { capacity } = this.fleet;
    const memory = capacity.freeMemory(host);
    return { millicores: capacity.freeMillicores(host), memory: memory < Infinity ? memory : 0 };
  }

  private add(portion: Portion, host: Host, each: Readonly<Room>, count: number): void {
    if (portion === this.rest) return;
    const { millicores, memory } = portion.get(host) ?? NO_ROOM;
    const isCounted = this.fleet.type(host).memory < Infinity;
    portion.set(host, {
      millicores: millicores + count * each.millicores,
      memory: isCounted ? memory + count * each.memory : 0,
    });
  }
}

function totalOf(portions: readonly Portion[]): Room {
  const total = { millicores: 0, memory: 0 };
  for (const portion of portions) {
    for (const { millicores, memory } of portion.values()) {
      total.millicores += millicores;
      total.memory += memory;
    }
  }
  return total;
}

function plus(one: Resources, other: Resources): Resources {
  return { cores: one.cores + other.cores, memory: one.memory + other.memory };
}
