/**
 * Bitbrains (GWA-T-12 of the Grid Workloads Archive): a table for each VM. A VM's size changes
 * within its file, so it counts as the largest, and its use in MHz as a share of that.
 */
import { InputError } from '../schema/errors.ts';
import { notANumber, numberInCell, separatorOf, splitLine } from './csv.ts';
import type { SeriesParser } from './demand-series.ts';

const KILOBYTE = 1024;
/** The header says milliseconds, but the archive's files hold seconds, which stay below this. */
const LEAST_MILLISECONDS = 1e11;

const COLUMNS = [
  'Timestamp [ms]',
  'CPU cores',
  'CPU capacity provisioned [MHZ]',
  'CPU usage [MHZ]',
  'Memory capacity provisioned [KB]',
];

const plain = (name: string): string => name.toLowerCase().replace(/[^a-z%]/g, '');
const HEADER = /^[^#\n]*timestamp.*$/im;

export function isBitbrains(text: string): boolean {
  const start = text.slice(0, 1000);
  return /timestamp/i.test(start) && HEADER.test(start);
}

/** The five columns that we use, for every row. */
function readRows(text: string, file: string): number[][] {
  const lines = text.split('\n');
  const top = lines.findIndex((line) => HEADER.test(line));
  // The archive's files pad each separator with a tab.
  const separator = separatorOf(lines[top].replace(/([,|])\t/g, '$1'));
  const header = splitLine(lines[top], separator).map(plain);
  const positions = COLUMNS.map((name) => {
    if (header.includes(plain(name))) return header.indexOf(plain(name));
    const problem = `a Bitbrains table needs the column "${name}". Add it to the header.`;
    throw new InputError(problem, { file, line: top + 1 });
  });
  const rows: number[][] = [];
  for (let line = top + 2; line <= lines.length; line++) {
    const row = lines[line - 1];
    if (!/[^\s,;|"]/.test(row) || row.startsWith('#')) continue;
    const cells = row.includes('"') ? splitLine(row, separator) : row.split(separator);
    if (cells.slice(header.length).some((cell) => cell.trim() !== '')) {
      const problem = `this row has more cells than the header. Write numbers with no "${separator}".`;
      throw new InputError(problem, { file, line });
    }
    rows.push(
      positions.map((position, column) => {
        const cell = cells.at(position)?.trim();
        const value = numberInCell(cell ?? '', separator);
        if (Number.isNaN(value)) throw notANumber(COLUMNS[column], cell, { file, line });
        if (value >= 0) return value;
        throw new InputError(`${COLUMNS[column]} is ${value}. Write 0 or more.`, { file, line });
      }),
    );
  }
  return rows;
}

export const parseBitbrains: SeriesParser = (text, file, repair) => {
  const all = readRows(text, file);
  if (all.some(([time], i) => i > 0 && time < all[i - 1][0])) {
    repair('files were sorted by time');
    all.sort(([a], [b]) => a - b);
  }
  const rows = all.filter(([time], i) => {
    const isRepeated = time === all.at(i + 1)?.[0];
    if (isRepeated) repair('rows gave way to a later row of the same time');
    return !isRepeated;
  });
  const largest = (column: number): number =>
    rows.reduce((most, row) => Math.max(most, row[column]), 0);
  const [last, cores, megahertz, , kilobytes] = COLUMNS.map((_, column) => largest(column));
  if (rows.length < 2 || cores === 0 || megahertz === 0) {
    repair('files were dropped, whose VM has no cores or under two rows');
    return undefined;
  }
  const perSecond = last < LEAST_MILLISECONDS ? 1 : 1000;
  return {
    samples: Float64Array.from(rows, ([, , , used]) => (100 * used) / megahertz),
    times: Float64Array.from(rows, ([time]) => time / perSecond),
    cores,
    memory: kilobytes * KILOBYTE,
  };
};
