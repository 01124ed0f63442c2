/**
 * A survey of the CPU models that backed some instances: a CSV with the columns zone, type and cpu.
 * A row is one instance, or `count` of them, and may give the `runtime` of a benchmark in seconds.
 */
import { InputError, type Place, show } from '../schema/errors.ts';
import type { Source } from '../schema/file.ts';
import { type Csv, type CsvRow, notANumber, numberInCell, readCsv } from './csv.ts';

export interface SurveyRow {
  readonly zone: string;
  /** The type of instance. */
  readonly type: string;
  readonly cpu: string;
  /** More than zero. */
  readonly count: number;
  /** Seconds. */
  readonly runtime?: number | undefined;
}

export type Survey = readonly SurveyRow[];

const REQUIRED = ['zone', 'type', 'cpu'];
const COLUMNS = [...REQUIRED, 'count', 'runtime'];

/** A header cell as a column's name, in any case and with or without our unit. */
function columnName(cell: string): string {
  return cell.toLowerCase().replace(/^runtime[ _]*(\(s\)|\[s\]|s)$/, 'runtime');
}

function checkHeader({ header, headerLine }: Csv, file: string): string[] {
  const names = header.map(columnName);
  const missing = REQUIRED.find((column) => !names.includes(column));
  const doubled = COLUMNS.find((column) => names.indexOf(column) !== names.lastIndexOf(column));
  if (!missing && !doubled) return names;
  throw new InputError(
    `the header has ${missing ? 'no' : 'more than one'} "${missing ?? doubled}" column. ` +
      'A survey has the columns zone, type and cpu, and may add count and runtime.',
    { file, line: headerLine },
  );
}

function readRow(cells: ReadonlyMap<string, string>, separator: string, place: Place): SurveyRow {
  function text(column: string): string {
    const cell = cells.get(column);
    if (!cell) throw new InputError(`${column} is empty. Fill it in, or remove the row.`, place);
    return cell;
  }
  function number(column: string, isValid: (value: number) => boolean, wanted: string): number {
    const cell = cells.get(column) ?? '';
    const value = numberInCell(cell, separator);
    if (Number.isNaN(value)) throw notANumber(column, cell, place);
    if (!isValid(value)) throw new InputError(`${column} is ${show(cell)}. ${wanted}`, place);
    return value;
  }
  const isCount = (value: number): boolean => Number.isSafeInteger(value) && value >= 0;
  return {
    zone: text('zone'),
    type: text('type'),
    cpu: text('cpu'),
    count: cells.has('count') ? number('count', isCount, 'Write a whole number of instances.') : 1,
    runtime: cells.get('runtime')
      ? number('runtime', (value) => value > 0, 'Write seconds above 0, or leave it empty.')
      : undefined,
  };
}

/** Two spellings of one name would silently split its instances in two. */
function checkSpelling(rows: readonly CsvRow[], column: number, file: string): void {
  const firstRows = new Map<string, CsvRow>();
  for (const row of rows) {
    const name = row.cells[column];
    const plain = name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s|\.$/g, '');
    const first = firstRows.get(plain) ?? row;
    firstRows.set(plain, first);
    if (first.cells[column] === name) continue;
    throw new InputError(
      `${show(name)} is written ${show(first.cells[column])} on line ${first.line}. Spell it one way.`,
      { file, line: row.line },
    );
  }
}

export async function readSurvey(source: Source, warn: (message: string) => void): Promise<Survey> {
  const csv = await readCsv(source);
  const file = source.name;
  const names = checkHeader(csv, file);
  const others = csv.header.filter((cell, i) => cell !== '' && !COLUMNS.includes(names[i]));
  if (others.length > 0) warn(`ignored the columns ${others.join(', ')}.`);
  // Files that were joined end to end repeat their header.
  const body = csv.rows.filter(({ cells }) =>
    cells.some((cell, i) => columnName(cell) !== names[i]),
  );
  for (const column of REQUIRED) checkSpelling(body, names.indexOf(column), file);
  const rows = body
    .map(({ cells, line }) =>
      readRow(new Map(names.map((name, i) => [name, cells[i]])), csv.separator, { file, line }),
    )
    .filter(({ count }) => count > 0);
  if (rows.length > 0) return rows;
  throw new InputError('the survey has no instances. Add a row for each.', {
    file,
    line: csv.headerLine,
  });
}
