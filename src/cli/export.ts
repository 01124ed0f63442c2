/** `virga export`: a results folder as a tidy table. */
import { join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { reasonOf, shortPath, writeWhole } from '../node/files.ts';
import { readStudy, RUNS_FILE, STUDY_FILE } from '../node/stored-study.ts';
import { type RunTable, runTable } from '../report/run-table.ts';
import { InputError } from '../schema/errors.ts';
import { csvLine } from '../traces/csv.ts';
import { warnOfMissingRuns } from './outcome.ts';
import { tell } from './terminal.ts';

interface ExportFlags {
  readonly out?: string;
  readonly format?: 'csv' | 'parquet';
  readonly long?: boolean;
}

const PARQUET_TYPES = { integer: 'INT32', number: 'DOUBLE', text: 'STRING' } as const;
const ROW_GROUP = 50_000;

function* csvLines({ columns, rows }: RunTable): Generator<string> {
  yield csvLine(columns.map(({ name }) => name));
  for (const row of rows) yield csvLine(row);
}

async function parquetBytes({ columns, rows }: RunTable): Promise<Uint8Array> {
  const { ByteWriter, parquetWriteRows } = await import('hyparquet-writer');
  function* records(): Generator<Record<string, unknown>> {
    for (const row of rows) yield Object.fromEntries(columns.map(({ name }, i) => [name, row[i]]));
  }
  const writer = new ByteWriter();
  await parquetWriteRows({
    writer,
    rows: records(),
    columns: columns.map(({ name, type }) => ({ name, type: PARQUET_TYPES[type] })),
    rowGroupSize: ROW_GROUP,
  });
  return writer.getBytes();
}

export async function exportRuns(folder: string, flags: ExportFlags): Promise<void> {
  const study = await readStudy(folder);
  warnOfMissingRuns(study, folder);
  const table = runTable(study.outline, study.samples, flags.long ?? false);
  const isParquet = flags.format ? flags.format === 'parquet' : /\.parquet$/i.test(flags.out ?? '');
  if (!isParquet && flags.out === undefined) {
    Readable.from(csvLines(table)).pipe(process.stdout);
    return;
  }
  const out = flags.out ?? join(folder, 'runs.parquet');
  if ([STUDY_FILE, RUNS_FILE].some((file) => resolve(folder, file) === resolve(out))) {
    throw new InputError(`${out} holds the results themselves. Choose another --out.`);
  }
  const content = isParquet ? await parquetBytes(table) : csvLines(table);
  try {
    writeWhole(out, content);
  } catch (error) {
    throw new InputError(`cannot write ${out}: ${reasonOf(error)}`);
  }
  tell(`Wrote ${shortPath(out)}`);
}
