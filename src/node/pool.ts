/** Spreads runs over child processes. One that dies takes only its own run with it. */
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Tinypool } from 'tinypool';
import { keyOf, type RunResult, type RunSpec } from '../run/spec.ts';
import type { Executor } from '../study/execute.ts';
import type { Plan } from '../study/plan.ts';
import { Batcher } from './batcher.ts';
import type { LocalInputs, Manifest } from './inputs.ts';
import { ROOT } from './installation.ts';
import type { Batch } from './pool-worker.ts';
import { Interrupted, Runner, SLICE_MILLISECONDS } from './runner.ts';

/** Under Slurm, Node counts the machine's cores rather than the task's. */
export function defaultWorkers(): number {
  return Number(process.env.SLURM_CPUS_ON_NODE) || availableParallelism();
}

function death({ spec }: RunSpec, manifest: Manifest): string {
  const inputs = Object.values(spec.files).map((hash) => manifest[hash]);
  const policies = inputs.filter((input) => 'bundle' in input).map(({ name }) => name);
  return policies.length > 0
    ? `its process died. Check that the policy ${policies.join(' or ')} does not exit or fill the memory.`
    : 'its process died, perhaps for lack of memory. Use fewer workers, or make the run smaller.';
}

export class Processes {
  isClosed = false;

  private constructor(private readonly pool: Tinypool) {
    // A child that dies while idle is replaced; one that dies at work is reported with its run.
    pool.on('error', () => undefined);
  }

  static async start(size: number): Promise<Processes> {
    const { Tinypool } = await import('tinypool');
    return new Processes(
      new Tinypool({
        filename: pathToFileURL(join(ROOT, 'dist', 'pool-worker.js')).href,
        runtime: 'child_process',
        serialization: 'advanced',
        // Workers fill the cores, so compiling in the background would only take turns with them.
        execArgv: ['--no-concurrent-recompilation', '--single-threaded-gc'],
        minThreads: size,
        maxThreads: size,
      }),
    );
  }

  /** Results for the first runs of a batch: at least one, and as many as take a moment. */
  async run(batch: Batch): Promise<RunResult[]> {
    const { runs, manifest } = batch;
    try {
      return (await this.pool.run(batch)) as RunResult[];
    } catch (error) {
      if (this.isClosed) throw error;
      if (error instanceof Error && error.name === 'Interrupted') throw new Interrupted();
      if (runs.length === 1) return [{ ...keyOf(runs[0]), error: death(runs[0], manifest) }];
      // Only one of them is to blame, so they start again one at a time.
      return this.run({ ...batch, runs: [runs[0]] });
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.pool.destroy();
  }
}

export class Pool implements Executor {
  constructor(
    private readonly manifest: Manifest,
    private readonly size: number,
  ) {}

  async run(specs: Iterable<RunSpec>, finished: (result: RunResult) => void): Promise<void> {
    const processes = await Processes.start(this.size);
    const batcher = new Batcher(specs, SLICE_MILLISECONDS);
    const send = async (runs: readonly RunSpec[]): Promise<void> => {
      const start = performance.now();
      const results = await processes.run({ study: '', manifest: this.manifest, runs });
      if (processes.isClosed) return;
      batcher.settle(runs, results.length, performance.now() - start);
      for (const result of results) finished(result);
    };
    const inHand = new Set<Promise<unknown>>();
    try {
      for (;;) {
        const runs = inHand.size < this.size ? batcher.take() : [];
        if (runs.length > 0) {
          const sending: Promise<unknown> = send(runs).then(() => inHand.delete(sending));
          inHand.add(sending);
        } else if (inHand.size > 0) await Promise.race(inHand);
        else return;
      }
    } finally {
      await processes.close();
    }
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
