/** The Standard Workload Format of the Parallel Workloads Archive. */
import { InputError } from '../schema/errors.ts';
import type { Source } from '../schema/file.ts';
import { notANumber } from './csv.ts';
import { type JobLog, JobLogBuilder, MAX_TASKS } from './job-log.ts';
import { forEachLine } from './lines.ts';
import { parseDecimal, scanDecimals, SPACE } from './numbers.ts';

export const SWF_FIELDS = 18;
const KILOBYTE = 1024;

const SUBMIT = 1;
const RUNTIME = 3;
const ALLOCATED = 4;
const USED_MEMORY = 6;
const REQUESTED = 7;
const REQUESTED_TIME = 8;
const REQUESTED_MEMORY = 9;

/** The fields that we read; dialects put anything at all in later ones. */
const NAMES = [
  'the job number',
  'the submit time',
  'the wait',
  'the runtime',
  'allocated processors',
  'the CPU time',
  'used memory',
  'requested processors',
  'the requested time',
  'requested memory',
];

export async function readSwf(source: Source, warn: (message: string) => void): Promise<JobLog> {
  const log = new JobLogBuilder('swf');
  const values = new Float64Array(SWF_FIELDS);

  function readSlowly(row: string, line: number): void {
    const place = { file: source.name, line };
    const cells = row.split(/\s+/);
    if (cells.length < SWF_FIELDS) {
      const problem = `an SWF row has ${SWF_FIELDS} fields between blanks, but this has ${cells.length}.`;
      throw new InputError(
        `${problem} Write -1 for an unknown field, or ";" before a comment.`,
        place,
      );
    }
    NAMES.forEach((name, field) => {
      values[field] = parseDecimal(cells[field]);
      if (field > 0 && Number.isNaN(values[field])) throw notANumber(name, cells[field], place);
    });
  }

  await forEachLine(source, (line) => {
    if (scanDecimals(line, SPACE, values) < SWF_FIELDS) {
      const row = line.text.trim();
      if (row === '' || row.startsWith(';') || row.startsWith('#')) return;
      readSlowly(row, line.number);
    }
    const submit = values[SUBMIT];
    const runtime = values[RUNTIME];
    const requestedTime = values[REQUESTED_TIME];
    const processors = Math.ceil(values[ALLOCATED] > 0 ? values[ALLOCATED] : values[REQUESTED]);
    if (submit < 0 || runtime < 0 || processors <= 0) {
      log.dropped++;
      return;
    }
    if (processors > MAX_TASKS) {
      throw new InputError(`${processors} processors is too many. Mend or remove the row.`, {
        file: source.name,
        line: line.number,
      });
    }
    log.add(submit, processors, runtime, 1, Math.max(0, values[USED_MEMORY]) * KILOBYTE);
    log.addRequest(
      requestedTime > 0 ? requestedTime : runtime,
      Math.max(0, values[REQUESTED_MEMORY]) * KILOBYTE,
    );
  });
  if (log.dropped > 0) {
    warn(
      `dropped ${log.dropped} of ${log.size + log.dropped} rows, whose submit time, runtime or size is unknown.`,
    );
  }
  return log.finish();
}
