/** A child process of the pool. */
import { Worker } from 'node:worker_threads';
import type { RunResult, RunSpec } from '../run/spec.ts';
import { LocalInputs, type Manifest } from './inputs.ts';
import { Runner } from './runner.ts';

export interface Batch {
  readonly manifest: Manifest;
  readonly runs: readonly RunSpec[];
}

// A busy child would outlive a killed parent, so a thread of its own watches for that.
const WATCHDOG = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, 'SIGKILL'), 500)`;
new Worker(WATCHDOG, { eval: true }).unref();

// Standard output is for results, whatever a policy prints.
process.stdout.write = process.stderr.write.bind(process.stderr);

let runner: Runner | undefined;

export default async function runBatch({ manifest, runs }: Batch): Promise<RunResult[]> {
  runner ??= new Runner(new LocalInputs(manifest));
  const results: RunResult[] = [];
  for (const run of runs) results.push(await runner.runOne(run));
  return results;
}
