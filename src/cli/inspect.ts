import { Document, isMap, visit } from 'yaml';
import { DiskWorkspace } from '../node/workspace.ts';
import { formatEstimate } from '../report/format.ts';
import { inspectFile as reader } from '../traces/formats.ts';
import { type Fact, type Inspection, quietly } from '../traces/inspection.ts';
import type { RowCounts } from '../traces/row-counts.ts';
import { printGrid } from './table.ts';
import { print } from './terminal.ts';

function factRow([name, value, unit = 'count']: Fact): string[] {
  if (typeof value === 'string') return [name, value];
  return [name, formatEstimate({ mean: value, low: null, high: null }, unit)];
}

function countLines({ kept, read, noun, repairs, drops }: RowCounts): string[] {
  const reasons = (verb: string, counts: ReadonlyMap<string, number>): string[] =>
    Array.from(counts, ([reason, count]) => `${verb} ${count} ${reason}.`);
  const changes = [...reasons('Repaired', repairs), ...reasons('Dropped', drops)];
  return [
    `Kept ${kept} of ${read} ${noun}.`,
    ...(changes.length > 0 ? changes : ['Nothing was repaired or dropped.']),
  ];
}

/** A map of plain values goes on one line, as people write them. */
function asYaml(scenario: object): string {
  const document = new Document(scenario);
  visit(document, {
    Map(_key, map) {
      map.flow = map !== document.contents && !map.items.some(({ value }) => isMap(value));
    },
  });
  return document.toString({ lineWidth: 0 }).trimEnd();
}

export async function inspect(file: string): Promise<void> {
  const workspace = new DiskWorkspace(quietly);
  const hash = await workspace.register({ file, reader }, process.cwd());
  const found = (await workspace.load(hash, reader)) as Inspection;
  const rows = found.facts.map(factRow);
  printGrid({ title: `${file} is ${found.kind}.`, head: [], rows, labels: 1 });
  print([...countLines(found.counts), found.note ?? []].flat().join('\n'));
  print(`\n# A scenario that runs it, if saved in this folder:\n${asYaml(found.scenario(file))}`);
}
