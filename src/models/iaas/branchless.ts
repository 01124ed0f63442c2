/** Comparisons with no branch to mispredict, for integers less than 2^31 apart. */

/** As `Math.min`. */
export function lesser(one: number, other: number): number {
  const gap = (one - other) | 0;
  return (other + (gap & (gap >> 31))) | 0;
}

/** 1 or 0. */
export function isAtLeast(one: number, other: number): number {
  return (((one - other) >> 31) + 1) | 0;
}
