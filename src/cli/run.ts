/** `virga run`. */
import { type Command, InvalidArgumentError } from 'commander';
import { shortPath } from '../node/files.ts';
import { prepare, runStudy } from '../node/study.ts';
import type { Shard } from '../study/plan.ts';
import { type ScenarioFlags, takingScenario, takingWorkers } from './flags.ts';
import { announce, tellFailures } from './outcome.ts';
import { print, warn, withProgress } from './terminal.ts';

interface Flags extends ScenarioFlags {
  readonly workers?: number;
  readonly out?: string;
  readonly records?: boolean;
  readonly json?: boolean;
  readonly queue?: string;
  readonly shard?: Shard;
}

function shardOf(text: string): Shard {
  const parts = /^(\d+)\/(\d+)$/.exec(text);
  if (!parts) throw new InvalidArgumentError('Write I/N, as in 1/4 for the first of four.');
  return { index: Number(parts[1]), count: Number(parts[2]) };
}

export function addRun(program: Command): void {
  takingWorkers(takingScenario(program.command('run').description('run a scenario')))
    .option('--out <dir>', 'the results folder (default: results/NAME)')
    .option('--records', 'also write a row per job and a timeline for every run')
    .option('--json', 'print one JSON document, and write no report')
    .option('--queue <url>', 'have "virga worker" processes do the runs, through redis://HOST')
    .option('--shard <i/n>', 'do only part I of N, for "virga merge" to join', shardOf)
    .action(async (scenario: string, flags: Flags) => {
      const options = { ...flags, onWarning: warn };
      const prepared = await prepare(scenario, options);
      const completed = await withProgress('', (onProgress) =>
        runStudy(prepared, { ...options, onProgress }),
      );
      const { shard, json } = flags;
      if (!shard || json) return announce(completed, json);
      // A shard's means would mislead, so people are only told where it is.
      if (tellFailures(completed.result)) process.exitCode = 1;
      print(
        `Shard ${shard.index} of ${shard.count} is in ${shortPath(completed.folder)}. Join the shards with "virga merge".`,
      );
    });
}
