/** Sobol's indices: the share of a response's variance that is due to each factor. */
import { type Estimate, meanOf, ratio } from './intervals.ts';

export interface SobolIndices {
  /** Due to the factor alone. */
  readonly first: Estimate;
  /** Due to the factor and every interaction that it takes part in. */
  readonly total: Estimate;
}

/**
 * `values` come in blocks: the response at a sample A, at a sample B, and for each factor at A with
 * that factor from B. A block with a gap is left out. The estimators are Saltelli's (2010) for the
 * first order and Jansen's for the total.
 */
export function sobolIndices(values: readonly (number | null)[], factors: number): SobolIndices[] {
  const size = factors + 2;
  const blocks = Array.from({ length: values.length / size }, (_, i) =>
    values.slice(i * size, (i + 1) * size),
  ).filter((block): block is number[] => !block.includes(null));
  const mean = meanOf(blocks.flatMap(([a, b]) => [a, b]));
  const square = (value: number): number => value * value;
  const variance = blocks.map(([a, b]) => (square(a - mean) + square(b - mean)) / 2);
  return Array.from({ length: factors }, (_, factor) => {
    const changes = blocks.map((block) => block[2 + factor] - block[0]);
    return {
      first: ratio(
        changes.map((change, i) => (blocks[i][1] - mean) * change),
        variance,
      ),
      total: ratio(
        changes.map((change) => square(change) / 2),
        variance,
      ),
    };
  });
}
