/** One VM: what it wants, what it holds and where it is. */
import { type Ask, askFor, toMillicores } from '../../infra/host.ts';
import type { Lease } from '../../infra/leases.ts';
import { expectChanges } from '../../kernel/changing-fields.ts';
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
import { NONE } from '../../kernel/sim.ts';
import type { Server } from './server.ts';
import type { Vm } from './views.ts';

const HISTORY = 30;
const LATE_TO_CHANGE = ['millicores', 'memory', 'followsDemand', 'target', 'isCopying', 'hasEnded'];

/** A VM's demand in cores, from a profile or from a trace. */
export interface Demand {
  readonly mean: number;
  readonly sd: number;
  /** At the last call of `advance`. */
  readonly level: number;
  /** From then until the next call. It differs from `level` only when samples are interpolated. */
  readonly average: number;
  /** When it next changes. */
  readonly next: number;
  /** What to reserve so that demand exceeds it for this share of the time. */
  reservation(overbooking: number): number;
  /** Call it when the VM arrives, and then at each `next`. */
  advance(): void;
}

/** A VM as a workload asks for it. */
export interface Request {
  readonly name: string;
  readonly demand: Demand;
  readonly memory: number;
  /** When it leaves. */
  readonly until: number;
  /** The most host cores that it can keep busy; Infinity when that is not modelled. */
  readonly threads: number;
  /** Money per second of running. */
  readonly price: number | undefined;
}

/** What is counted for a VM once it has been placed. */
export interface Counting {
  readonly overbooking: number;
  readonly reservation: 'fixed' | 'demand';
  readonly ignoreMemory: boolean;
}

export class Guest implements Vm {
  millicores: number;
  memory: number;
  readonly disk = 0;
  readonly security = 0;
  readonly hostTypes = undefined;
  readonly threads: number;
  /** What its leases hold. */
  readonly held: Ask;

  /** The cores that it would use on its host, until its demand next changes. */
  wanted = DOUBLE_ZERO;

  host: Server | undefined = undefined;
  lease: Lease = NONE;
  /** The host that it is moving to, and why. */
  target: Server | undefined = undefined;
  reason = '';
  isCopying = false;
  copyBegan = DOUBLE_ZERO;
  hasRun = false;
  hasEnded = false;

  migrations = 0;
  seconds = DOUBLE_ZERO;
  coreSeconds = DOUBLE_ZERO;

  private readonly source: Demand;
  /** Its demand at past rounds, in a ring. Few policies ask for `history`, so it is made late. */
  private readonly past: number[] = [];
  private rounds = 0;
  private recent: number[] | undefined = undefined;
  private cap = Infinity;
  private followsDemand = false;
  private granted = DOUBLE_ZERO;
  private since = DOUBLE_ZERO;

  constructor(
    readonly number: number,
    readonly request: Request,
    readonly arrival: number,
    readonly migrationTime: number,
    private readonly counting: Counting,
  ) {
    this.source = request.demand;
    this.threads = request.threads;
    this.millicores = Math.max(1, toMillicores(this.source.reservation(counting.overbooking)));
    this.memory = Math.round(request.memory);
    this.held = askFor({
      cores: counting.reservation === 'fixed' ? this.cores : 0,
      memory: counting.ignoreMemory ? 0 : this.memory,
    });
    if (number === 0) expectChanges(this, LATE_TO_CHANGE);
  }

  get name(): string {
    return this.request.name;
  }

  get cores(): number {
    return this.millicores / 1000;
  }

  get demand(): number {
    return this.source.level;
  }

  get demandedMillicores(): number {
    return Math.floor(1000 * this.source.level + 0.5);
  }

  get mean(): number {
    return this.source.mean;
  }

  get sd(): number {
    return this.source.sd;
  }

  get nextChange(): number {
    return this.source.next;
  }

  get isMoving(): boolean {
    return this.target !== undefined;
  }

  get history(): readonly number[] {
    const { past, rounds } = this;
    return (this.recent ??= past.map((_, age) => past[(rounds - 1 - age) % HISTORY]));
  }

  /** From now on it counts as the scenario says, and no longer as its full request. */
  settleIn(): void {
    this.memory = this.held.memory;
    this.followsDemand = this.counting.reservation === 'demand';
    this.readDemand();
  }

  advance(): void {
    this.source.advance();
    this.readDemand();
  }

  remember(): void {
    this.past[this.rounds++ % HISTORY] = this.demand;
    this.recent = undefined;
  }

  /** It starts on this host, or its migration to it has ended. */
  runOn(host: Server, lease: Lease, now: number): void {
    if (!this.host) this.since = now;
    this.host = host;
    this.lease = lease;
    this.cap = this.threads * host.type.speed;
    this.readDemand();
    this.hasRun = true;
  }

  /** It gets these cores from now on. */
  serve(now: number, granted: number): void {
    this.seconds += now - this.since;
    this.coreSeconds += this.granted * (now - this.since);
    this.since = now;
    this.granted = granted;
  }

  private readDemand(): void {
    const { cap } = this;
    const { average } = this.source;
    this.wanted = average < cap ? average : cap;
    if (this.followsDemand) this.millicores = this.demandedMillicores;
  }
}
