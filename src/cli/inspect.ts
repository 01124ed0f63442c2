import { DiskWorkspace } from '../node/workspace.ts';
import { type Inspection, inspectTrace as reader } from '../report/inspection.ts';
import { printGrid } from './table.ts';
import { print } from './terminal.ts';

export async function inspect(file: string): Promise<void> {
  const repairs: string[] = [];
  const workspace = new DiskWorkspace((repair) => repairs.push(repair));
  const hash = await workspace.register({ file, reader }, process.cwd());
  const { kind, facts } = (await workspace.load(hash, reader)) as Inspection;
  printGrid({ title: `${file} is ${kind}.`, head: [], rows: facts, labels: 1 });
  print(repairs.join('\n') || 'Nothing was repaired or dropped.');
}
