/** `virga worker`: does runs for whoever gives `virga run` the same queue. */
import type { Command } from 'commander';
import { defaultWorkers } from '../node/pool.ts';
import { takingWorkers, wholeNumber } from './flags.ts';
import { tell } from './terminal.ts';

interface Flags {
  readonly queue: string;
  readonly workers?: number;
  readonly allowPolicies?: boolean;
  readonly lease: number;
}

export function addWorker(program: Command): void {
  takingWorkers(
    program.command('worker').description('do the runs that "virga run --queue" hands out'),
  )
    .requiredOption('--queue <url>', 'the Redis or Valkey server, as in redis://HOST:6379')
    .option(
      '--allow-policies',
      "also run studies' policy files, which are code with this user's rights",
    )
    .option(
      '--lease <seconds>',
      'silence after which runs in hand go to another worker',
      wholeNumber(1),
      30,
    )
    .action(async ({ queue, workers = defaultWorkers(), allowPolicies = false, lease }: Flags) => {
      const stop = new AbortController();
      process.once('SIGTERM', () => {
        tell('Stopping once the runs in hand are done.');
        stop.abort();
      });
      const { serve } = await import('../node/queue/worker.ts');
      await serve(queue, { workers, allowPolicies, lease, signal: stop.signal, log: tell });
    });
}
