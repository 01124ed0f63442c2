/** An option that is a fixed quantity or a `{ dist: ... }` of such quantities. */
import * as draw from '../kernel/distributions.ts';
import type { Distribution } from '../kernel/distributions.ts';
import { type Common, declare, type Declared, isMap, notesOf, type Option } from './declare.ts';
import { parser, refine } from './declare.ts';
import { group, list, selectForm } from './groups.ts';
import { flag, type Limits, number, type QuantityOption } from './scalars.ts';

type Forms = Record<string, Option<Distribution>>;

/** A distribution with a shape, stretched to a given mean or scale. */
function shaped(
  value: QuantityOption,
  about: string,
  make: (shape: number, scale: number) => Distribution,
): Option<Distribution> {
  const fields = {
    shape: number({ above: 0, about: 'Shape parameter' }),
    mean: value({ above: 0, optional: true, about: 'Mean; give this or scale' }),
    scale: value({ above: 0, optional: true, about: 'Scale parameter' }),
  };
  return refine(group(fields, { about }), ({ shape, mean, scale }, complain) => {
    if (scale !== undefined && mean === undefined) return make(shape, scale);
    if (mean === undefined || scale !== undefined) return complain('give one of mean and scale.');
    const unitMean = make(shape, 1).mean;
    if (unitMean < Infinity) return make(shape, mean / unitMean);
    return complain('with this shape the mean is infinite. Raise it, or give scale.', ['shape']);
  });
}

function empirical(value: QuantityOption): Option<Distribution> {
  const fields = {
    values: list(value({ min: 0 }), { min: 1, about: 'The values to draw from' }),
    weights: list(number({ min: 0 }), { optional: true, about: 'Relative chance of each value' }),
    interpolate: flag({ default: false, about: 'Also draw between neighbouring values' }),
  };
  const about = 'One of the listed values';
  return refine(group(fields, { about }), ({ values, weights, interpolate }, complain) => {
    if (!weights) return interpolate ? draw.interpolated(values) : draw.empirical(values);
    if (interpolate) return complain('give weights or interpolate, not both.', ['interpolate']);
    if (weights.length === values.length && weights.some(Boolean)) {
      return draw.empirical(values, weights);
    }
    return complain(`list ${values.length} weights, one for each value, not all zero.`, [
      'weights',
    ]);
  });
}

function formsOf(value: QuantityOption): Forms {
  const min = value({ min: 0, about: 'Least value' });
  const max = value({ min: 0, about: 'Greatest value' });
  const mode = value({ min: 0, about: 'Most likely value' });
  const mean = value({ above: 0, about: 'Mean' });
  const sd = value({ min: 0, about: 'Standard deviation' });
  const bell = { mean: value({ min: 0, about: 'Mean of the underlying normal' }), sd };
  return {
    uniform: refine(
      group({ min, max }, { about: 'Equally likely between two values' }),
      (p, complain) =>
        p.min <= p.max ? draw.uniform(p.min, p.max) : complain('must be at least min.', ['max']),
    ),
    exponential: refine(group({ mean }, { about: 'The gaps of a Poisson process' }), (p) =>
      draw.exponential(p.mean),
    ),
    normal: refine(group(bell, { about: 'Normal; a negative draw counts as zero' }), (p) =>
      draw.clippedNormal(p.mean, p.sd),
    ),
    'folded-normal': refine(group(bell, { about: 'The absolute value of a normal' }), (p) =>
      draw.foldedNormal(p.mean, p.sd),
    ),
    lognormal: refine(
      group(
        { mean, sd },
        { about: 'Lognormal; mean and sd are of the values, not their logarithms' },
      ),
      (p) => draw.lognormal(p.mean, p.sd),
    ),
    triangular: refine(group({ min, mode, max }, { about: 'Triangular' }), (p, complain) =>
      p.min <= p.mode && p.mode <= p.max
        ? draw.triangular(p.min, p.mode, p.max)
        : complain('must lie between min and max.', ['mode']),
    ),
    pareto: shaped(value, 'Pareto; its scale is the least value', draw.pareto),
    weibull: shaped(value, 'Weibull', draw.weibull),
    gamma: shaped(value, 'Gamma', draw.gamma),
    empirical: empirical(value),
  };
}

/**
 * `value` is the kind of quantity drawn, such as `option.duration`. Limits bind a fixed value, and
 * `above` binds a distribution's mean too.
 */
export function distribution<const C extends Common & Limits>(
  value: QuantityOption,
  declaration: C,
): Declared<Distribution, C> {
  const { min = 0, max, above, whole, words } = declaration;
  const fixed = value({ min, above, whole, words, ...(max === undefined ? {} : { max }) });
  // Most scenarios use few distributions, so the forms are declared only when one is met.
  let known: Forms | undefined;
  const forms = (): Forms => (known ??= formsOf(value));
  const drawn = refine(
    declare(selectForm(forms, 'dist') as Option<Distribution>, {}, { type: 'distribution' }),
    (result, complain) =>
      above !== undefined && result.mean <= above
        ? complain(`its mean must be more than ${above}.`)
        : result,
  );
  const constant = refine(fixed, draw.constant);
  const schema = parser((written, _complain, delegate) =>
    delegate(isMap(written) ? drawn : constant, written),
  );
  return declare(schema, declaration, {
    type: `${notesOf(fixed).type} or distribution`,
    json: notesOf(fixed).json,
    forms,
    selector: 'dist',
    shared: `distribution of ${notesOf(value({})).type}`,
  });
}
