/** PlanetLab, as prepared by Beloglazov and Buyya: one CPU percentage a line, and nothing else. */
import { InputError, show } from '../schema/errors.ts';
import type { SeriesParser } from './demand-series.ts';
import { Line } from './lines.ts';
import { parseDecimal, scanDecimals, SPACE } from './numbers.ts';

export const parsePlanetLab: SeriesParser = (text, file) => {
  const samples: number[] = [];
  const scanned = new Float64Array(2);
  new Line().visitAll(text, (line) => {
    if (scanDecimals(line, SPACE, scanned) === 1 && isPercentage(scanned[0])) {
      samples.push(scanned[0]);
      return;
    }
    const cell = line.text.trim();
    if (cell === '' || cell.startsWith('#')) return;
    const value = parseDecimal(cell.replace(/^"(.*)"$/, '$1').replace(/ ?%$/, ''));
    if (!isPercentage(value)) {
      throw new InputError(
        `expected CPU use from 0 to 100, but found ${show(cell)}. Write one percentage a line, and keep other files out of the trace.`,
        { file, line: line.number },
      );
    }
    samples.push(value);
  });
  if (samples.length > 0) return { samples: new Float64Array(samples) };
  throw new InputError('the file has no samples. Fill it or remove it.', { file, line: 1 });
};

function isPercentage(value: number): boolean {
  return value >= 0 && value <= 100;
}
