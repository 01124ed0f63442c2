/** Sleep policies: whether an empty host goes to sleep (SCORE's shut-down policies, section 3.3.1). */
import { show } from '../schema/errors.ts';
import { definePolicy, type Slot } from '../schema/policy.ts';
import type { Host, Pool } from './host.ts';

/** The fleet as sleep and wake policies see it. */
export interface FleetView {
  /** Seconds since the start of the run. */
  readonly now: number;
  readonly pool: Pool;
  readonly hostsOn: number;
  readonly hostsBooting: number;
  readonly hostsAsleep: number;
}

/** Asked only about a host that is on and empty. True puts it to sleep. */
export type Sleep = (host: Host, fleet: FleetView) => boolean;

declare module '../schema/policy.ts' {
  interface Decisions {
    sleep: Sleep;
  }
}

const never = definePolicy({ slot: 'sleep', about: 'Hosts stay on', create: () => () => false });

const always = definePolicy({
  slot: 'sleep',
  about: 'A host sleeps as soon as it is empty',
  create: () => () => true,
});

export const sleepSlot: Slot<'sleep'> = {
  name: 'sleep',
  about: 'Whether an empty host goes to sleep',
  builtIn: { never, always },
  fault: (answer) =>
    typeof answer === 'boolean' ? undefined : `returned ${show(answer)}. Return true or false.`,
};
