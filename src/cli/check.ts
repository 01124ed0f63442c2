/** `virga check` and `virga explain`: look at a scenario without running it. */
import type { Command } from 'commander';
import { stringify } from 'yaml';
import { prepare } from '../node/study.ts';
import { plural } from '../report/format.ts';
import { isMap } from '../schema/declare.ts';
import { type ScenarioFlags, takingScenario } from './flags.ts';
import { print, printJson, warn } from './terminal.ts';

type Flags = ScenarioFlags & { readonly json?: boolean };

export function addCheck(program: Command): void {
  takingScenario(
    program.command('check').description('validate a scenario and its files, and count its runs'),
  )
    .option('--json', 'print the counts as JSON')
    .action(async (scenario: string, flags: Flags) => {
      const { modelName, points, study } = (await prepare(scenario, { ...flags, onWarning: warn }))
        .plan;
      const { replications } = study;
      const runs = points.length * replications;
      if (flags.json) printJson({ model: modelName, points: points.length, replications, runs });
      else
        print(
          `${scenario} is valid: ${plural(points.length, 'point')} × ${plural(replications, 'replication')} = ${plural(runs, 'run')} of ${modelName}.`,
        );
    });
}

export function addExplain(program: Command): void {
  takingScenario(
    program
      .command('explain')
      .description('print a scenario merged with what it extends and with --set'),
  )
    .option('--json', 'print JSON rather than YAML')
    .action(async (scenario: string, flags: Flags) => {
      const { plan } = await prepare(scenario, { ...flags, onWarning: warn });
      const { study, ...rest } = plan.scenario;
      const merged = {
        model: plan.modelName,
        seed: plan.seed,
        ...rest,
        ...(isMap(study) && { study }),
      };
      if (flags.json) printJson(merged);
      else print(stringify(merged, { aliasDuplicateObjects: false }).trimEnd());
    });
}
