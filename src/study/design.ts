/** Which combinations of levels a study runs. */
import { Streams } from '../kernel/streams.ts';
import type { Complain } from '../schema/declare.ts';
import { InputError } from '../schema/errors.ts';
import { fraction } from './designs/fractional.ts';
import { latinHypercube, sobolBlocks } from './designs/sampling.ts';
import type { Factor, Level } from './factors.ts';
import type { Scenario } from './scenario.ts';

const MAX_POINTS = 100_000;

export interface Design {
  readonly use: string;
  /** Of a fraction: the product that sets each factor after the base, as in `a:b:c`. */
  readonly generators?: readonly string[];
  /** Of a fraction; null if it holds every combination. */
  readonly resolution?: number | null;
}

export interface Layout {
  readonly design: Design;
  /** For each point, a level of every factor. */
  readonly rows: readonly (readonly Level[])[];
}

export function layOut({ common, merged }: Scenario, factors: readonly Factor[]): Layout {
  const { design } = common.study;
  const { use } = design;
  const complainAt =
    (...at: string[]): Complain =>
    (problem, below = []) => {
      const path = ['study', ...at, ...below];
      throw new InputError(`${path.join('.')}: ${problem}`, merged.place(path, 'value'));
    };
  const checkSize = (points: number): void => {
    if (points > MAX_POINTS) {
      complainAt('design')(
        `this gives ${points} points, over the limit of ${MAX_POINTS}. Use a smaller design.`,
      );
    }
  };

  if (use === 'grid') {
    const range = factors.find(({ isRange }) => isRange);
    if (range) {
      complainAt(
        'factors',
        range.name,
      )(
        'a grid needs a list of values. List them, or set study.design to latin-hypercube or sobol.',
      );
    }
    checkSize(factors.reduce((product, { levels }) => product * levels.length, 1));
    const rows = factors.reduce<Level[][]>(
      (before, { levels }) => before.flatMap((row) => levels.map((level) => [...row, level])),
      [[]],
    );
    return { design, rows };
  }

  if (factors.length === 0) complainAt('design')(`${use} has nothing to vary. Add study.factors.`);
  if (use === 'fractional') {
    const odd = factors.find(({ levels }) => levels.length !== 2);
    if (odd) {
      complainAt(
        'factors',
        odd.name,
      )(
        `a fractional design needs two levels, but this has ${odd.levels.length}. Give two, or use a grid.`,
      );
    }
    const { rows, ...facts } = fraction(
      factors.map(({ name }) => name),
      design,
      complainAt('design'),
    );
    return {
      design: { use, ...facts },
      rows: rows.map((row) => row.map((level, i) => factors[i].levels[level])),
    };
  }

  const random = new Streams(common.seed).random('design');
  const count = use === 'sobol' ? design.samples : (design.runs ?? 10 * factors.length);
  checkSize(use === 'sobol' ? count * (factors.length + 2) : count);
  const positions = (use === 'sobol' ? sobolBlocks : latinHypercube)(count, factors.length, random);
  return {
    design: { use },
    rows: positions.map((row) => row.map((position, i) => factors[i].at(position))),
  };
}
