/** Carries out the runs of a plan that a store does not have yet. */
import type { RunKey, RunResult, RunSpec } from '../run/spec.ts';
import { type Plan, runKeys, runSpec, type Shard, withReplications } from './plan.ts';
import { nextReplications } from './precision.ts';
import { collectSamples, type PointSamples } from './samples.ts';
import { summarise } from './summary.ts';

/** Somewhere that runs happen. Results may come back in any order. */
export interface Executor {
  run(specs: Iterable<RunSpec>, finished: (result: RunResult) => void): Promise<void>;
}

/** Where results are kept. A run that finishes replaces its earlier failures. */
export interface Store {
  /** Whether the run finished, and left its records if they are wanted. A failed run is tried again. */
  has(key: RunKey, withRecords: boolean): boolean;
  add(result: RunResult): void;
  results(): Iterable<RunResult> | AsyncIterable<RunResult>;
  /** Hears that the study has grown to this many replications. */
  expect?(replications: number): void;
}

export class MemoryStore implements Store {
  private readonly runs = new Map<string, RunResult>();

  has({ point, replication }: RunKey): boolean {
    return 'metrics' in (this.runs.get(`${point}/${replication}`) ?? {});
  }

  add(result: RunResult): void {
    this.runs.set(`${result.point}/${result.replication}`, result);
  }

  results(): Iterable<RunResult> {
    return this.runs.values();
  }
}

export interface Progress {
  /** Of the runs that were missing. */
  readonly done: number;
  readonly total: number;
}

export interface Execution {
  readonly store: Store;
  /** Chooses an executor, knowing how many runs there are to do. */
  readonly executor: (runs: number) => Executor;
  readonly records?: boolean | undefined;
  readonly shard?: Shard | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

export async function execute(
  plan: Plan,
  { store, executor, records = false, shard, onProgress }: Execution,
): Promise<void> {
  function* missing(): Generator<RunKey> {
    for (const key of runKeys(plan, shard)) if (!store.has(key, records)) yield key;
  }
  function* specs(): Generator<RunSpec> {
    for (const key of missing()) yield runSpec(plan, key, records);
  }
  let total = 0;
  for (const keys = missing(); !keys.next().done;) total++;
  if (total === 0) return;
  let done = 0;
  onProgress?.({ done, total });
  await executor(total).run(specs(), (result) => {
    // A queue may deliver a run twice.
    if (store.has(result, records)) return;
    store.add(result);
    onProgress?.({ done: Math.min(++done, total), total });
  });
}

/** Executes a plan, and then more replications for as long as its precision asks for them. */
export async function conduct(
  first: Plan,
  execution: Execution,
): Promise<{ plan: Plan; samples: PointSamples[] }> {
  const { store } = execution;
  for (let plan = first; ;) {
    await execute(plan, execution);
    const { replications, precision } = plan.study;
    const samples = await collectSamples(store.results(), plan.points.length, replications);
    if (!precision || samples.some(({ errors }) => errors.size > 0)) return { plan, samples };
    const next = nextReplications(plan, summarise(plan, samples).precision);
    if (next <= replications) return { plan, samples };
    plan = withReplications(plan, next);
    store.expect?.(next);
  }
}
