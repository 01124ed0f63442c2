/** The items that no other beats on one cost without losing on the other, by rising first cost. */
export function paretoFront<T>(
  items: readonly T[],
  costsOf: (item: T) => readonly [number, number],
): T[] {
  const rising = items
    .map((item) => ({ item, costs: costsOf(item) }))
    .sort((a, b) => a.costs[0] - b.costs[0] || a.costs[1] - b.costs[1]);
  const front: typeof rising = [];
  for (const each of rising) {
    const [first, second] = front.at(-1)?.costs ?? [NaN, Infinity];
    const isTie = each.costs[0] === first && each.costs[1] === second;
    if (each.costs[1] < second || isTie) front.push(each);
  }
  return front.map(({ item }) => item);
}
