/** `virga check` and `virga explain`: look at a scenario without running it. */
import type { Command } from 'commander';
import { stringify } from 'yaml';
import { signedName } from '../analysis/aliases.ts';
import { prepare } from '../node/study.ts';
import { plural } from '../report/format.ts';
import { isMap } from '../schema/declare.ts';
import type { Plan } from '../study/plan.ts';
import { type ScenarioFlags, takingScenario } from './flags.ts';
import { print, printJson, warn } from './terminal.ts';

type Flags = ScenarioFlags & { readonly json?: boolean };

const NUMERALS = ['', 'I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX'];

/** Each list holds main effects and two-factor interactions that are one contrast. */
async function aliasesOf(plan: Plan): Promise<string[][]> {
  const { designContrasts } = await import('../report/observations.ts');
  return designContrasts(plan)
    .map(({ terms }) => terms.map(signedName))
    .filter((terms) => terms.length > 1);
}

function printFraction({ design, factors }: Plan, aliases: readonly string[][]): void {
  const { generators = [], resolution } = design;
  if (!resolution) {
    print('The design holds every combination, so nothing is aliased.');
    return;
  }
  const numeral = 'X'.repeat(resolution / 10) + NUMERALS[resolution % 10];
  print(
    `\nA 2^(${factors.length}-${generators.length}) design of resolution ${numeral}, with the generators:`,
  );
  factors.slice(-generators.length).forEach(({ name }, i) => print(`  ${name} = ${generators[i]}`));
  print(
    aliases.length > 0
      ? `\nAliases (the terms on a line cannot be told apart):\n${aliases.map((terms) => `  ${terms.join(' = ')}`).join('\n')}`
      : '\nNo main effect or two-factor interaction is aliased with another.',
  );
}

export function addCheck(program: Command): void {
  takingScenario(
    program.command('check').description('validate a scenario and its files, and count its runs'),
  )
    .option('--json', 'print the counts as JSON')
    .action(async (scenario: string, flags: Flags) => {
      const { plan } = await prepare(scenario, { ...flags, onWarning: warn });
      const { modelName, points, design } = plan;
      const { replications, precision } = plan.study;
      const runs = points.length * replications;
      const aliases = design.use === 'fractional' ? await aliasesOf(plan) : undefined;
      if (flags.json) {
        printJson({
          model: modelName,
          points: points.length,
          replications,
          runs,
          design: { ...design, aliases },
        });
        return;
      }
      print(
        `${scenario} is valid: ${plural(points.length, 'point')} × ${plural(replications, 'replication')} = ${plural(runs, 'run')} of ${modelName}.`,
      );
      if (precision) {
        print(
          `More follow until study.precision is reached, up to ${plural(precision.limit, 'replication')}.`,
        );
      }
      if (aliases) printFraction(plan, aliases);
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
