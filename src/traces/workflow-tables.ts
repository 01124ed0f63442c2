/** Workflows in tables: Alibaba's jobs, OpenDC's tasks, or any table with a row for each job. */
import { InputError } from '../schema/errors.ts';
import type { Source } from '../schema/file.ts';
import { readAlibabaGraphs } from './alibaba-graphs.ts';
import { ALIBABA_NAMES, isAlibaba } from './alibaba.ts';
import { checkTasks } from './limits.ts';
import { openTable, parquetTablesIn } from './open-table.ts';
import { isTasks, readTasks } from './opendc.ts';
import { RowCounts } from './row-counts.ts';
import { columnsOf, namesIn } from './table-options.ts';
import type { Table } from './table.ts';
import type { JobSpec } from './task-graph.ts';
import { ONLY_FOR_ALIBABA, WORKFLOW_QUANTITIES } from './written-workflow.ts';
import type { WorkflowSettings, WrittenWorkflow } from './written-workflow.ts';

export interface JobOnLine extends JobSpec {
  readonly line: number;
}

interface Listed {
  readonly id: string;
  readonly line: number;
  readonly runtime: number;
  readonly cores: number;
  /** Names in one cell. */
  readonly parents: string;
}

/** Parents may be set apart by commas, semicolons, bars or blanks, and be written as a list. */
function withParents(rows: readonly Listed[]): JobOnLine[] {
  const ids = new Set(rows.map(({ id }) => id));
  const split = (names: string, between: RegExp): string[] =>
    ids.has(names) ? [names] : names.split(between).map((name) => name.trim());
  return rows.map(({ id, line, runtime, cores, parents }) => ({
    id,
    line,
    kind: 'job',
    runtime,
    tasks: Math.max(1, Math.ceil(cores)),
    parents: split(parents, /[,;|[\]'"]/)
      .flatMap((part) => split(part, /\s/))
      .filter(Boolean),
    inputs: [],
    outputs: [],
  }));
}

async function readListed(table: Table, settings: WorkflowSettings): Promise<Listed[]> {
  const { find, need } = columnsOf(table, WORKFLOW_QUANTITIES, settings);
  const [name, runtime, parents] = [need('name'), need('runtime'), need('parents')];
  const cores = find('cores');
  const rows: Listed[] = [];
  await table.forEach((row) => {
    checkTasks(table.file, rows.length + 1);
    rows.push({
      id: row.text(name) || table.refuse(row, name, 'Name the job.'),
      line: row.line,
      runtime: table.isMissing(row, runtime) ? NaN : table.amount(row, runtime),
      cores: cores ? table.amount(row, cores) : 1,
      parents: table.isMissing(row, parents) ? '' : row.text(parents),
    });
  });
  return rows;
}

export function isWorkflowTable(table: Table): boolean {
  return table.has('parents') && (isTasks(table) || table.has('name'));
}

async function jobsIn(table: Table, settings: WorkflowSettings): Promise<[string, JobOnLine[]]> {
  const { columns, job } = settings;
  if (!columns && isAlibaba(table)) return ['Alibaba', await readAlibabaGraphs(table, job)];
  if (job !== undefined) throw new InputError(ONLY_FOR_ALIBABA, table.top);
  if (!columns && !isWorkflowTable(table)) {
    throw new InputError(
      "this is not a workflow. Give Pegasus DAX, WfFormat or Alibaba's batch_task, or name a table's columns, as in columns: { name: NAME, runtime: NAME, parents: NAME }.",
      table.top,
    );
  }
  if (columns ?? !isTasks(table)) return ['table', withParents(await readListed(table, settings))];
  const tasks = await readTasks(table);
  checkTasks(table.file, tasks.length);
  const first = tasks.reduce((least, { start }) => Math.min(least, start), Infinity);
  const later = tasks.filter(({ start }) => start > first).length;
  table.counts.repair('submitted later (released at time 0)', later);
  return ['OpenDC', withParents(tasks.map((task) => ({ ...task, runtime: task.duration })))];
}

export async function readWorkflowTable(
  source: Source,
  settings: WorkflowSettings,
): Promise<WrittenWorkflow> {
  const counts = new RowCounts();
  const names = [...namesIn(WORKFLOW_QUANTITIES, settings), ...ALIBABA_NAMES];
  const table =
    (await parquetTablesIn(source.members ?? [], counts)).find(isTasks) ??
    (await openTable(source, names, counts));
  const [format, jobs] = await jobsIn(table, settings);
  return { format, version: undefined, jobs, counts, lineOf: (job) => jobs[job].line };
}
