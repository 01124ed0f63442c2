/** Designs that fill the unit cube: each row holds a position in [0, 1) for every factor. */
import type { Random } from '../../kernel/random.ts';

const BITS = 30;
/** The direction numbers of the first dimension, which is van der Corput's sequence. */
const HALVINGS = Array.from({ length: BITS }, (_, i) => 1 << (BITS - 1 - i));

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
    if (i < degree) {
      numbers.push((2 * random.integer(1 << i) + 1) << (BITS - 1 - i));
      continue;
    }
    let next = numbers[i - degree] >> degree;
    for (let back = 1; back <= degree; back++) {
      if ((polynomial >> (degree - back)) & 1) next ^= numbers[i - back];
    }
    numbers.push(next);
  }
  return numbers;
}

/** The start of a Sobol sequence under a random digital shift. It is most even at a power of two. */
export function sobolSequence(rows: number, dimensions: number, random: Random): number[][] {
  const polynomials = primitivePolynomials();
  const columns = Array.from({ length: dimensions }, (_, dimension) => {
    const directions =
      dimension === 0 ? HALVINGS : directionNumbers(polynomials.next().value, random);
    let bits = random.integer(1 << BITS);
    return Array.from({ length: rows }, (_, row) => {
      // In Gray-code order, each point differs from the last by one direction number.
      if (row > 0) bits ^= directions[degreeOf(row & -row)];
      return (bits + 0.5) / (1 << BITS);
    });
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
