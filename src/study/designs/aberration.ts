/**
 * Finds two-level fractions of least aberration. A column is a set of base factors, held as bits, so
 * the product of columns is their XOR. A word is a set of columns whose product is constant; the
 * shortest gives the resolution, and the fewer short words, the less is aliased.
 */
import { Streams } from '../../kernel/streams.ts';

/** Table entries that one search may visit: a few tenths of a second. */
const EFFORT = 6e7;
const MAX_ROUNDS = 400;

/** Negative if `a` has fewer short words than `b`. */
function compare(a: readonly number[], b: readonly number[]): number {
  const length = a.findIndex((count, i) => count !== b[i]);
  return length < 0 ? 0 : a[length] - b[length];
}

/** For each size and product, how many sets of the columns have that size and product. */
class Products {
  /** Table entries visited so far. */
  work = 0;
  private readonly counts: Float64Array[];

  constructor(base: number, columns: readonly number[]) {
    // Any base + 1 columns hold a word, so no longer one can decide the resolution.
    this.counts = Array.from({ length: base + 2 }, () => new Float64Array(1 << base));
    this.counts[0][0] = 1;
    for (let i = 0; i < base; i++) this.add(1 << i);
    for (const column of columns) this.add(column);
  }

  add(column: number): void {
    for (let size = this.counts.length - 1; size > 0; size--) this.shift(size, column, 1);
  }

  remove(column: number): void {
    for (let size = 1; size < this.counts.length; size++) this.shift(size, column, -1);
  }

  /** The number of words of each length, from 0. */
  words(): number[] {
    return this.counts.map((row, size) => (size === 0 ? 0 : row[0]));
  }

  /** The column that would add the fewest short words; `favourite` wins a tie. */
  bestColumn(favourite: number): number {
    const { counts } = this;
    let best = favourite;
    for (let column = 1; column < counts[0].length; column++) {
      let size = 1;
      while (size < counts.length - 2 && counts[size][column] === counts[size][best]) size++;
      if (counts[size][column] < counts[size][best]) best = column;
    }
    return best;
  }

  private shift(size: number, column: number, sign: number): void {
    const [smaller, row] = [this.counts[size - 1], this.counts[size]];
    for (let product = 0; product < row.length; product++) {
      row[product] += sign * smaller[product ^ column];
    }
    this.work += row.length;
  }
}

/** The number of words of each length from 0 to `base` + 1, with these columns added to the base. */
export function wordLengths(base: number, added: readonly number[]): number[] {
  return new Products(base, added).words();
}

/** Changes one column at a time until none can be bettered. */
function descend(products: Products, columns: number[]): void {
  for (let i = 0, settled = 0; settled < columns.length; i = (i + 1) % columns.length) {
    products.remove(columns[i]);
    const best = products.bestColumn(columns[i]);
    products.add(best);
    settled = best === columns[i] ? settled + 1 : 1;
    columns[i] = best;
  }
}

function bitCount(bits: number): number {
  return bits === 0 ? 0 : 1 + bitCount(bits & (bits - 1));
}

/** The best `count` columns found to add to `base` factors. The search is the same every time. */
export function leastAberration(base: number, count: number): number[] {
  if (count === 0) return [];
  const random = new Streams(base, count).random('aberration');
  const all = Array.from({ length: 1 << base }, (_, bits) => bits).filter(
    (bits) => bitCount(bits) > 1,
  );
  // Columns of odd size never make a word of three, so this start has resolution IV if any has.
  let best = all.toSorted((a, b) => (bitCount(b) % 2) - (bitCount(a) % 2)).slice(0, count);
  let bestWords = wordLengths(base, best);
  for (let round = 0, work = 0; round < MAX_ROUNDS && work < EFFORT; round++) {
    // Half the rounds shake the best so far, and half start afresh.
    const kept = round === 0 ? 1 : (round % 2) * 0.7;
    const columns = best.map((old) =>
      random.chance(kept) ? old : all[random.integer(all.length)],
    );
    const products = new Products(base, columns);
    descend(products, columns);
    work += products.work;
    if (compare(products.words(), bestWords) <= 0) [best, bestWords] = [columns, products.words()];
  }
  return best.sort((a, b) => bitCount(a) - bitCount(b) || a - b);
}
