/** Reproductions as a table for the terminal, and as a report. */
import { group } from 'd3-array';
import type { Drawing } from '../report/charts/frame.ts';
import { WIDE } from '../report/charts/frame.ts';
import { intervalChart, type Row } from '../report/charts/intervals.ts';
import { listOf, plural } from '../report/format.ts';
import { element } from '../report/markup.ts';
import { article, figures, note, reportPage, type Section, section } from '../report/page.ts';
import { table } from '../report/page.ts';
import type { Judgement } from './claims.ts';
import type { Reproduction } from './lab.ts';
import { claimsGrid, showMeasured } from './verdicts.ts';

const MAX_MISSES_TOLD = 8;

/** What is said of the claims with each verdict, in the order that they are told. */
const TOLD: Readonly<Record<Judgement['verdict'], string>> = {
  reproduced: 'reproduced',
  calibrated: 'met after calibration',
  'order only': 'right in order or sign only',
  erratum: 'traced to an error in the paper',
  missed: 'missed',
  'not run': 'not run',
};

function findingsOf({ name, claims }: Reproduction): string[] {
  const byVerdict = group(claims, ({ verdict }): string => verdict);
  const counts = Object.entries(TOLD).flatMap(([verdict, words]) => {
    const count = byVerdict.get(verdict)?.length;
    return count ? `${count} ${count === 1 ? 'is' : 'are'} ${words}` : [];
  });
  const unprinted = claims.filter(
    ({ published, tolerance }) => published === null && tolerance,
  ).length;
  const misses = (byVerdict.get('missed') ?? []).slice(0, MAX_MISSES_TOLD);
  const reasons = claims.flatMap(({ measured }) => ('notRun' in measured ? measured.notRun : []));
  return [
    [
      `Of the ${plural(claims.length, 'claim')} of ${name}, ${listOf(counts)}.`,
      ...(unprinted > 0
        ? [
            `For ${unprinted} of the claims the paper prints no figure, so the value to meet is our own.`,
          ]
        : []),
      ...new Set(reasons),
    ].join(' '),
    ...misses.map((claim) => {
      const { about, published, tolerance } = claim;
      const aim = [
        published && `the paper has ${published}`,
        tolerance && `the tolerance is ${tolerance}`,
      ];
      const against = listOf(aim.flatMap((text) => text || []));
      return `Missed: ${about}. Virga gives ${showMeasured(claim)}${against && `, where ${against}`}.`;
    }),
  ];
}

/** The published figure of an erratum, or of a bound that was kept, is no aim. Zero gives no ratio. */
function deviationOf({ about, published, measured, tolerance, verdict }: Judgement): Row[] {
  const figure = /^[≤≥]/.test(tolerance) && verdict !== 'missed' ? 0 : Number(published);
  if (!figure || verdict === 'erratum' || !('mean' in measured) || measured.mean === null) {
    return [];
  }
  const off = (value: number | null): number | null =>
    value === null ? null : (value - figure) / Math.abs(figure);
  const values = [{ mean: off(measured.mean), low: off(measured.low), high: off(measured.high) }];
  const isMissed = verdict === 'missed';
  return [
    { name: isMissed ? `Missed: ${about}` : about, values, isHollow: verdict === 'calibrated' },
  ];
}

function chartsOf({ name, claims }: Reproduction): Drawing[] {
  const rows = claims.flatMap(deviationOf);
  if (rows.length === 0) return [];
  const title = `Measured against published: ${name}`;
  const axis = 'measured less published, over published';
  return [intervalChart({ title, width: WIDE, axis, unit: 'fraction', kind: 'effects', rows })];
}

function paperSection(reproduction: Reproduction): Section {
  const { grid, notes } = claimsGrid(reproduction);
  const charts = chartsOf(reproduction);
  return {
    findings: findingsOf(reproduction),
    content: section(
      reproduction.paper,
      charts.length > 0 &&
        note(
          'The claims with a published number to meet, and our 95% intervals. Errata are left out, and a hollow dot marks a calibrated value.',
        ),
      figures(charts),
      table(
        {
          ...grid,
          title:
            'A claim is missed if it is off by more than its tolerance plus our own half-width.',
        },
        'prose',
      ),
      notes.map((text, i) => note(`[${i + 1}] ${text}`)),
    ),
  };
}

/** The whole page. `command` is what was run, and `version` is Virga's. */
export function reproductionPage(
  reproductions: readonly Reproduction[],
  command: string,
  version: string,
): string {
  const title = `Reproducing ${reproductions.length > 1 ? 'the papers' : reproductions[0].name}`;
  const repeat = section(
    'To repeat it',
    element('p', {}, `The scenarios and their seeds are part of Virga ${version}.`),
    element('pre', { tabindex: 0 }, command),
  );
  const sections = [...reproductions.map(paperSection), { content: repeat }];
  return reportPage(
    title,
    article(title, 'What was published, beside what Virga measures', sections),
  );
}
