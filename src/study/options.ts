/** The keys that every scenario has, whatever its model. */
import { MODELS } from '../models/index.ts';
import type { ValuesOf } from '../schema/declare.ts';
import * as option from '../schema/option.ts';

const level = option.anything({});

const factor = option.either(
  { values: option.list(level, { min: 1 }), named: option.named(level, { min: 1 }) },
  (value) => (Array.isArray(value) ? 'values' : 'named'),
  {},
);

const study = option.group(
  {
    replications: option.integer({
      min: 1,
      default: 1,
      about: 'Runs of each point, each with other random numbers',
    }),
    streams: option.choice(['common', 'independent'], {
      default: 'common',
      about:
        'Whether all points meet the same random numbers, which makes their differences precise',
    }),
    timeout: option.duration({
      above: 0,
      max: 20 * 86_400,
      default: '1h',
      about: 'Wall time allowed for one run',
    }),
    design: option.variants(
      {
        grid: option.group(
          {},
          { about: 'Every combination of levels; the last factor changes fastest' },
        ),
      },
      { default: 'grid', about: 'Which combinations of levels are run' },
    ),
    factors: option.named(factor, {
      default: {},
      about:
        'What to vary: a path with a list of values, or a name with named levels that each set some paths',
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
