/** PlanetLab, as prepared by Beloglazov and Buyya: one CPU percentage a line, and nothing else. */
import { InputError, show } from '../schema/errors.ts';
import type { SeriesParser } from './demand-series.ts';
import { parseDecimal, scanDecimals, SPACE } from './numbers.ts';

export const parsePlanetLab: SeriesParser = (text, file) => {
  const samples: number[] = [];
  const scanned = new Float64Array(2);
  for (let start = 0, end, line = 1; start < text.length; start = end + 1, line++) {
    end = text.indexOf('\n', start);
    if (end < 0) end = text.length;
    if (scanDecimals(text, start, end, SPACE, scanned) === 1 && isPercentage(scanned[0])) {
      samples.push(scanned[0]);
      continue;
    }
    const cell = text.slice(start, end).trim();
    if (cell === '' || cell.startsWith('#')) continue;
    const value = parseDecimal(cell.replace(/^"(.*)"$/, '$1').replace(/ ?%$/, ''));
    if (!isPercentage(value)) {
      throw new InputError(
        `expected CPU use from 0 to 100, but found ${show(cell)}. Write one percentage a line, and keep other files out of the trace.`,
        { file, line },
      );
    }
    samples.push(value);
  }
  if (samples.length > 0) return { samples: new Float64Array(samples) };
  throw new InputError('the file has no samples. Fill it or remove it.', { file, line: 1 });
};

function isPercentage(value: number): boolean {
  return value >= 0 && value <= 100;
}
