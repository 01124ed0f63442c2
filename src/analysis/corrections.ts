/** Corrections for multiple comparisons. */

export const CORRECTIONS = ['none', 'bonferroni', 'holm', 'fdr'] as const;
export type Correction = (typeof CORRECTIONS)[number];

/** Adjusts a family of p-values for their number. `fdr` is Benjamini and Hochberg's method. */
export function adjust(family: readonly (number | null)[], method: Correction): (number | null)[] {
  const adjusted = [...family];
  if (method === 'none') return adjusted;
  const rising = family
    .flatMap((p, index) => (p === null ? [] : [{ p, index }]))
    .sort((a, b) => a.p - b.p);
  const count = rising.length;
  if (method === 'fdr') {
    let least = 1;
    for (let place = count; place > 0; place--) {
      const { p, index } = rising[place - 1];
      adjusted[index] = least = Math.min(least, (p * count) / place);
    }
  } else {
    let most = 0;
    rising.forEach(({ p, index }, before) => {
      most = Math.max(most, p * (method === 'holm' ? count - before : count));
      adjusted[index] = Math.min(1, most);
    });
  }
  return adjusted;
}
