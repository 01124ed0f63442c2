/** Damage spreading as grids and sentences. */
import type { Damage, DamageRow, DamageTable } from '../analysis/damage.ts';
import { formatNumber } from './format.ts';
import type { Grid } from './grids.ts';

const brief = (value: number | null): string => (value === null ? '-' : formatNumber(value, 3));

function gridOf(title: string, { rowFactor }: Damage, table: DamageTable): Grid {
  return {
    title: `${title}; mean sigma ${brief(table.meanSigma)}`,
    head: [rowFactor, ...table.columns, 'sigma', 'region', 'noise', 'p', 'beyond noise'],
    rows: table.rows.map(({ level, damage, sigma, region, noise, p, exceedsNoise }) => [
      level,
      ...damage.map(brief),
      brief(sigma),
      region,
      brief(noise),
      p !== null && p < 0.001 ? '<0.001' : (p?.toFixed(3) ?? '-'),
      exceedsNoise === null ? '-' : exceedsNoise ? 'yes' : 'no',
    ]),
    labels: 1,
  };
}

function verdictOn(what: string, { rowFactor }: Damage, { rows }: DamageTable): string {
  const where = (test: (row: DamageRow) => boolean): string => {
    const levels = rows.filter(test).map(({ level }) => level);
    return levels.length > 0 ? `at ${rowFactor} ${levels.join(', ')}` : 'nowhere';
  };
  const rule = `Damage to ${what} is chaotic by the paper's rule ${where(({ region }) => region === 'chaotic')}`;
  return rows.some(({ p }) => p === null)
    ? `${rule}. To test it against sampling noise, run more replications.`
    : `${rule}, and varies beyond sampling noise ${where(({ exceedsNoise }) => exceedsNoise === true)}.`;
}

/** Values are in the response's stored unit. */
export function describeDamage(damage: Damage): { grids: Grid[]; sentences: string[] } {
  const { response, rowFactor, columnFactor, average, std } = damage;
  const grids = [
    gridOf(
      `Fall in mean ${response} at the next ${rowFactor}, by ${columnFactor}`,
      damage,
      average,
    ),
  ];
  const sentences = [verdictOn('the mean', damage, average)];
  if (std) {
    grids.push(gridOf(`Rise in the sd of ${response} at the next ${columnFactor}`, damage, std));
    sentences.push(verdictOn('the sd', damage, std));
  } else {
    sentences.push(
      `Damage to the sd needs three replications and three levels of ${columnFactor}.`,
    );
  }
  return { grids, sentences };
}
