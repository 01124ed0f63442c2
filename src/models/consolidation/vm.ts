/** One VM: what it wants, what it holds and where it is. */
import { type Ask, askFor, toMillicores } from '../../infra/host.ts';
import type { Lease } from '../../infra/leases.ts';
import { DOUBLE_ZERO } from '../../kernel/double-zero.ts';
import { NONE } from '../../kernel/sim.ts';
import type { Server } from './server.ts';
import type { Vm } from './views.ts';

const HISTORY = 30;

/** A VM's demand in cores, from a profile or from a trace. */
export interface Demand {
  readonly mean: number;
  readonly sd: number;
  /** At the last call of `advance`. */
  readonly level: number;
  /** From then until the next call. It differs from `level` only when samples are interpolated. */
  readonly average: number;
  /** What to reserve so that demand exceeds it for this share of the time. */
  reservation(overbooking: number): number;
  /** Moves on to `now`, and returns when the demand next changes. */
  advance(now: number): number;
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
  readonly history: number[] = [];
  /** What its leases hold. */
  readonly held: Ask;

  host: Server | undefined = undefined;
  lease: Lease = NONE;
  /** The host that it is moving to, and why. */
  target: Server | undefined = undefined;
  reason = '';
  /** When the copy began; NaN while it has not. */
  copyingSince = NaN;
  hasRun = false;
  hasEnded = false;

  migrations = 0;
  seconds = DOUBLE_ZERO;
  coreSeconds = DOUBLE_ZERO;

  private readonly source: Demand;
  private followsDemand = false;
  private granted = DOUBLE_ZERO;
  private since = DOUBLE_ZERO;

  constructor(
    readonly id: number,
    readonly request: Request,
    readonly arrival: number,
    readonly migrationTime: number,
    private readonly counting: Counting,
  ) {
    this.source = request.demand;
    this.millicores = Math.max(1, toMillicores(this.source.reservation(counting.overbooking)));
    this.memory = Math.round(request.memory);
    this.held = askFor({
      cores: counting.reservation === 'fixed' ? this.cores : 0,
      memory: counting.ignoreMemory ? 0 : this.memory,
    });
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

  get mean(): number {
    return this.source.mean;
  }

  get sd(): number {
    return this.source.sd;
  }

  get isMoving(): boolean {
    return this.target !== undefined;
  }

  get isCopying(): boolean {
    return !Number.isNaN(this.copyingSince);
  }

  /** The cores that it would use on a host of this speed, until its demand next changes. */
  wants(speed: number): number {
    return Math.min(this.source.average, this.request.threads * speed);
  }

  /** From now on it counts as the scenario says, and no longer as its full request. */
  settleIn(): void {
    this.memory = this.held.memory;
    this.followsDemand = this.counting.reservation === 'demand';
    if (this.followsDemand) this.millicores = toMillicores(this.demand);
  }

  /** Returns when its demand next changes. */
  advance(now: number): number {
    const next = this.source.advance(now);
    if (this.followsDemand) this.millicores = toMillicores(this.demand);
    return next;
  }

  remember(): void {
    if (this.history.unshift(this.demand) > HISTORY) this.history.pop();
  }

  start(now: number): void {
    this.hasRun = true;
    this.since = now;
  }

  /** It gets these cores from now on. */
  serve(now: number, granted: number): void {
    this.seconds += now - this.since;
    this.coreSeconds += this.granted * (now - this.since);
    this.since = now;
    this.granted = granted;
  }
}
