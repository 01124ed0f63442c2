/** NIST TN 1857, section 4: the 256 runs, their main effects and the ranking of the 20 factors. */
import { analyseSensitivity } from '../../analysis/sensitivity.ts';
import { metricOf } from '../../models/model.ts';
import { observationsOf } from '../../report/observations.ts';
import type { Measurements } from '../claims.ts';
import type { Experiments } from '../lab.ts';

/** The response that stands for each of the report's 14 dimensions, and the factors to set beside it. */
const DIMENSIONS: Readonly<Record<string, readonly number[]>> = {
  y41: [1, 2, 3, 8, 10],
  y10: [1, 2, 3, 8, 10],
  y18: [7],
  y35: [2],
  y12: [1, 3, 8, 10],
  y7: [1, 2, 3, 8, 10, 19],
  y25: [1, 8, 10],
  y44: [3, 8, 11, 13, 14],
  y27: [1, 2, 6, 10],
  y4: [1, 2, 3, 8, 10],
  y22: [12, 19],
  y38: [],
  y42: [19],
  y43: [3, 13],
};

const LEADERS = ['x1', 'x2', 'x3', 'x8', 'x10', 'x19'];

export const measure: Experiments = async (lab) => {
  const { plan, points } = await lab.run("NIST's design", {
    extends: 'koala-study',
    ...(!lab.flags.fullYear && { duration: '30d' }),
  });
  const { factors, responses } = observationsOf(plan, points);
  const { effects, ranking } = analyseSensitivity(
    {
      factors: factors.map((factor) => ({ ...factor, name: factor.name.split('-')[0] })),
      responses: responses.flatMap(({ name, rows }) => {
        const { symbol } = metricOf(plan.model, name);
        return symbol === undefined ? [] : [{ name: symbol, rows }];
      }),
    },
    { dimensions: Object.keys(DIMENSIONS) },
  );
  const effectOn = (response: string, factor: number): number =>
    100 *
    (effects.find((it) => it.response === response && it.term === `x${factor}`)?.relative ?? NaN);
  const influenceOf = (name: string): number =>
    100 * (ranking.find(({ factor }) => factor === name)?.delta ?? NaN);

  const others = ranking.map(({ factor }) => factor).filter((name) => !LEADERS.includes(name));
  const measurements: Measurements = {
    'leading-factors': {
      holds: Math.min(...LEADERS.map(influenceOf)) > Math.max(...others.map(influenceOf)),
      shown: ranking
        .slice(0, LEADERS.length)
        .map(({ factor }) => factor)
        .join(', '),
    },
    'x2-rank': 1 + ranking.filter(({ factor }) => influenceOf(factor) > influenceOf('x2')).length,
    'x5-influence': influenceOf('x5'),
    'x17-influence': influenceOf('x17'),
    'y22-order': {
      holds: effectOn('y22', 19) > effectOn('y22', 12),
      shown: `${Math.round(effectOn('y22', 19))} against ${Math.round(effectOn('y22', 12))}`,
    },
  };
  for (const [response, numbers] of Object.entries(DIMENSIONS)) {
    for (const factor of numbers) {
      measurements[`${response}-x${factor}`] = effectOn(response, factor);
    }
  }
  return measurements;
};
