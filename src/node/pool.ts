/** Spreads runs over child processes. One that dies takes only its own run with it. */
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Tinypool } from 'tinypool';
import type { RunResult, RunSpec } from '../run/spec.ts';
import type { Executor } from '../study/execute.ts';
import type { Plan } from '../study/plan.ts';
import type { LocalInputs, Manifest } from './inputs.ts';
import { ROOT } from './installation.ts';
import type { Batch } from './pool-worker.ts';
import { Interrupted, Runner } from './runner.ts';

/** Short runs travel in batches of about this long, to spread the cost of a message. */
const BATCH_MILLISECONDS = 50;
const LARGEST_BATCH = 200;

/** Under Slurm, Node counts the machine's cores rather than the task's. */
export function defaultWorkers(): number {
  return Number(process.env.SLURM_CPUS_ON_NODE) || availableParallelism();
}

function take<T>(iterator: Iterator<T>, count: number): T[] {
  const items: T[] = [];
  while (items.length < count) {
    const next = iterator.next();
    if (next.done) break;
    items.push(next.value);
  }
  return items;
}

export class Pool implements Executor {
  constructor(
    private readonly manifest: Manifest,
    private readonly size: number,
  ) {}

  async run(specs: Iterable<RunSpec>, finished: (result: RunResult) => void): Promise<void> {
    const { Tinypool } = await import('tinypool');
    const pool = new Tinypool({
      filename: pathToFileURL(join(ROOT, 'dist', 'pool-worker.js')).href,
      runtime: 'child_process',
      serialization: 'advanced',
      execArgv: [],
      minThreads: this.size,
      maxThreads: this.size,
    });
    // A child that dies while idle is replaced; one that dies at work is reported with its run.
    pool.on('error', () => undefined);
    const waiting = specs[Symbol.iterator]();
    let isOver = false;
    const feed = async (): Promise<void> => {
      for (let runs = take(waiting, 1); runs.length > 0;) {
        const start = performance.now();
        const results = await this.send(pool, runs, () => isOver);
        if (isOver) return;
        results.forEach(finished);
        const fitting = Math.floor(
          (runs.length * BATCH_MILLISECONDS) / (performance.now() - start),
        );
        runs = take(waiting, Math.max(1, Math.min(fitting, 2 * runs.length, LARGEST_BATCH)));
      }
    };
    try {
      await Promise.all(Array.from({ length: this.size }, feed));
    } finally {
      isOver = true;
      await pool.destroy();
    }
  }

  private async send(
    pool: Tinypool,
    runs: readonly RunSpec[],
    isOver: () => boolean,
  ): Promise<RunResult[]> {
    try {
      return (await pool.run({ manifest: this.manifest, runs } satisfies Batch)) as RunResult[];
    } catch (error) {
      if (isOver()) return [];
      if (error instanceof Error && error.name === 'Interrupted') throw new Interrupted();
      if (runs.length === 1)
        return [
          { point: runs[0].point, replication: runs[0].replication, error: this.death(runs[0]) },
        ];
      // Only one of them is to blame.
      const results: RunResult[] = [];
      for (const run of runs) results.push(...(await this.send(pool, [run], isOver)));
      return results;
    }
  }

  private death({ spec }: RunSpec): string {
    const inputs = Object.values(spec.files).map((hash) => this.manifest[hash]);
    const policies = inputs.filter((input) => 'bundle' in input).map(({ name }) => name);
    return policies.length > 0
      ? `its process died. Check that the policy ${policies.join(' or ')} does not exit or fill the memory.`
      : 'its process died, perhaps for lack of memory. Use fewer workers, or make the run smaller.';
  }
}

/** A user's policy always runs in the pool. Otherwise one run, or one worker, needs none. */
export function localExecutor(
  plan: Plan,
  inputs: LocalInputs,
  workers: number,
): (runs: number) => Executor {
  return (runs) => {
    const size = Math.min(runs, workers);
    return size > 1 || plan.hasUserPolicy ? new Pool(inputs.manifest, size) : new Runner(inputs);
  };
}
