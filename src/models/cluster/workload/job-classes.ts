/** Opens each class of jobs for one run. */
import type { HostType } from '../../../infra/host.ts';
import type { World } from '../../../infra/world.ts';
import { constant, type Distribution } from '../../../kernel/distributions.ts';
import type { JobLog } from '../../../traces/job-log.ts';
import { redrawnAbove } from './fit.ts';
import { generate, type Recipe } from './generate.ts';
import { gapOf, type InterArrival, type JobClassSettings } from './options.ts';
import { MAX_SECURITY, type WorkloadSettings } from './options.ts';

export interface JobClass {
  readonly name: string;
  readonly kind: 'batch' | 'service';
  readonly log: JobLog;
  readonly taskSize: Distribution | undefined;
  // By job, where the class has them.
  readonly security: Float64Array | undefined;
  readonly deadline: Float64Array | undefined;
}

function withGaps(recipe: Recipe, override: InterArrival): Recipe {
  if (!override) return recipe;
  if ('fixed' in override) {
    return { ...recipe, every: constant(override.fixed), rateByHour: undefined };
  }
  const { every } = recipe;
  const stretch = override.mean / every.mean;
  return { ...recipe, every: { ...every, sample: (random) => stretch * every.sample(random) } };
}

/** The first arrival stays. Jobs that all came at once have no gaps to stretch, and are spaced evenly. */
function respaced(arrival: Float64Array, override: InterArrival): Float64Array {
  if (!override) return arrival;
  const first = arrival[0];
  const mean = (arrival[arrival.length - 1] - first) / (arrival.length - 1);
  const isEven = 'fixed' in override || !(mean > 0);
  return arrival.map((time, i) => first + gapOf(override) * (isEven ? i : (time - first) / mean));
}

function replay(settings: Extract<JobClassSettings, { trace: JobLog }>): JobLog {
  const { trace, swfMemory } = settings;
  if (trace.format !== 'swf' || swfMemory === 'used') return trace;
  const memory = swfMemory === 'requested' ? trace.requestedMemory : new Float64Array(trace.size);
  return { ...trace, memory };
}

/** A trace may come from larger machines, so a fitted task is drawn again until a host is its size. */
function withinHosts(recipe: Recipe, hosts: readonly HostType[]): Recipe {
  const within = (key: 'cores' | 'memory'): Distribution =>
    redrawnAbove(
      recipe[key],
      hosts.reduce((most, type) => Math.max(most, type[key]), 0),
    );
  return { ...recipe, cores: within('cores'), memory: within('memory') };
}

export function openJobClasses(
  { jobs, interArrival }: WorkloadSettings,
  hosts: readonly HostType[],
  world: World,
): JobClass[] {
  return Object.entries(jobs).map(([name, settings]) => {
    let log: JobLog;
    if ('trace' in settings) {
      log = { ...replay(settings), arrival: respaced(settings.trace.arrival, interArrival) };
    } else {
      const recipe = 'fit' in settings ? withinHosts(settings, hosts) : settings;
      log = generate(name, withGaps(recipe, interArrival), world);
    }
    const draw = (key: 'security' | 'deadline'): Float64Array | undefined => {
      const distribution = settings[key];
      const random = world.random(`jobs.${name}.${key}`);
      return distribution && log.arrival.map(() => distribution.sample(random));
    };
    const security = draw('security')?.map((level) => Math.min(Math.floor(level), MAX_SECURITY));
    const { kind, taskSize } = settings;
    return { name, kind, log, taskSize, security, deadline: draw('deadline') };
  });
}
