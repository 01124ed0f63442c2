import type { Command } from 'commander';
import { DiskWorkspace } from '../node/workspace.ts';
import type { Inspection } from '../report/inspection.ts';
import { print, printGrid } from './terminal.ts';

export function addInspect(program: Command): void {
  program
    .command('inspect')
    .description('say what a trace is, and what was kept, repaired and dropped')
    .argument('<trace>', 'a job trace, a workflow, or a folder or archive of VM demand')
    .action(async (file: string) => {
      const { inspectTrace: reader } = await import('../report/inspection.ts');
      const repairs: string[] = [];
      const workspace = new DiskWorkspace((repair) => repairs.push(repair));
      const hash = await workspace.register({ file, reader }, process.cwd());
      const { kind, facts } = (await workspace.load(hash, reader)) as Inspection;
      printGrid({ title: `${file} is ${kind}.`, head: [], rows: facts, labels: 1 });
      print(repairs.join('\n') || 'Nothing was repaired or dropped.');
    });
}
