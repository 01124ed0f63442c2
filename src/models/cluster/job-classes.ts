/** Where a class of jobs comes from: distributions, or a trace. */
import type { World } from '../../infra/world.ts';
import type { Complain, ValueOf } from '../../schema/declare.ts';
import * as option from '../../schema/option.ts';
import { type JobLog, JobLogBuilder, MAX_TASKS } from '../../traces/job-log.ts';
import { readJobTrace } from '../../traces/job-trace.ts';

/** A run holds all its jobs, at about 50 bytes each. */
const MAX_JOBS = 100_000_000;

const generated = option.group(
  {
    every: option.distribution(option.duration, {
      above: 0,
      about: 'Gap between arrivals; the first job comes after one',
    }),
    tasks: option.distribution(option.number, {
      above: 0,
      max: MAX_TASKS,
      default: 1,
      about: 'Tasks in a job, rounded up',
    }),
    runtime: option.distribution(option.duration, {
      about: 'Runtime at speed 1, drawn once for all tasks of a job',
    }),
    cores: option.distribution(option.number, {
      above: 0,
      default: 1,
      about: 'Cores for each task',
    }),
    memory: option.distribution(option.size, { default: '0GB', about: 'Memory for each task' }),
  },
  {},
);

const traced = option.group(
  {
    trace: option.file(readJobTrace, { about: 'A five-column trace or an SWF log, plain or gzip' }),
    swfMemory: option.choice(['ignored', 'used', 'requested'], {
      default: 'ignored',
      about: 'Which memory field of an SWF log each task needs',
    }),
  },
  {},
);

export const jobClassOption = option.oneOf({ every: generated, trace: traced }, {});

export type JobClassSettings = ValueOf<typeof jobClassOption>;

export function checkJobClasses(
  classes: Readonly<Record<string, JobClassSettings>>,
  duration: number | undefined,
  complain: Complain,
): void {
  for (const [name, settings] of Object.entries(classes)) {
    if ('trace' in settings) {
      if (settings.swfMemory === 'ignored' || settings.trace.format === 'swf') continue;
      complain('is only for SWF logs. Remove it.', ['jobs', name, 'swfMemory']);
    } else if (duration === undefined) {
      complain('generated jobs never stop arriving. Add a duration, such as "duration: 1d".', [
        'jobs',
        name,
        'every',
      ]);
    } else if (duration / settings.every.mean > MAX_JOBS) {
      complain('gives over 100 million jobs. Lengthen it, or shorten the duration.', [
        'jobs',
        name,
        'every',
      ]);
    }
  }
}

/** One class's jobs for one run. */
export interface JobClass {
  readonly name: string;
  readonly log: JobLog;
}

/** Each quantity has its own stream, so changing one distribution leaves the others' draws alone. */
function generate(name: string, settings: ValueOf<typeof generated>, world: World): JobLog {
  const [gap, tasks, runtime, cores, memory] = (
    ['every', 'tasks', 'runtime', 'cores', 'memory'] as const
  ).map((key) => {
    const distribution = settings[key];
    const random = world.random(`jobs.${name}.${key}`);
    return (): number => distribution.sample(random);
  });
  const log = new JobLogBuilder('tasks');
  const end = world.duration ?? 0;
  // Kahan's sum: ten gaps of 0.1 s must make 1 s, not a little less or more.
  let arrival = 0;
  let lost = 0;
  for (;;) {
    const step = gap() - lost;
    const next = arrival + step;
    lost = next - arrival - step;
    arrival = Math.max(arrival, next);
    if (arrival > end) return log.finish();
    const count = Math.min(Math.max(1, Math.ceil(tasks())), MAX_TASKS);
    log.add(arrival, count, runtime(), Math.max(cores(), 0.001), Math.round(memory()));
  }
}

export function openJobClass(name: string, settings: JobClassSettings, world: World): JobClass {
  if (!('trace' in settings)) return { name, log: generate(name, settings, world) };
  const { trace, swfMemory } = settings;
  if (trace.format !== 'swf' || swfMemory === 'used') return { name, log: trace };
  const memory = swfMemory === 'requested' ? trace.requestedMemory : new Float64Array(trace.size);
  return { name, log: { ...trace, memory } };
}
