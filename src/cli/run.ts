import type { Command } from 'commander';
import { shortPath } from '../node/files.ts';
import { prepare, runStudy } from '../node/study.ts';
import type { Model } from '../models/model.ts';
import { formatFactors, plural } from '../report/format.ts';
import { measuredMetrics, resultGrids } from '../report/grids.ts';
import type { StudyResult } from '../study/summary.ts';
import { type ScenarioFlags, takingScenario, takingWorkers } from './flags.ts';
import { print, printGrid, printJson, tell, warn, withProgress } from './terminal.ts';

const MOST_ROWS = 32;
const MOST_FAILURES = 5;

interface Flags extends ScenarioFlags {
  readonly workers?: number;
  readonly out?: string;
  readonly records?: boolean;
  readonly json?: boolean;
}

/** Breakdowns by class and the like are left to the report, unless they are headlines. */
export function printResult(result: StudyResult, model: Model): void {
  const patterns = Object.keys(model.metrics).filter(
    (name) => name.includes('<') && model.metrics[name].headline,
  );
  const names = measuredMetrics(result).filter(
    (name) =>
      name in model.metrics || patterns.some((pattern) => name.startsWith(pattern.split('<')[0])),
  );
  if (names.length > 0) resultGrids(result, model, names, MOST_ROWS).forEach(printGrid);
  for (const { factors, findings = [] } of result.points.slice(0, MOST_ROWS)) {
    const label = formatFactors(factors);
    for (const sentence of findings) print(label ? `${label}: ${sentence}` : sentence);
  }
}

/** Runs that fail alike are told once. Returns whether any failed. */
export function tellFailures({ points }: StudyResult): boolean {
  const runsByMessage = new Map<string, { first: string; count: number }>();
  points.forEach(({ factors, failures = [] }, index) => {
    for (const { replication, message } of failures) {
      const levels = formatFactors(factors);
      const first = `point ${index + 1}${levels && ` (${levels})`}, replication ${replication}`;
      const runs = runsByMessage.get(message) ?? { first, count: 0 };
      runs.count++;
      runsByMessage.set(message, runs);
    }
  });
  for (const [message, { first, count }] of [...runsByMessage].slice(0, MOST_FAILURES)) {
    tell(
      `error: the run of ${first} failed${count > 1 ? `, and ${plural(count - 1, 'other')} like it` : ''}: ${message}`,
    );
  }
  if (runsByMessage.size > MOST_FAILURES) tell('More runs failed; runs.jsonl lists them all.');
  return runsByMessage.size > 0;
}

export function addRun(program: Command): void {
  takingWorkers(takingScenario(program.command('run').description('run a scenario')))
    .option('--out <dir>', 'the results folder (default: results/NAME)')
    .option('--records', 'also write a row per job and a timeline for every run')
    .option('--json', 'print one JSON document, and write no report')
    .action(async (scenario: string, flags: Flags) => {
      const prepared = await prepare(scenario, { ...flags, onWarning: warn });
      const completed = await withProgress('', (onProgress) =>
        runStudy(prepared, { ...flags, onProgress }),
      );
      const { result, folder } = completed;
      if (flags.json) printJson(result);
      else printResult(result, prepared.plan.model);
      if (tellFailures(result)) process.exitCode = 1;
      if (flags.json) return;
      await completed.writeReport();
      tell(`Results and report.html are in ${shortPath(folder)}`);
    });
}
