/** The table that an analysis reads: a row for each run, of factors set and responses measured. */

export interface FactorColumn {
  readonly name: string;
  /** Of two levels, the first is minus and the second plus. */
  readonly levels: readonly string[];
  /** Each level as a number, where they are all quantities in one unit. */
  readonly quantities?: readonly number[] | undefined;
  /** The level of each row, as an index. */
  readonly rows: readonly number[];
}

export interface ResponseColumn {
  readonly name: string;
  /** Null in a row that did not measure it. */
  readonly rows: readonly (number | null)[];
}

export interface Observations {
  readonly factors: readonly FactorColumn[];
  readonly responses: readonly ResponseColumn[];
}

/** The rows in which every one of `responses` was measured. */
export function measuredRows(...responses: readonly ResponseColumn[]): number[] {
  return [...responses[0].rows.keys()].filter((row) =>
    responses.every(({ rows }) => rows[row] !== null),
  );
}

/** `chosen` are rows that hold a value. */
export function valuesAt(
  { rows }: FactorColumn | ResponseColumn,
  chosen: readonly number[],
): number[] {
  return chosen.map((row) => rows[row] as number);
}

export function isConstant(response: ResponseColumn): boolean {
  return new Set(response.rows.filter((value) => value !== null)).size < 2;
}
