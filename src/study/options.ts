/** The keys that every scenario has, whatever its model. */
import { MODELS } from '../models/index.ts';
import { isMap, type ValuesOf } from '../schema/declare.ts';
import * as option from '../schema/option.ts';
import { DAY } from '../schema/units.ts';
import { LARGEST_BASE } from './designs/fractional.ts';
import { readRange } from './range.ts';

const level = option.anything({});

const range = option.refine(
  option.group(
    {
      min: option.text({ about: 'The low end of a range, with the units of its setting' }),
      max: option.text({ about: 'The high end of a range' }),
      scale: option.choice(['linear', 'log'], {
        default: 'linear',
        about: 'On a log scale, every doubling within the range is sampled equally often',
      }),
      whole: option.flag({
        optional: true,
        about: 'Sample only whole numbers. Without it, only where the setting must be whole',
      }),
    },
    {},
  ),
  readRange,
);

/** A named level is a map, so a `min` or `max` that is not one marks a range. */
export function factorForm(value: unknown): 'values' | 'range' | 'named' {
  if (!isMap(value)) return 'values';
  return ['min', 'max'].some((end) => end in value && !isMap(value[end])) ? 'range' : 'named';
}

const factor = option.either(
  { values: option.list(level, { min: 1 }), named: option.named(level, { min: 1 }), range },
  factorForm,
  {},
);

const design = option.variants(
  {
    grid: option.group(
      {},
      { about: 'Every combination of levels; the last factor changes fastest' },
    ),
    fractional: option.group(
      {
        generators: option.list(option.text({}), {
          optional: true,
          about:
            'For each of the last factors, the product of the first ones that sets it: 123, ABC or a:b:c, with a minus sign or none',
        }),
        runs: option.refine(
          option.integer({
            min: 2,
            max: 1 << LARGEST_BASE,
            optional: true,
            about: 'Points of the design, a power of two; the least aliased design found is used',
          }),
          (runs, complain) =>
            runs === undefined || (runs & (runs - 1)) === 0
              ? runs
              : complain(`must be a power of two, such as ${1 << (32 - Math.clz32(runs))}.`),
        ),
        resolution: option.integer({
          min: 3,
          max: LARGEST_BASE + 1,
          optional: true,
          about:
            'The least resolution: 4 keeps main effects clear of two-factor interactions, and 5 keeps those clear of each other. It is 4 if neither generators nor runs is given',
        }),
      },
      { about: 'A balanced, orthogonal fraction of the combinations of two-level factors' },
    ),
    'latin-hypercube': option.group(
      {
        runs: option.integer({
          min: 2,
          optional: true,
          about: 'Points of the design; without it, ten for each factor',
        }),
      },
      { about: "Random points that cover each factor's range or levels evenly" },
    ),
    sobol: option.group(
      {
        samples: option.integer({
          min: 2,
          default: 256,
          about:
            'Base samples, best a power of two. Each takes two points, and one for each factor',
        }),
      },
      { about: 'The points that first-order and total Sobol indices are estimated from' },
    ),
  },
  { default: 'grid', about: 'Which combinations of levels are run' },
);

const precision = option.group(
  {
    within: option.share({
      above: 0,
      about: 'The half-width of the 95% interval to reach at every point, as a share of the mean',
    }),
    metrics: option.list(option.text({}), {
      min: 1,
      optional: true,
      about: "The metrics that must reach it; without it, the model's headline metrics",
    }),
    limit: option.integer({
      min: 2,
      max: 1_000_000,
      default: 1000,
      about: 'The most replications to run',
    }),
  },
  { optional: true, about: 'Adds replications until the intervals are narrow enough' },
);

const study = option.group(
  {
    replications: option.integer({
      min: 1,
      default: 1,
      about: 'Runs of each point, each with other random numbers',
    }),
    precision,
    streams: option.choice(['common', 'independent'], {
      default: 'common',
      about:
        'Whether all points meet the same random numbers, which makes their differences precise',
    }),
    timeout: option.duration({
      above: 0,
      max: 20 * DAY,
      default: '1h',
      about: 'Wall time allowed for one run',
    }),
    design,
    factors: option.named(factor, {
      default: {},
      about:
        'What to vary: a path with a list of values or a range, or a name with named levels that each set some paths',
    }),
  },
  { default: {}, about: 'Replications and comparisons' },
);

export const commonFields = {
  model: option.choice(Object.keys(MODELS), { about: 'What is simulated' }),
  extends: option.text({ optional: true, about: 'A preset or a file that this scenario changes' }),
  seed: option.integer({ default: 1, about: 'The same seed gives the same results' }),
  study,
};

export type CommonSettings = ValuesOf<typeof commonFields>;
export type StudySettings = CommonSettings['study'];
