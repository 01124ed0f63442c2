/** Adds up energy, cost and use of a fleet. It is told of every change, so its sums are exact. */
import { DOUBLE_ZERO } from '../kernel/double-zero.ts';
import { grown } from '../kernel/arrays.ts';
import { ASLEEP, DOWN, type HostState, ON, RETIRED, STATE_NAMES } from './host-state.ts';
import type { Host, HostType } from './host.ts';

/** Totals since the start, or since the end of the warm-up. */
export class Usage {
  joules = DOUBLE_ZERO;
  /** Against the same loads with every sleeping, stopping or booting host idle instead. */
  joulesSaved = DOUBLE_ZERO;
  /** The hosts' prices, without energy. */
  rent = DOUBLE_ZERO;
  busyCoreSeconds = DOUBLE_ZERO;
  coreSeconds = DOUBLE_ZERO;
  /** By state. */
  readonly hostSeconds: number[] = STATE_NAMES.map(() => DOUBLE_ZERO);
}

const SINCE = 0;
const WATTS = 1;
const LOAD = 2;
const JOULES_PER_MILLICORE = 3;
const STRIDE = 4;

/** What the meter reads a host's facts from, before each change to them. */
interface Metered {
  readonly size: number;
  state(host: Host): HostState;
  type(host: Host): HostType;
}

export class Meter {
  /** What the fleet draws now. */
  watts = DOUBLE_ZERO;

  private usage = new Usage();
  private rows = new Float64Array(16 * STRIDE);

  constructor(
    private readonly clock: { readonly now: number },
    private readonly fleet: Metered,
  ) {}

  add(host: Host): void {
    if ((host + 1) * STRIDE > this.rows.length) this.rows = grown(this.rows, 0);
    this.rows[host * STRIDE + SINCE] = this.clock.now;
    this.setLoad(host, 0);
  }

  /** Millicores. It exceeds the host's own when the host is over-full. */
  load(host: Host): number {
    return this.rows[host * STRIDE + LOAD];
  }

  /** Also call this after a host's state or type has changed. */
  setLoad(host: Host, millicores: number): void {
    this.accrue(host);
    const { power, cores } = this.fleet.type(host);
    const state = this.fleet.state(host);
    let watts = 0;
    if (power !== undefined && state < DOWN) {
      if (state === ON) watts = power.at(millicores / (1000 * cores));
      else watts = state === ASLEEP ? power.asleep : power.transition;
    }
    this.watts += watts - this.rows[host * STRIDE + WATTS];
    this.rows[host * STRIDE + WATTS] = watts;
    this.rows[host * STRIDE + LOAD] = millicores;
  }

  /** Brings a host's sums up to now. Call it before the host's state or type changes. */
  accrue(host: Host): void {
    const { rows, usage } = this;
    const row = host * STRIDE;
    const seconds = this.clock.now - rows[row + SINCE];
    if (seconds === 0) return;
    rows[row + SINCE] = this.clock.now;
    const state = this.fleet.state(host);
    usage.hostSeconds[state] += seconds;
    if (state === RETIRED) return;
    const { cores, power, price } = this.fleet.type(host);
    const joules = rows[row + WATTS] * seconds;
    const load = rows[row + LOAD];
    usage.joules += joules;
    usage.coreSeconds += cores * seconds;
    if (price !== undefined && state !== ASLEEP) usage.rent += price * seconds;
    if (state === ON && load > 0) {
      usage.busyCoreSeconds += Math.min(load / 1000, cores) * seconds;
      rows[row + JOULES_PER_MILLICORE] += joules / load;
    } else if (state !== ON && state !== DOWN && power !== undefined) {
      usage.joulesSaved += power.idle * seconds - joules;
    }
  }

  /** The energy of one millicore in use since time 0. The difference of two readings is a task's. */
  joulesPerMillicore(host: Host): number {
    const row = host * STRIDE;
    const load = this.rows[row + LOAD];
    // Read without accruing, so that keeping records cannot change how the totals round.
    const pending =
      load > 0 ? (this.rows[row + WATTS] * (this.clock.now - this.rows[row + SINCE])) / load : 0;
    return this.rows[row + JOULES_PER_MILLICORE] + pending;
  }

  read(): Usage {
    for (let host = 0; host < this.fleet.size; host++) this.accrue(host);
    return this.usage;
  }

  restart(): void {
    this.read();
    this.usage = new Usage();
  }
}
