/** Jobs in a table: SCORE's five columns, or any others that the scenario maps. */
import { InputError } from '../schema/errors.ts';
import { DURATION, GB, SIZE } from '../schema/units.ts';
import type { Column } from './columns.ts';
import { timesIn, unixSeconds } from './dates.ts';
import { type JobLogBuilder, MAX_TASKS } from './job-log.ts';
import { type JobRows, jobRowsOf } from './job-rows.ts';
import { columnsOf, type Quantity, type TableSettings } from './table-options.ts';
import type { Row, Table } from './table.ts';

const SECONDS = { dimension: DURATION, unit: 's' };

export const JOB_QUANTITIES = {
  arrival: { about: 'When a job arrives: seconds, or a date', ...SECONDS },
  tasks: { about: 'Its tasks; 1 if absent' },
  runtime: { about: 'The runtime of each task', ...SECONDS },
  cores: { about: 'Cores for each task; 1 if absent' },
  memory: { about: 'Memory for each task; none if absent', dimension: SIZE, unit: 'GB' },
  start: { about: 'With end: when it started, if not on arrival', ...SECONDS },
  end: { about: 'When it ended, in a table with no runtime', ...SECONDS },
  estimate: { about: 'The time that its user asked for; its runtime if absent', ...SECONDS },
};

export type JobSettings = TableSettings<keyof typeof JOB_QUANTITIES>;

const FIVE = ['arrival', 'tasks', 'runtime', 'cores', 'memory'] as const;
const FIX = `A job has five columns: ${FIVE.join(', ')}. For another table, name its own, as in columns: { arrival: NAME, runtime: NAME }.`;
const MAX_MEMORY = 1e9 * GB;

/** A column of runtimes, or else the time from one column to another. */
async function runtimesIn(
  table: Table,
  settings: JobSettings,
  arrival: Column,
): Promise<{ used: Column[]; runtimeOf: (row: Row) => number }> {
  const { find, need } = columnsOf(table, JOB_QUANTITIES, settings);
  const { runtime, start, end } = settings.columns ?? {};
  if (runtime ? (start ?? end) : start && !end) {
    const problem = 'a runtime comes from columns.runtime, or else from columns.start and end.';
    throw new InputError(`${problem} Give one or the other.`, table.top);
  }
  if (!end) {
    const column = need('runtime');
    return { used: [column], runtimeOf: (row) => table.amount(row, column) };
  }
  const used = [find('start') ?? arrival, need('end')];
  const [from, to] = await Promise.all(used.map((each) => timesIn(table, each, settings.dates)));
  const runtimeOf = (row: Row): number => {
    const seconds = to(row) - from(row);
    return seconds >= 0 ? seconds : table.refuse(row, used[1], `It is before ${used[0].name}.`);
  };
  return { used, runtimeOf };
}

/** Whether it seems meant as one, even if a column is missing. */
export function isFiveColumns(table: Table): boolean {
  if (!table.hasHeader) return table.sample.at(0)?.length === FIVE.length;
  return table.find('arrival', SECONDS) !== undefined;
}

/** With no mapping all five must be there, since a misspelt one would otherwise pass for absent. */
function checkFiveColumns(table: Table, warn: (message: string) => void): void {
  const width = table.sample.at(0)?.length ?? FIVE.length;
  if (!table.hasHeader && width !== FIVE.length) {
    throw new InputError(`found ${width} columns and no header. ${FIX}`, table.top);
  }
  table.assume(FIVE);
  const used = FIVE.map((name) => table.column(name, JOB_QUANTITIES[name] as Quantity, FIX).index);
  const others = table.header.filter((name, i) => name !== '' && !used.includes(i));
  if (others.length > 0) warn(`ignored the columns ${others.join(', ')}.`);
}

function isAsUsual({ index, times, over }: Column, position: number): boolean {
  return index === position && times / over === (FIVE[position] === 'memory' ? GB : 1);
}

/** Most rows are five plain numbers with nothing wrong, and this reads them in half the time. */
function addQuickly(cells: Float64Array | undefined, log: JobLogBuilder): boolean {
  if (!cells) return false;
  const arrival = unixSeconds(cells[0]);
  const tasks = cells[1];
  const memory = cells[4] * GB;
  const isCount = tasks >= 1 && tasks <= MAX_TASKS && Number.isInteger(tasks);
  const isSize = cells[3] > 0 && memory >= 0 && memory <= MAX_MEMORY;
  if (!(isCount && isSize && arrival >= 0 && cells[2] >= 0)) return false;
  log.add(arrival, tasks, cells[2], cells[3], Math.round(memory));
  return true;
}

export async function tableJobs(
  table: Table,
  warn: (message: string) => void,
  settings: JobSettings,
): Promise<JobRows> {
  const isMapped = settings.columns !== undefined;
  if (!isMapped) checkFiveColumns(table, warn);
  const { find, need } = columnsOf(table, JOB_QUANTITIES, settings);
  const arrival = need('arrival');
  const [tasks, cores, memory] = [find('tasks'), find('cores'), find('memory')];
  const estimate = isMapped ? find('estimate') : undefined;
  const arrivalOf = await timesIn(table, arrival, settings.dates);
  const { used, runtimeOf } = await runtimesIn(table, settings, arrival);
  // Other people's logs hold jobs that never started or ended.
  const optional = isMapped ? used : [];

  const format = {
    kind: isMapped ? 'a table of jobs' : 'a five-column job trace',
    hasRequests: estimate !== undefined,
  };
  const isUsual = !isMapped && FIVE.every((name, i) => isAsUsual(need(name), i));
  return jobRowsOf(table, format, (log, counts) => (row) => {
    if (isUsual && addQuickly(row.plain, log)) return;
    if (isMapped && optional.some((column) => table.isMissing(row, column))) {
      counts.drop('with no runtime');
      return;
    }
    const time = arrivalOf(row);
    const count = tasks ? table.number(row, tasks) : 1;
    const runtime = runtimeOf(row);
    const width = cores ? table.number(row, cores) : 1;
    const bytes = memory ? table.amount(row, memory) : 0;
    if (time < 0) table.refuse(row, arrival, 'Write 0 or more.');
    if (tasks && !(Number.isInteger(count) && count >= 1 && count <= MAX_TASKS)) {
      table.refuse(row, tasks, 'Write a whole number from 1 to a billion.');
    }
    if (cores && width <= 0) table.refuse(row, cores, 'Write more than 0.');
    if (memory && bytes > MAX_MEMORY) table.refuse(row, memory, 'Check its unit.');
    log.add(time, count, runtime, width, Math.round(bytes));
    if (estimate) {
      log.addRequest(table.isMissing(row, estimate) ? runtime : table.amount(row, estimate), 0);
    }
  });
}
