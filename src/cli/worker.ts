/** `virga worker`: does runs for whoever gives `virga run` the same queue. */
import { defaultWorkers } from '../node/pool.ts';
import { serve } from '../node/queue/worker.ts';
import { tell } from './terminal.ts';

interface WorkerFlags {
  readonly queue: string;
  readonly workers?: number;
  readonly allowPolicies?: boolean;
  readonly lease: number;
}

export async function work({
  queue,
  workers = defaultWorkers(),
  allowPolicies = false,
  lease,
}: WorkerFlags): Promise<void> {
  const stop = new AbortController();
  process.once('SIGTERM', () => {
    tell('Stopping once the runs in hand are done.');
    stop.abort();
  });
  await serve(queue, { workers, allowPolicies, lease, signal: stop.signal, log: tell });
}
