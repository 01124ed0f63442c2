/**
 * Terms whose ±1 columns are equal or opposite are one contrast, and no analysis can tell them
 * apart. They are found from the rows themselves, so the design need not be known.
 */
import type { FactorColumn } from './observations.ts';

/** Beyond this many factors, three-factor interactions are too many to list. */
const MAX_FOR_TRIPLES = 32;

export interface Term {
  /** `a`, or `a:b` for a product. */
  readonly name: string;
  readonly factors: readonly FactorColumn[];
  /** -1 if its column is opposite to that of its contrast's first term. */
  readonly sign: 1 | -1;
}

export interface Contrast {
  /** Main effects first, then two-factor interactions. */
  readonly terms: readonly Term[];
  /** The three-factor interactions that it also holds. */
  readonly triples: readonly Term[];
}

function subsets(count: number, size: number, from = 0): number[][] {
  if (size === 0) return [[]];
  return Array.from({ length: count - from }, (_, i) => from + i).flatMap((first) =>
    subsets(count, size - 1, first + 1).map((rest) => [first, ...rest]),
  );
}

/** The contrasts of two-level `factors` over the `chosen` rows. */
export function contrastsOf(
  factors: readonly FactorColumn[],
  chosen: readonly number[],
): Contrast[] {
  // A column is a number with a bit for each distinct row, set at minus, so a product is an XOR.
  const distinct = [
    ...new Set(chosen.map((row) => factors.map(({ rows }) => 1 - rows[row]).join(''))),
  ];
  const columns = factors.map((_, i) => BigInt(`0b0${distinct.map((row) => row[i]).join('')}`));
  const allRows = (1n << BigInt(distinct.length)) - 1n;

  const found = new Map<string, { terms: Term[]; triples: Term[]; first: bigint }>();
  for (const size of factors.length <= MAX_FOR_TRIPLES ? [1, 2, 3] : [1, 2]) {
    for (const members of subsets(factors.length, size)) {
      const column = members.reduce((product, i) => product ^ columns[i], 0n);
      // Text, because a Map hashes only the lowest bits of a big integer.
      const key = (column & 1n ? column ^ allRows : column).toString(32);
      if (size < 3 && !found.has(key)) found.set(key, { terms: [], triples: [], first: column });
      const contrast = found.get(key);
      contrast?.[size < 3 ? 'terms' : 'triples'].push({
        name: members.map((i) => factors[i].name).join(':'),
        factors: members.map((i) => factors[i]),
        sign: column === contrast.first ? 1 : -1,
      });
    }
  }
  return Array.from(found.values(), ({ terms, triples }) => ({ terms, triples }));
}

export function isPlus({ factors }: Term, row: number): boolean {
  return factors.reduce((plus, { rows }) => plus === (rows[row] === 1), true);
}

export function signedName({ name, sign }: Term): string {
  return sign < 0 ? `-${name}` : name;
}
