/** Carries out the runs of a plan that a store does not have yet. */
import type { RunKey, RunResult, RunSpec } from '../run/spec.ts';
import { type Plan, runKeys, runSpec } from './plan.ts';

/** Somewhere that runs happen. Results may come back in any order. */
export interface Executor {
  run(specs: Iterable<RunSpec>, finished: (result: RunResult) => void): Promise<void>;
}

/** Where results are kept. A later result of a run replaces an earlier one. */
export interface Store {
  /** Whether the run finished, and left its records if they are wanted. A failed run is tried again. */
  has(key: RunKey, withRecords: boolean): boolean;
  add(result: RunResult): void;
  results(): Iterable<RunResult> | AsyncIterable<RunResult>;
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
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

export async function execute(
  plan: Plan,
  { store, executor, records = false, onProgress }: Execution,
): Promise<void> {
  let total = 0;
  for (const key of runKeys(plan)) if (!store.has(key, records)) total++;
  if (total === 0) return;
  function* missing(): Generator<RunSpec> {
    for (const key of runKeys(plan))
      if (!store.has(key, records)) yield runSpec(plan, key, records);
  }
  let done = 0;
  onProgress?.({ done, total });
  await executor(total).run(missing(), (result) => {
    store.add(result);
    onProgress?.({ done: ++done, total });
  });
}
