/**
 * Groups responses that move together (NIST TN 1857, section 4.1), so that one behaviour measured
 * in twenty ways counts once. NIST's groups overlap; complete linkage gives each response one group.
 */
import { sum } from '../kernel/maths.ts';
import { measuredRows, type ResponseColumn, valuesAt } from './observations.ts';
import { correlation } from './significance.ts';

export interface Cluster {
  /** The member that is most correlated with the others. */
  readonly representative: string;
  readonly responses: readonly string[];
}

/** Every pair within a cluster has |r| above `threshold`. The largest cluster comes first. */
export function clusterResponses(
  responses: readonly ResponseColumn[],
  threshold: number,
): Cluster[] {
  const strength = responses.map(() => responses.map(() => 1));
  responses.forEach((a, i) => {
    responses.slice(0, i).forEach((b, j) => {
      const both = measuredRows(a, b);
      const r = correlation(valuesAt(a, both), valuesAt(b, both)) ?? 0;
      // Rounded, so that among responses that are one in all but scale, order decides and not noise.
      strength[i][j] = strength[j][i] = Math.round(Math.abs(r) * 1e9) / 1e9;
    });
  });

  const groups = responses.map((_, i) => [i]);
  const weakest = strength.map((row) => [...row]);
  for (;;) {
    let best = { link: threshold, a: -1, b: -1 };
    weakest.forEach((links, a) => {
      for (let b = a + 1; b < links.length; b++) {
        if (links[b] > best.link) best = { link: links[b], a, b };
      }
    });
    const { a, b } = best;
    if (a < 0) break;
    groups[a].push(...groups[b].splice(0));
    weakest.forEach((links, other) => {
      links[a] = weakest[a][other] = Math.min(links[a], links[b]);
      links[b] = weakest[b][other] = -1;
    });
  }

  return groups
    .filter((group) => group.length > 0)
    .map((group) => {
      const members = group.toSorted((a, b) => a - b);
      const totals = members.map((i) => sum(members.map((j) => Math.round(1e9 * strength[i][j]))));
      return {
        representative: responses[members[totals.indexOf(Math.max(...totals))]].name,
        responses: members.map((i) => responses[i].name),
      };
    })
    .sort((a, b) => b.responses.length - a.responses.length);
}
