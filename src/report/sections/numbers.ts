/** The tables, and what their metrics mean. */
import { metricOf } from '../../models/model.ts';
import { type Grid, mainMetrics, measuredMetrics, resultGrids } from '../grids.ts';
import type { Content } from '../markup.ts';
import { folded, note, type Section, section, table } from '../page.ts';
import type { Subject } from '../subject.ts';

const ROOM = { columns: 6, rows: 300 };

/** A list of points gets their numbers, by which charts name them. */
function numbered({ title, head, rows, labels }: Grid, first: number): Grid {
  return {
    title,
    head: ['point', ...head],
    rows: rows.map((cells, i) => [String(first + i), ...cells]),
    labels: labels + 1,
  };
}

export function numbers({ outline: { model }, result }: Subject): Section {
  const [all, main] = [measuredMetrics(result), mainMetrics(result, model)];
  if (all.length === 0) return {};
  const isListed = result.points.length > ROOM.columns;
  const tables = (names: readonly string[]): Content[] =>
    resultGrids(result, model, names, ROOM).map((grid, i) =>
      table(isListed ? numbered(grid, i + 1) : grid),
    );
  const [means, ...differences] = tables(main);
  const details = all.filter((name) => !main.includes(name));
  const meanings = all.map((name) => [name, metricOf(model, name).about]);
  return {
    content: section(
      'The numbers',
      means,
      isListed && note('summary.csv has every metric of every point.'),
      differences.length > 0 && folded('Differences from the first point', differences),
      !isListed && details.length > 0 && folded('More metrics', tables(details)),
      folded(
        'What the metrics mean',
        table({ title: '', head: ['metric', 'meaning'], rows: meanings, labels: 2 }, 'prose'),
      ),
    ),
  };
}
