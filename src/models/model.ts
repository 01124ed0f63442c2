/** What a model is: its options, its metrics, and how to start one run of it. */
import type { Metric, Metrics, Readings } from '../infra/outputs.ts';
import type { World } from '../infra/world.ts';
import type { Option } from '../schema/declare.ts';
import * as option from '../schema/option.ts';

/** Over 300 years, at which the clock still resolves a few microseconds. */
export const MAX_DURATION = 1e10;

/** A model with a clock puts these among its options; the run's loop reads them. */
export const clockFields = {
  duration: option.duration({
    above: 0,
    max: MAX_DURATION,
    optional: true,
    about: 'Simulated time. Without it, a run lasts until its work ends',
  }),
  warmup: option.duration({
    max: MAX_DURATION,
    default: '0s',
    about: 'The first part of the duration, left out of every metric',
  }),
};

export interface Simulation {
  /** Called once the loop has ended. It checks that everything adds up, and throws if not. */
  finish(): Readings;
}

export interface Model<Settings extends object = object> {
  readonly about: string;
  /** A group: every key of a scenario but `model`, `seed`, `study` and `extends`. */
  readonly options: Option<Settings>;
  /**
   * Settings of other models that mean nothing in this one, by path, each with the reason and what
   * to do instead. A `*` stands for any name, and `path=word` refuses only that value.
   */
  readonly refuses?: Readonly<Record<string, string>>;
  readonly metrics: Metrics;
  /** Schedules the first events. Settings are shared between runs, and must not be changed. */
  start(settings: Settings, world: World): Simulation;
}

/** The declaration of a metric, whose name may fill in a pattern's `<placeholders>`. */
export function metricOf({ metrics }: Pick<Model, 'metrics'>, name: string): Metric {
  if (Object.hasOwn(metrics, name)) return metrics[name];
  const found = patternsOf(metrics).find(
    ({ first, last, parts }) =>
      name.endsWith(last) && name.startsWith(first) && parts.every((part) => name.includes(part)),
  );
  if (!found) throw new Error(`the metric ${name} was not declared`);
  return found.metric;
}

interface Pattern {
  /** The text around the placeholders. */
  readonly parts: readonly string[];
  readonly first: string;
  readonly last: string;
  readonly metric: Metric;
}

const knownPatterns = new WeakMap<Metrics, Pattern[]>();

/** The longest first, as it is the most specific. */
function patternsOf(metrics: Metrics): Pattern[] {
  const patterns =
    knownPatterns.get(metrics) ??
    Object.keys(metrics)
      .filter((name) => name.includes('<'))
      .sort((a, b) => b.length - a.length)
      .map((name): Pattern => {
        const parts = name.split(/<\w+>/);
        return { parts, first: parts[0], last: parts[parts.length - 1], metric: metrics[name] };
      });
  knownPatterns.set(metrics, patterns);
  return patterns;
}
