/** Placement for VMs: the shared family, and two policies that know a VM's demand. */
import { placementSlot } from '../../infra/placement.ts';
import { normalCdf } from '../../kernel/maths.ts';
import { NONE } from '../../kernel/sim.ts';
import * as option from '../../schema/option.ts';
import { definePolicy, type Slot } from '../../schema/policy.ts';
import type { Vm, VmHost, VmPool } from './views.ts';

/** The chance that a host's demand exceeds its cores, with `vm` added (sign 1) or taken away (-1). */
export function overloadRisk(host: VmHost, vm?: Vm, sign = 1): number {
  const excess = host.mean + sign * (vm?.mean ?? 0) - host.cores;
  const variance = host.variance + (vm ? sign * vm.sd * vm.sd : 0);
  if (variance <= 0) return excess > 0 ? 1 : 0;
  return normalCdf(excess / Math.sqrt(variance));
}

const costBased = definePolicy({
  slot: 'placement',
  about:
    'The host of least cost: alpha times its chance of overload, plus beta times its unreserved share',
  options: {
    alpha: option.number({ min: 0, default: 1000, about: 'Weight of violations; it spreads VMs' }),
    beta: option.number({ min: 0, default: 1, about: 'Weight of blocking; it packs VMs' }),
  },
  create:
    ({ alpha, beta }) =>
    (vm, pool) => {
      let best = NONE;
      let least = Infinity;
      for (const host of (pool as VmPool).candidates) {
        const packing = beta * (1 - (host.reserved + vm.cores) / host.cores);
        if (packing >= least || !pool.fits(host.number, vm)) continue;
        const cost = alpha * overloadRisk(host, vm as Vm) + packing;
        if (cost >= least) continue;
        best = host.number;
        least = cost;
      }
      return best;
    },
});

/** Watts. Equal rises differ in their last bits, and must still go to the lowest host number. */
const SAME_RISE = 1e-9;

export const powerAware = definePolicy({
  slot: 'placement',
  about: 'The host whose power would rise least above what it draws now',
  create: () => (vm, pool) => {
    const { demand } = vm as Vm;
    let best = NONE;
    let least = Infinity;
    const { candidates } = pool as VmPool;
    for (let i = 0; i < candidates.length; i++) {
      const host = candidates[i];
      const { power, cores } = host.type;
      if (!power) continue;
      const rise = power.at((host.demand + demand) / cores) - (pool as VmPool).watts(host);
      // Asking whether a host fits may run an overload detector, so it comes last.
      if (rise >= least - SAME_RISE || !pool.fits(host.number, vm)) continue;
      best = host.number;
      least = rise;
    }
    return best;
  },
});

export const vmPlacementSlot: Slot<'placement'> = {
  ...placementSlot,
  label: 'VM placement',
  builtIn: { ...placementSlot.builtIn, 'cost-based': costBased, 'power-aware': powerAware },
};
