/** `virga plan`. Its work is loaded only when it is used. */
import type { Command } from 'commander';
import { takingScenario, takingWorkers, wholeNumber } from './flags.ts';
import type { PlanFlags } from './plan-search.ts';

export function addPlan(program: Command): void {
  const plan = program
    .command('plan')
    .description('find the smallest value of a setting that meets some requirements')
    .requiredOption('--vary <path=low..high>', 'the setting and its range, as in vms.count=1..20')
    .requiredOption(
      '--require <bound>',
      "a bound that a metric's 95% interval must keep to, as in 'wait.mean<30s' (repeatable)",
      (text, earlier?: string[]) => [...(earlier ?? []), text],
    )
    .option(
      '--step <size>',
      'between values (default: 1 for a count, else at most 1% of the range)',
    )
    .option('--max-replications <n>', 'at a value that is close (default: 160)', wholeNumber(2));
  takingWorkers(takingScenario(plan))
    .option('--json', 'print one JSON document')
    .action(async (scenario: string, flags: PlanFlags) => {
      await (await import('./plan-search.ts')).searchAndTell(scenario, flags);
    });
}
