/** Measurements in a column of a CSV file, such as benchmark scores of many VMs. */
import { InputError, show, suggest } from '../schema/errors.ts';
import type { Reader } from '../schema/file.ts';
import { type Csv, notANumber, numberInCell, readCsv } from './csv.ts';

const USUAL_COLUMN = 'value';

export interface SampleTable extends Csv {
  readonly file: string;
}

export const readSampleTable: Reader<SampleTable> = async (source) => {
  const csv = await readCsv(source);
  const { header, headerLine, rows, separator } = csv;
  const isBareList = header.length === 1 && !Number.isNaN(numberInCell(header[0], separator));
  if (!isBareList) return { ...csv, file: source.name };
  const all = [{ line: headerLine, cells: header }, ...rows];
  return { ...csv, file: source.name, header: [USUAL_COLUMN], rows: all };
};

/** The positive numbers in the named column; by default the only one, or else `value`. */
export function samplesIn(table: SampleTable, name?: string): number[] {
  const { file, header, headerLine, rows, separator } = table;
  const wanted = name ?? (header.length === 1 ? header[0] : USUAL_COLUMN);
  const column = header.findIndex((each) => each.toLowerCase() === wanted.toLowerCase());
  const top = { file, line: headerLine };
  if (column < 0) {
    const problem = `there is no column ${show(wanted)}. Name one with "column".`;
    throw new InputError(`${problem} ${suggest(wanted, header)}`, top);
  }
  if (rows.length === 0) throw new InputError('there are no samples. Add a row for each.', top);
  return rows.map(({ line, cells }) => {
    const value = numberInCell(cells[column], separator);
    if (value > 0) return value;
    if (Number.isNaN(value)) throw notANumber(wanted, cells[column], { file, line });
    const problem = `${wanted} is ${value}, but must be more than 0. Mend or remove the row.`;
    throw new InputError(problem, { file, line });
  });
}
