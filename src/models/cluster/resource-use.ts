/** How much of the fleet is used, and how much is on but idle (SCORE's "idle resources"). */
import type { Fleet } from '../../infra/fleet.ts';
import { ON } from '../../infra/host-state.ts';
import type { Metrics, Readings } from '../../infra/outputs.ts';
import type { Series } from '../../infra/timeline.ts';
import { sum } from '../../kernel/maths.ts';

export const USE_METRICS: Metrics = {
  'utilization.memory': { unit: 'fraction', about: 'Share of memory in use, over time' },
  idle: {
    unit: 'fraction',
    about: 'Mean share of hosts on, less the larger of the mean use of cores and of memory',
  },
};

export function readUse(fleet: Fleet): Readings {
  const { busyCoreSeconds, coreSeconds, hostSeconds } = fleet.meter.read();
  let bytes = 0;
  for (let host = 0; host < fleet.size; host++) bytes += fleet.type(host).memory;
  const memory = (fleet.memoryInUse?.mean ?? NaN) / bytes;
  const used = Math.max(busyCoreSeconds / coreSeconds, memory || 0);
  return { 'utilization.memory': memory, idle: hostSeconds[ON] / sum(hostSeconds) - used };
}

export function useSeries(fleet: Fleet): Series[] {
  const { capacity } = fleet;
  const free = (amount: 'freeCores' | 'freeMemory', isEmpty: boolean) => (): number => {
    let total = 0;
    for (let host = 0; host < fleet.size; host++) {
      if (capacity.isOpen(host) && capacity.isEmpty(host) === isEmpty)
        total += capacity[amount](host);
    }
    return Math.round(total * 1000) / 1000;
  };
  const cores: Series = {
    title: 'Idle cores',
    mark: 'stack',
    unit: 'count',
    columns: {
      coresIdleOnBusyHosts: free('freeCores', false),
      coresIdleOnEmptyHosts: free('freeCores', true),
    },
  };
  const memory: Series = {
    title: 'Memory of the hosts that are on',
    mark: 'stack',
    unit: 'B',
    columns: {
      memory: () => capacity.usedMemory,
      memoryIdleOnBusyHosts: free('freeMemory', false),
      memoryIdleOnEmptyHosts: free('freeMemory', true),
    },
  };
  return fleet.memoryInUse ? [cores, memory] : [cores];
}
