/** `virga plan`. */
import { defaultWorkers, localExecutor } from '../node/pool.ts';
import { openScenario } from '../node/study.ts';
import { sizingGrid, sizingSentences } from '../report/sizing.ts';
import { type Question, size } from '../study/sizing/sizing.ts';
import type { ScenarioFlags } from './flags.ts';
import { printJson } from './json.ts';
import { withProgress } from './progress.ts';
import { printGrid } from './table.ts';
import { print, tell, warn } from './terminal.ts';

/** A search has many short rounds. Until one takes this long, starting workers for each costs more. */
const SLOW_MILLISECONDS = 2000;

interface PlanFlags extends ScenarioFlags, Question {
  readonly workers?: number;
  readonly json?: boolean;
}

export async function searchAndTell(source: string, flags: PlanFlags): Promise<void> {
  const { workers = defaultWorkers(), json } = flags;
  const { scenario, workspace } = await openScenario(source, { ...flags, onWarning: warn });
  let isSlow = false;
  const sizing = await size(scenario, flags, {
    workspace,
    executor: (plan) => localExecutor(plan, workspace, isSlow ? workers : 1),
    async watch(label, action) {
      const start = performance.now();
      const result = await withProgress(label, action);
      isSlow ||= performance.now() - start > SLOW_MILLISECONDS;
      return result;
    },
  });
  if (json) printJson(sizing);
  else printGrid(sizingGrid(sizing));
  sizingSentences(sizing).forEach(json ? tell : print);
  if (sizing.value === null) process.exitCode = 1;
}
