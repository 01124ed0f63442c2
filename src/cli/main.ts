/** The `virga` command. It exits 0 on success, 1 on a failed run, 2 on bad input and 130 if interrupted. */
import { Command, CommanderError } from 'commander';
import { codeOf, reasonOf } from '../node/files.ts';
import { ENGINE } from '../node/installation.ts';
import { Interrupted } from '../node/runner.ts';
import { InputError } from '../schema/errors.ts';
import { addCheck, addExplain } from './check.ts';
import { addInit } from './init.ts';
import { addInspect } from './inspect.ts';
import { addList } from './list.ts';
import { addPlan } from './plan.ts';
import { addReproduce } from './reproduce.ts';
import { addAnalyze, addExport, addMerge, addReport } from './results.ts';
import { addRun } from './run.ts';
import { tell } from './terminal.ts';
import { addUi } from './ui.ts';
import { addWorker } from './worker.ts';

function interrupt(): never {
  tell('\nInterrupted. Finished runs are kept, and the same command goes on from them.');
  process.exit(130);
}

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof Interrupted) interrupt();
  if (process.env.VIRGA_DEBUG) console.error(error);
  tell(`error: ${reasonOf(error)}`);
  return error instanceof InputError ? 2 : 1;
}

process.on('SIGINT', interrupt);
// A reader such as `head` may leave before we have finished.
process.stdout.on('error', (error) => {
  if (codeOf(error) !== 'EPIPE') process.exitCode = exitCodeFor(error);
});

const program = new Command('virga')
  .description('A cloud and data-centre simulator: exact, repeatable, and with error bars')
  .version(ENGINE.version)
  .configureOutput({ outputError: (text) => tell(text.trimEnd()) })
  .exitOverride();
for (const add of [
  addRun,
  addCheck,
  addExplain,
  addInit,
  addList,
  addInspect,
  addAnalyze,
  addPlan,
  addReport,
  addExport,
  addMerge,
  addWorker,
  addReproduce,
  addUi,
]) {
  add(program);
}

program.parseAsync().catch((error: unknown) => {
  process.exitCode = exitCodeFor(error);
});
