/** What each factor does to each response, by the test that suits the factor's levels. */
import { type Contrast, contrastsOf, isPlus } from './aliases.ts';
import { meanOf } from './intervals.ts';
import { type FactorColumn, measuredRows, type ResponseColumn, valuesAt } from './observations.ts';
import { anovaTest, spearmanTest, welchTest } from './significance.ts';

/** A quantity with more levels than this is taken as continuous. */
const MAX_LEVELS = 10;

export interface Test {
  readonly response: string;
  /** A factor, or `a:b` for the product of two. */
  readonly term: string;
  readonly p: number | null;
  /** `p` after a correction for the number of tests, if one was asked for. */
  adjusted?: number | null;
}

/** Of a factor with two levels, or of two such factors together. */
export interface Effect extends Test {
  /** The mean at plus less the mean at minus; null if either was never measured. */
  readonly effect: number | null;
  /** The effect over the grand mean: NIST's δ, as a fraction. */
  readonly relative: number | null;
  /** Other terms that are the same contrast, or its opposite. */
  readonly aliases: readonly string[];
}

/** Of a factor with several levels. */
export interface Comparison extends Test {
  readonly means: readonly { readonly level: string; readonly mean: number | null }[];
}

/** Of a continuous factor: Spearman's rank correlation. */
export interface Trend extends Test {
  readonly correlation: number | null;
}

/** The effects that are one contrast, and so count as one test. */
export interface ContrastEffects {
  readonly isMain: boolean;
  readonly effects: readonly Effect[];
}

function effectsOf(
  { terms }: Contrast,
  response: ResponseColumn,
  chosen: readonly number[],
  grandMean: number,
): ContrastEffects {
  const plus: number[] = [];
  const minus: number[] = [];
  for (const row of chosen) {
    (isPlus(terms[0], row) ? plus : minus).push(response.rows[row] as number);
  }
  const gap = meanOf(plus) - meanOf(minus);
  const p = welchTest(plus, minus);
  const finite = (value: number): number | null => (Number.isFinite(value) ? value + 0 : null);
  const effects = terms.map(({ name, sign }) => ({
    response: response.name,
    term: name,
    effect: finite(sign * gap),
    relative: finite((sign * gap) / grandMean),
    p,
    aliases: terms.map((other) => other.name).filter((other) => other !== name),
  }));
  return { isMain: terms[0].factors.length === 1, effects };
}

/** Main effects and two-factor interactions of two-level `factors`. */
export function twoLevelEffects(
  factors: readonly FactorColumn[],
  responses: readonly ResponseColumn[],
): ContrastEffects[] {
  // Where a response is missing from some rows, more terms may be aliased in those that are left.
  const byRows = new Map<string, Contrast[]>();
  return responses.flatMap((response) => {
    const chosen = measuredRows(response);
    const key = chosen.join();
    const contrasts = byRows.get(key) ?? contrastsOf(factors, chosen);
    byRows.set(key, contrasts);
    const grandMean = meanOf(valuesAt(response, chosen));
    return contrasts.map((contrast) => effectsOf(contrast, response, chosen, grandMean));
  });
}

export function isContinuous({ levels, quantities, rows }: FactorColumn): boolean {
  const isSpread = levels.length > MAX_LEVELS || levels.length === rows.length;
  return levels.length > 2 && quantities !== undefined && isSpread;
}

export function comparisonOf(factor: FactorColumn, response: ResponseColumn): Comparison {
  const groups = factor.levels.map((): number[] => []);
  for (const row of measuredRows(response)) {
    groups[factor.rows[row]].push(response.rows[row] as number);
  }
  return {
    response: response.name,
    term: factor.name,
    means: groups.map((group, i) => ({
      level: factor.levels[i],
      mean: group.length > 0 ? meanOf(group) : null,
    })),
    p: anovaTest(groups.filter((group) => group.length > 0)),
  };
}

export function trendOf(factor: FactorColumn, response: ResponseColumn): Trend {
  const chosen = measuredRows(response);
  const settings = valuesAt(factor, chosen).map((level) => factor.quantities?.[level] ?? level);
  const { rho, p } = spearmanTest(settings, valuesAt(response, chosen));
  return { response: response.name, term: factor.name, correlation: rho, p };
}
