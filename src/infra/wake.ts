/** Wake policies: how many sleeping hosts to wake (SCORE's power-on policies, section 3.3.2). */
import { show } from '../schema/errors.ts';
import { definePolicy, type Slot } from '../schema/policy.ts';
import type { Ask } from './host.ts';
import type { FleetView } from './sleep.ts';

/** Work that is waiting for room. */
export interface Demand {
  /** What each task of the first waiting job needs. Only hosts that can hold one are woken. */
  readonly ask: Ask;
  /** How many of that job's tasks have no room. */
  readonly tasks: number;
  /** The sleeping hosts that all the waiting work would fill, beyond those already booting. */
  readonly hostsNeeded: number;
}

/** Returns how many hosts to wake. */
export type Wake = (demand: Demand, fleet: FleetView) => number;

declare module '../schema/policy.ts' {
  interface Decisions {
    wake: Wake;
  }
}

const onDemand = definePolicy({
  slot: 'wake',
  about: 'As many hosts as the waiting work needs',
  create: () => (demand) => demand.hostsNeeded,
});

export const wakeSlot: Slot<'wake'> = {
  name: 'wake',
  about: 'How many sleeping hosts to wake',
  builtIn: { 'on-demand': onDemand },
  fault: (answer) =>
    typeof answer === 'number' && Number.isInteger(answer) && answer >= 0
      ? undefined
      : `returned ${show(answer)}. Return a whole number of hosts, 0 or more.`,
};
