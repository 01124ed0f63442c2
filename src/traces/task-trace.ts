/**
 * Virga's own job trace, with SCORE's five columns: arrival, tasks, runtime, cores and memory. Times
 * are in seconds; cores and GB are per task. A header is optional, and may reorder the columns.
 */
import { InputError, type Place } from '../schema/errors.ts';
import type { Source } from '../schema/file.ts';
import { GB } from '../schema/units.ts';
import { notANumber, numberInCell, separatorOf, splitLine } from './csv.ts';
import { type JobLog, JobLogBuilder, MAX_TASKS } from './job-log.ts';
import { forEachLine, type Line } from './lines.ts';
import { scanDecimals } from './numbers.ts';

const COLUMNS = ['arrival', 'tasks', 'runtime', 'cores', 'memory'];
const FORMAT = `A job has five columns: ${COLUMNS.join(', ')}.`;
/** Titles above the header are skipped, but a file of nothing else is some other kind of file. */
const MOST_TITLES = 5;

/** A header cell as a column's name, in any case and with or without our unit. */
function columnName(cell: string): string {
  return cell
    .toLowerCase()
    .replace(/^(arrival|runtime)[ _]*[([]?s[)\]]?$|^(memory)[ _]*[([]?gb[)\]]?$/, '$1$2');
}

class TaskTraceReader {
  readonly log = new JobLogBuilder('tasks');
  readonly titles: Place[] = [];

  /** Unknown until the header or the first job is met. */
  private separator: string | undefined = undefined;
  private separatorCode = 0;
  private positions = COLUMNS.map((_, position) => position);
  private header = COLUMNS;
  private values = new Float64Array(0);

  constructor(
    private readonly file: string,
    private readonly warn: (message: string) => void,
  ) {}

  visit(line: Line): void {
    const isPlain =
      this.separator !== undefined &&
      scanDecimals(line, this.separatorCode, this.values) === this.header.length;
    if (isPlain || this.readSlowly(line.text, { file: this.file, line: line.number })) {
      this.add(line.number);
    }
  }

  /** Fills `values` and returns true if the line is a job. */
  private readSlowly(row: string, place: Place): boolean {
    if (/^[\s,;|"]*$|^\s*#/.test(row)) return false;
    if (this.separator === undefined && !this.begin(row, place)) return false;
    const separator = this.separator ?? ' ';
    const cells = splitLine(row.replace(/\s+#[^"]*$/, ''), separator);
    const { header, positions } = this;
    if (
      cells.length === header.length &&
      cells.every((cell, i) => columnName(cell) === header[i])
    ) {
      return false;
    }
    if (cells.length > header.length || cells.length <= Math.max(...positions)) {
      throw new InputError(
        `expected ${header.length} columns, but found ${cells.length}. ${FORMAT}`,
        place,
      );
    }
    positions.forEach((position, column) => {
      this.values[position] = numberInCell(cells[position], separator);
      if (Number.isNaN(this.values[position])) {
        throw notANumber(COLUMNS[column], cells[position], place);
      }
    });
    return true;
  }

  /** Learns the layout from the header or the first job, and returns true for a job. */
  private begin(row: string, place: Place): boolean {
    const guess = separatorOf(row);
    // Tabs may be mixed with spaces to line columns up.
    const separator =
      guess === '\t' && splitLine(row, guess).filter(Boolean).length < COLUMNS.length ? ' ' : guess;
    const cells = splitLine(row, separator);
    const names = cells.map(columnName);
    const isHeader = names.filter((name) => COLUMNS.includes(name)).length >= 2;
    if (isHeader) {
      this.readHeader(names, place);
    } else if (
      cells.filter((cell) => /^[-+.]?\d/.test(cell)).length < Math.max(1, cells.length / 2)
    ) {
      if (cells.length < COLUMNS.length - 1 || separator === ' ') this.titles.push(place);
      else this.readHeader(names, place);
      if (this.titles.length <= MOST_TITLES) return false;
      throw new InputError(`this is not a job trace. ${FORMAT}`, this.titles[0]);
    }
    this.separator = separator === '\t' && !isHeader ? ' ' : separator;
    this.separatorCode = this.separator.charCodeAt(0);
    this.values = new Float64Array(this.header.length + 1);
    for (const { line } of this.titles) {
      this.warn(`skipped line ${line}, which is not a job or a header.`);
    }
    return !isHeader;
  }

  private readHeader(names: string[], place: Place): void {
    for (const column of COLUMNS) {
      const count = names.filter((name) => name === column).length;
      if (count === 1) continue;
      const problem = `the header has ${count === 0 ? 'no' : 'more than one'} "${column}" column.`;
      throw new InputError(`${problem} ${FORMAT} Times are in seconds and memory in GB.`, place);
    }
    this.header = names;
    this.positions = COLUMNS.map((column) => names.indexOf(column));
    const others = names.filter((name) => name !== '' && !COLUMNS.includes(name));
    if (others.length > 0) this.warn(`ignored the columns ${others.join(', ')}.`);
  }

  private add(line: number): void {
    const { positions, values } = this;
    const arrival = values[positions[0]];
    const tasks = values[positions[1]];
    const runtime = values[positions[2]];
    const cores = values[positions[3]];
    const memory = values[positions[4]];
    if (arrival < 0) this.refuse(line, 0, '0 or more');
    if (!Number.isInteger(tasks) || tasks < 1 || tasks > MAX_TASKS) {
      this.refuse(line, 1, 'a whole number from 1 to a billion');
    }
    if (runtime < 0) this.refuse(line, 2, '0 or more');
    if (cores <= 0) this.refuse(line, 3, 'more than 0');
    if (memory < 0) this.refuse(line, 4, '0 or more');
    this.log.add(arrival, tasks, runtime, cores, Math.round(memory * GB));
  }

  private refuse(line: number, column: number, wanted: string): never {
    const problem = `${COLUMNS[column]} must be ${wanted}, but is ${this.values[this.positions[column]]}.`;
    throw new InputError(problem, { file: this.file, line });
  }
}

export async function readTaskTrace(
  source: Source,
  warn: (message: string) => void,
): Promise<JobLog> {
  const reader = new TaskTraceReader(source.name, warn);
  await forEachLine(source, (line) => reader.visit(line));
  if (reader.log.size > 0) return reader.log.finish();
  throw new InputError(
    `found no jobs. ${FORMAT}`,
    reader.titles.at(0) ?? { file: source.name, line: 1 },
  );
}
