/** `report.html`: one page with tables and charts, which needs no network and runs no script. */
import type { Table } from '../infra/outputs.ts';
import { metricOf } from '../models/model.ts';
import type { Outline } from '../study/outline.ts';
import type { PointSamples } from '../study/samples.ts';
import { type PointResult, summarise } from '../study/summary.ts';
import { REPORT_STYLE } from './style.ts';
import { drawChart, intervalChart, tableChart } from './charts.ts';
import { formatFactors } from './format.ts';
import { type Grid, headlineMetrics, measuredMetrics, resultGrids } from './grids.ts';

const MOST_ROWS = 500;
const MOST_COMPARED = 40;
const MOST_DETAILED = 4;

function escape(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function gridHtml({ title, head, rows, labels }: Grid): string {
  const row = (cells: readonly string[], tag: string): string =>
    `<tr>${cells.map((cell, i) => `<${tag}${i < labels ? ' class="label"' : ''}>${escape(cell)}</${tag}>`).join('')}</tr>`;
  return `<h2>${escape(title)}</h2>\n<table>${[row(head, 'th'), ...rows.map((cells) => row(cells, 'td'))].join('\n')}</table>`;
}

async function chartsHtml(specs: readonly Parameters<typeof drawChart>[0][]): Promise<string> {
  const drawn: string[] = [];
  for (const spec of specs) drawn.push(await drawChart(spec));
  return `<div class="charts">${drawn.join('\n')}</div>`;
}

async function detailHtml(point: PointResult, tables: readonly Table[]): Promise<string> {
  const specs = tables.flatMap((table) => table.charts.map((chart) => tableChart(table, chart)));
  const findings = (point.findings ?? []).map((sentence) => `<p>${escape(sentence)}</p>`);
  if (specs.length + findings.length === 0) return '';
  const factors = formatFactors(point.factors);
  const title = `<h2>First replication${factors && ` of ${escape(factors)}`}</h2>`;
  return [title, ...findings, await chartsHtml(specs)].join('\n');
}

export interface ReportedStudy {
  readonly outline: Outline;
  readonly samples: readonly PointSamples[];
  /** What `study.json` says of where the results came from. */
  readonly origin: {
    readonly name: string;
    readonly scenario: unknown;
    readonly inputs: readonly { readonly name: string; readonly sha256: string }[];
    readonly engine: { readonly version: string };
  };
}

export async function studyReport({ outline, samples, origin }: ReportedStudy): Promise<string> {
  const { model } = outline;
  const result = summarise(outline, samples);
  const { points } = result;
  const metrics = measuredMetrics(result);
  const failures = points.flatMap(({ factors, failures: own = [] }) =>
    own.map(
      ({ replication, message }) =>
        `Replication ${replication} ${formatFactors(factors)} failed: ${message}`,
    ),
  );
  const parts = failures
    .slice(0, MOST_COMPARED)
    .map((text) => `<p class="failure">${escape(text)}</p>`);
  parts.push(...resultGrids(result, model, metrics, MOST_ROWS).map(gridHtml));
  if (points.length > 1 && points.length <= MOST_COMPARED) {
    const specs = headlineMetrics(result, model).map((metric) =>
      intervalChart(points, metric, metricOf(model, metric).unit),
    );
    parts.push('<h2>Points compared</h2>', await chartsHtml(specs));
  }
  for (const [index, point] of points.slice(0, MOST_DETAILED).entries()) {
    parts.push(await detailHtml(point, samples[index].tables));
  }
  const glossary = metrics.map(
    (metric) => `<dt>${escape(metric)}</dt><dd>${escape(metricOf(model, metric).about)}</dd>`,
  );
  return `<article class="report"><h1>${escape(origin.name)}</h1>
${parts.join('\n')}
<details><summary>What the metrics mean</summary><dl>${glossary.join('\n')}</dl></details></article>`;
}

export function reportPage(name: string, report: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${escape(name)}: Virga report</title>
<style>${REPORT_STYLE}</style>
${report}
</html>
`;
}
