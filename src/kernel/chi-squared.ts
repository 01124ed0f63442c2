/** Pearson's test of whether counts fit their expected values. */
import { gammaCdf, sum } from './maths.ts';

export interface ChiSquared {
  readonly statistic: number;
  readonly degrees: number;
  /** The chance of a fit at least this bad; NaN when pooling leaves nothing to compare. */
  readonly p: number;
}

export interface Cell {
  readonly observed: number;
  readonly expected: number;
}

/** Joins neighbours from the left until each expects `least`. What is left joins the last cell. */
function pooled(cells: readonly Cell[], least: number): Cell[] {
  const join = (a: Cell, b: Cell): Cell => ({
    observed: a.observed + b.observed,
    expected: a.expected + b.expected,
  });
  const nothing = { observed: 0, expected: 0 };
  const full: Cell[] = [];
  let open = nothing;
  for (const cell of cells) {
    open = join(open, cell);
    if (open.expected < least) continue;
    full.push(open);
    open = nothing;
  }
  return [...full.slice(0, -1), join(full.at(-1) ?? nothing, open)];
}

/** The test holds only where cells expect enough, so they are pooled until each expects `least`. */
export function chiSquaredTest(cells: readonly Cell[], least: number): ChiSquared {
  const kept = pooled(cells, least);
  const degrees = kept.length - 1;
  if (degrees === 0) return { statistic: NaN, degrees, p: NaN };
  const statistic = sum(
    kept.map(
      ({ observed, expected }) => ((observed - expected) * (observed - expected)) / expected,
    ),
  );
  return { statistic, degrees, p: 1 - gammaCdf(statistic / 2, degrees / 2) };
}
