/** Designs that fill the unit cube: each row holds a position in [0, 1) for every factor. */
import type { Random } from '../../kernel/random.ts';
import { Streams } from '../../kernel/streams.ts';

const BITS = 30;
const DRAWS = 32;
/** How much the evenness of several dimensions together counts, against that of fewer. */
const WEIGHT = 3;

function transposed(columns: readonly (readonly number[])[]): number[][] {
  return columns[0].map((_, row) => columns.map((column) => column[row]));
}

/** Each factor's range is cut into as many strata as there are rows, and each stratum is used once. */
export function latinHypercube(rows: number, factors: number, random: Random): number[][] {
  const columns = Array.from({ length: factors }, () => {
    const column = Array.from(
      { length: rows },
      (_, stratum) => (stratum + random.uniform()) / rows,
    );
    random.shuffle(column);
    return column;
  });
  return transposed(columns);
}

function degreeOf(polynomial: number): number {
  return 31 - Math.clz32(polynomial);
}

/** Over GF(2), with coefficients as bits: those modulo which x has the longest possible period. */
function* primitivePolynomials(): Generator<number, never> {
  for (let polynomial = 3; ; polynomial += 2) {
    const top = 1 << degreeOf(polynomial);
    let period = 0;
    let power = 1;
    do {
      power = (power << 1) & top ? (power << 1) ^ polynomial : power << 1;
      period++;
    } while (power !== 1);
    if (period === top - 1) yield polynomial;
  }
}

/** Sobol's recurrence. Its starting numbers are free, and are drawn at random. */
function directionNumbers(polynomial: number, random: Random): number[] {
  const degree = degreeOf(polynomial);
  const numbers: number[] = [];
  for (let i = 0; i < BITS; i++) {
    if (i < degree || degree === 0) {
      numbers.push((2 * random.integer(1 << i) + 1) << (BITS - 1 - i));
      continue;
    }
    let next = numbers[i - degree] >> degree;
    for (let back = 1; back <= degree; back++)
      if ((polynomial >> (degree - back)) & 1) next ^= numbers[i - back];
    numbers.push(next);
  }
  return numbers;
}

/** One coordinate of the first points. In Gray-code order each is one XOR from the last. */
function coordinates(rows: number, directions: readonly number[]): number[] {
  let bits = 0;
  return Array.from({ length: rows }, (_, row) =>
    row === 0 ? 0 : (bits ^= directions[degreeOf(row & -row)]),
  );
}

/** A coordinate's factor in the worst-case error of a digitally shifted net. */
function errorFactor(bits: number): number {
  return 1 + WEIGHT * (1 / 6 - (bits === 0 ? 0 : (1 << degreeOf(bits)) / (1 << BITS) / 2));
}

/**
 * The start of a Sobol sequence under a random digital shift; it is most even at a power of two.
 * In place of a table of starting numbers, each dimension takes the best of several fixed draws.
 */
export function sobolSequence(rows: number, dimensions: number, random: Random): number[][] {
  const polynomials = primitivePolynomials();
  const starts = new Streams(0).random('sobol');
  let errors = Array.from({ length: rows }, () => 1);
  const columns = Array.from({ length: dimensions }, (_, dimension) => {
    const polynomial = dimension === 0 ? 1 : polynomials.next().value;
    let best = { column: errors, error: Infinity };
    for (let draw = 0; draw < DRAWS; draw++) {
      const column = coordinates(rows, directionNumbers(polynomial, starts));
      const error = column.reduce((total, bits, row) => total + errors[row] * errorFactor(bits), 0);
      if (error < best.error) best = { column, error };
    }
    errors = best.column.map((bits, row) => errors[row] * errorFactor(bits));
    const shift = random.integer(1 << BITS);
    return best.column.map((bits) => ((bits ^ shift) + 0.5) / (1 << BITS));
  });
  return transposed(columns);
}

/** Saltelli's scheme, in the blocks that `sobolIndices` reads. */
export function sobolBlocks(samples: number, factors: number, random: Random): number[][] {
  return sobolSequence(samples, 2 * factors, random).flatMap((row) => {
    const [a, b] = [row.slice(0, factors), row.slice(factors)];
    return [a, b, ...b.map((position, factor) => a.with(factor, position))];
  });
}
