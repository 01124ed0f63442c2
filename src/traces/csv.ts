/** Delimited text as people and spreadsheets write it, and as we write it back. */
import Papa from 'papaparse';
import { InputError, type Place, show } from '../schema/errors.ts';
import type { Source } from '../schema/file.ts';
import { readText } from './lines.ts';
import { parseDecimal } from './numbers.ts';

/** The separator that a line uses; a space stands for runs of blanks. */
export function separatorOf(line: string): string {
  const unquoted = line.replace(/"[^"]*"/g, 'x').trim();
  return [';', '\t', '|', ','].find((separator) => unquoted.includes(separator)) ?? ' ';
}

/** Cells without padding, and without the empty ones that a spreadsheet leaves at the end. */
function tidy(cells: readonly string[]): string[] {
  const trimmed = cells.map((cell) => cell.trim());
  while (trimmed.at(-1) === '') trimmed.pop();
  return trimmed;
}

export function splitLine(line: string, separator: string): string[] {
  if (separator === ' ') {
    return tidy(line.trim().split(/\s+/)).map((cell) => cell.replace(/^"(.*)"$/, '$1'));
  }
  return tidy(Papa.parse<string[]>(line, { delimiter: separator }).data.at(0) ?? []);
}

/**
 * A cell's number, or NaN. Beside semicolons a comma is the decimal mark, as in much of Europe.
 * Elsewhere "1,234" could mean two things, so it is not a number.
 */
export function numberInCell(cell: string, separator: string): number {
  return parseDecimal(separator === ';' ? cell.replace(',', '.') : cell);
}

export function notANumber(column: string, cell: string | undefined, place: Place): InputError {
  const found = cell ? `is ${show(cell)}` : 'is empty';
  return new InputError(
    `${column} ${found}. Write a plain number such as 1234.5, with no unit.`,
    place,
  );
}

export interface CsvRow {
  readonly line: number;
  /** One for each name in the header. */
  readonly cells: readonly string[];
}

export interface Csv {
  readonly header: readonly string[];
  readonly headerLine: number;
  readonly rows: readonly CsvRow[];
  readonly separator: string;
}

/** A whole table with a header. Blank rows, `#` comments and titles above the header are skipped. */
export async function readCsv(source: Source): Promise<Csv> {
  // Excel's "sep=;" line is blanked, so that lines keep their numbers.
  const text = (await readText(source)).replace(/^"?sep=."?$/m, '');
  const sample = text
    .split('\n', 50)
    .filter((line) => /[^\s,;|]/.test(line) && !line.startsWith('#'));
  const guess = separatorOf(sample.at(-1) ?? '');
  const separator =
    guess === ' ' ? (sample.map(separatorOf).find((each) => each !== ' ') ?? ',') : guess;
  const parsed = Papa.parse<string[]>(text, { delimiter: separator, newline: '\n' });
  const all: CsvRow[] = [];
  let line = 1;
  parsed.data.forEach((raw, index) => {
    if (parsed.errors.some(({ row }) => row === index)) {
      throw new InputError('a quote is not closed. Close it, or double it.', {
        file: source.name,
        line,
      });
    }
    const cells = tidy(raw);
    if (cells.length > 0 && !(cells[0].startsWith('#') && all.length === 0)) {
      all.push({ line, cells });
    }
    line += raw.join().split('\n').length;
  });
  const first = Math.max(
    0,
    all.findIndex(({ cells }) => cells.length > 1),
  );
  const top = all.at(first);
  if (!top) {
    throw new InputError('the file is empty. It needs a header and rows.', {
      file: source.name,
      line: 1,
    });
  }
  const width = top.cells.length;
  const rows = all.slice(first + 1).map((row) => {
    if (row.cells.length > width) {
      const problem = `this row has ${row.cells.length} cells, but the header has ${width}. Quote cells that hold "${separator}".`;
      throw new InputError(problem, { file: source.name, line: row.line });
    }
    return { line: row.line, cells: top.cells.map((_, i) => row.cells.at(i) ?? '') };
  });
  return { header: top.cells, headerLine: top.line, rows, separator };
}

function writeCell(cell: number | string | null): string {
  if (typeof cell !== 'string') return cell === null || Number.isNaN(cell) ? '' : String(cell);
  // Text that a spreadsheet would run as a formula gets a leading quote.
  return /^\w[\w.-]*$/.test(cell)
    ? cell
    : Papa.unparse([[cell]], { escapeFormulae: /^[=+\-@\t\r]/ });
}

/** One row of a CSV file, with its line ending. */
export function csvLine(cells: readonly (number | string | null)[]): string {
  return `${cells.map(writeCell).join(',')}\n`;
}
