/** What is measured of a set of jobs, under any scheduler. */
import type { Metrics, Readings } from '../../infra/outputs.ts';
import { asDetails, readSpread, spreadMetrics } from '../../infra/spread.ts';
import { Histogram, Tally } from '../../kernel/accumulators.ts';
import { sum } from '../../kernel/maths.ts';

export type Outcome = 'completed' | 'rejected' | 'timedOut' | 'unfinished';

const WAIT = spreadMetrics('wait', 's', "Arrival to the first start of a job's first task");

export const JOB_MEASURES: Metrics = {
  'jobs.submitted': { unit: 'count', about: 'Jobs that arrived; the sum of the next four' },
  'jobs.completed': {
    unit: 'count',
    headline: true,
    words: 'the number of jobs completed',
    about: 'Jobs whose every task ended',
  },
  'jobs.rejected': { unit: 'count', about: 'Jobs that the fleet could never hold' },
  'jobs.timedOut': { unit: 'count', about: 'Jobs that a scheduler gave up on' },
  'jobs.unfinished': { unit: 'count', about: 'Jobs still waiting or running at the end' },
  ...WAIT,
  'wait.mean': { ...WAIT['wait.mean'], headline: true, words: 'the mean wait', better: 'lower' },
  'wait.p99': {
    ...WAIT['wait.p99'],
    headline: true,
    words: 'the 99th-percentile wait',
    better: 'lower',
  },
  ...asDetails(spreadMetrics('wait.last', 's', "Arrival until all of a job's tasks have started")),
  ...spreadMetrics('turnaround', 's', "Arrival to the end of a completed job's last task"),
  ...asDetails(
    spreadMetrics('span', 's', "A completed job's first start to its last end (SCORE's makespan)"),
  ),
  'deadlines.missRate': {
    unit: 'fraction',
    headline: true,
    words: 'the share of deadlines missed',
    better: 'lower',
    about: 'Jobs that missed their deadline, of those known to have met or missed one',
  },
  'jobs.atSecurity.<level>': { unit: 'count', about: 'Jobs that demanded a security level' },
};

export class JobMeasures {
  submitted = 0;
  readonly outcomes: Record<Outcome, number> = {
    completed: 0,
    rejected: 0,
    timedOut: 0,
    unfinished: 0,
  };
  readonly waits = new Histogram();
  readonly lastWaits = new Histogram();
  /** 1 for a deadline that was missed, and 0 for one that was met. */
  readonly misses = new Tally();

  private readonly turnarounds = new Histogram();
  private readonly spans = new Histogram();
  private readonly atSecurity: number[] = [];

  complete(turnaround: number, span: number): void {
    this.outcomes.completed++;
    this.turnarounds.add(turnaround);
    this.spans.add(span);
  }

  demand(security: number): void {
    while (this.atSecurity.length <= security) this.atSecurity.push(0);
    this.atSecurity[security]++;
  }

  read(): Readings {
    const { outcomes } = this;
    if (sum(Object.values(outcomes)) !== this.submitted) throw new Error('jobs do not add up');
    return {
      'jobs.submitted': this.submitted,
      ...Object.fromEntries(Object.entries(outcomes).map(([name, n]) => [`jobs.${name}`, n])),
      ...readSpread('wait', this.waits),
      ...readSpread('wait.last', this.lastWaits),
      ...readSpread('turnaround', this.turnarounds),
      ...readSpread('span', this.spans),
      ...(this.misses.count > 0 && { 'deadlines.missRate': this.misses.mean }),
      ...Object.fromEntries(this.atSecurity.map((n, level) => [`jobs.atSecurity.${level}`, n])),
    };
  }
}
