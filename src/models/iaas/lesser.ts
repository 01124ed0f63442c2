/** `Math.min` for two counts below 2^31. It has no branch to mispredict, and stays in integers. */
export function lesser(one: number, other: number): number {
  const gap = (one - other) | 0;
  return (other + (gap & (gap >> 31))) | 0;
}
