/** Flags that several commands share. */
import { type Command, InvalidArgumentError } from 'commander';

export interface ScenarioFlags {
  readonly set?: string[];
  readonly seed?: number;
}

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number.isSafeInteger(Number(text)) && Number(text) >= least) {
      return Number(text);
    }
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

export function takingScenario(command: Command): Command {
  return command
    .argument('<scenario>', 'a YAML or JSON file, or the name of a preset or example')
    .option(
      '--set <path=value>',
      'change a setting; the value is YAML (repeatable)',
      (text, earlier?: string[]) => [...(earlier ?? []), text],
    )
    .option('--seed <n>', 'use this seed', wholeNumber(0));
}

export function takingWorkers(command: Command): Command {
  return command.option(
    '--workers <n>',
    'child processes (default: one for each core)',
    wholeNumber(1),
  );
}
