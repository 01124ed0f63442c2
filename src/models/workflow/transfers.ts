/**
 * What a job's input costs. A VM reads it before computing, one file after another, and the reading
 * is part of the job's work: a slow VM is slow at both. Transfers do not compete for bandwidth.
 */
import { NONE } from '../../kernel/sim.ts';
import type { ValueOf } from '../../schema/declare.ts';
import * as option from '../../schema/option.ts';
import type { WorkflowJob } from '../../traces/task-graph.ts';

const bandwidth = option.bandwidth({ about: 'The rate at which a VM of speed 1 reads' });

export const transfersOption = option.variants(
  {
    none: option.group({}, { about: 'Files cost no time' }),
    'shared-storage': option.group(
      { bandwidth },
      { about: 'Every input is read before a task runs' },
    ),
    direct: option.group({ bandwidth }, { about: 'Only files written on another VM cost time' }),
  },
  { default: 'none', about: "How a job's input reaches it" },
);

export type Transfers = ValueOf<typeof transfersOption>;

/** Seconds at speed 1 for a task on this VM. `homes` has the VM of each job so far, or NONE. */
export function workOf(
  job: WorkflowJob,
  vm: number,
  transfers: Transfers,
  homes: Int32Array,
): number {
  if (transfers.use !== 'direct') return mostWorkOf(job, transfers);
  let bytes = 0;
  for (const feed of job.feeds) {
    const home = homes[feed.from.number];
    if (home !== vm && home !== NONE) bytes += feed.bytes;
  }
  return job.runtime + bytes / transfers.bandwidth;
}

/** The same on a VM that holds none of the job's files. */
export function mostWorkOf(job: WorkflowJob, transfers: Transfers): number {
  if (transfers.use === 'none') return job.runtime;
  const bytes =
    transfers.use === 'direct'
      ? job.feeds.reduce((total, feed) => total + feed.bytes, 0)
      : job.inputBytes;
  return job.runtime + bytes / transfers.bandwidth;
}
