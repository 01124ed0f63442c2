/** What is measured of schedulers that think and retry: for each job, and for each scheduler. */
import type { Cell, Metrics, Readings, Table } from '../../../infra/outputs.ts';
import { readCounts, readSpread, spreadMetrics } from '../../../infra/spread.ts';
import { Histogram } from '../../../kernel/accumulators.ts';
import { alsoByClass, under } from '../class-metrics.ts';

const WORK = {
  usefulTime: { unit: 's', about: 'Think time of attempts that placed tasks with no conflict' },
  wastedTime: { unit: 's', about: 'Think time of attempts that conflicted or placed nothing' },
  commits: { unit: 'count', about: 'Attempts that placed tasks with no conflict' },
  conflicts: { unit: 'count', about: 'Attempts in which a claim conflicted' },
  noRoom: { unit: 'count', about: 'Attempts that found room for no task' },
  retries: { unit: 'count', about: "Attempts after a job's first" },
  claimsWon: { unit: 'count', about: 'Planned tasks that started' },
  claimsLost: { unit: 'count', about: 'Planned tasks that did not start, because of a conflict' },
  wakeDelay: { unit: 's', about: 'Delay before retries, while some host was not on' },
} as const satisfies Metrics;

/** Totals over some attempts. */
export type Work = Record<keyof typeof WORK, number>;

const WORK_KEYS = Object.keys(WORK) as (keyof Work)[];

export function noWork(): Work {
  return Object.fromEntries(WORK_KEYS.map((key) => [key, 0])) as Work;
}

export function addWork(total: Work, part: Work): void {
  total.usefulTime += part.usefulTime;
  total.wastedTime += part.wastedTime;
  total.commits += part.commits;
  total.conflicts += part.conflicts;
  total.noRoom += part.noRoom;
  total.retries += part.retries;
  total.claimsWon += part.claimsWon;
  total.claimsLost += part.claimsLost;
  total.wakeDelay += part.wakeDelay;
}

const occupation = { unit: 'fraction', about: 'Share of time spent thinking' } as const;

export const CENTRAL_METRICS: Metrics = {
  ...alsoByClass({
    'jobs.attempted': { unit: 'count', about: 'Jobs that a scheduler has begun to think about' },
    'jobs.queued': { unit: 'count', about: 'Jobs with tasks still unplaced at the end' },
    ...spreadMetrics('queue.first', 's', "A job's time in the queue before its first attempt"),
    ...spreadMetrics(
      'queue.full',
      's',
      "A fully placed job's time in the queue, over all attempts",
    ),
    ...spreadMetrics('attempts', 'count', 'Attempts at a fully placed job'),
    ...spreadMetrics('taskAttempts', 'count', 'Its unplaced tasks, summed over those attempts'),
    ...spreadMetrics('thinkTime', 's', 'Think time spent on a fully placed job'),
  }),
  ...Object.fromEntries(under('scheduler', { occupation, ...WORK })),
  ...Object.fromEntries(under('schedulers.<scheduler>', { occupation, ...WORK })),
};

/** One job's way to being fully placed. */
export interface Effort {
  queueTime: number;
  attempts: number;
  taskAttempts: number;
  thinkTime: number;
}

export class QueueMeasures {
  queued = 0;
  readonly firstQueueTimes = new Histogram();

  private readonly queueTimes = new Histogram();
  private readonly attempts = new Histogram();
  private readonly taskAttempts = new Histogram();
  private readonly thinkTimes = new Histogram();

  placed(effort: Effort): void {
    this.queueTimes.add(effort.queueTime);
    this.attempts.add(effort.attempts);
    this.taskAttempts.add(effort.taskAttempts);
    this.thinkTimes.add(effort.thinkTime);
  }

  read(): Readings {
    return {
      'jobs.attempted': this.firstQueueTimes.count,
      'jobs.queued': this.queued,
      ...readSpread('queue.first', this.firstQueueTimes),
      ...readSpread('queue.full', this.queueTimes),
      ...readCounts('attempts', this.attempts),
      ...readCounts('taskAttempts', this.taskAttempts),
      ...readSpread('thinkTime', this.thinkTimes),
    };
  }
}

const DAY = 86_400;
const MOST_ROWS = 5000;

/** Each scheduler's work by day and class. A very long run keeps its first days. */
export class DailyWork {
  private readonly rows = new Map<string, { labels: Cell[]; work: Work }>();

  add(time: number, scheduler: string, jobClass: string, work: Work): void {
    const labels = [Math.floor(time / DAY), scheduler, jobClass];
    const key = labels.join('\n');
    if (!this.rows.has(key) && this.rows.size < MOST_ROWS)
      this.rows.set(key, { labels, work: noWork() });
    const row = this.rows.get(key);
    if (row) addWork(row.work, work);
  }

  table(): Table {
    const units = Object.fromEntries(WORK_KEYS.map((key) => [key, WORK[key].unit]));
    return {
      name: 'schedulers',
      columns: { day: 'count', scheduler: '', class: '', ...units },
      rows: Array.from(this.rows.values(), ({ labels, work }) => [
        ...labels,
        ...WORK_KEYS.map((key) => work[key]),
      ]),
      charts: [],
    };
  }
}
