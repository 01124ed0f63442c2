/** The commands that work on stored results. Each loads its code only when it is used. */
import { join } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { CORRECTIONS } from '../analysis/significance.ts';
import { shortPath } from '../node/files.ts';
import { readStudy } from '../node/stored-study.ts';
import { writeReport } from '../node/study.ts';
import type { AnalyzeFlags } from './analyze.ts';
import type { ExportFlags } from './export.ts';
import { announce, warnOfMissingRuns } from './outcome.ts';
import { print } from './terminal.ts';

function names(text: string, earlier: readonly string[] = []): string[] {
  const listed = text.split(',').map((name) => name.trim());
  if (listed.includes('')) throw new InvalidArgumentError('List names between commas, as in a,b.');
  return [...new Set([...earlier, ...listed])];
}

function category(text: string, earlier: AnalyzeFlags['category']): AnalyzeFlags['category'] {
  const parts = /^([^=]+)=(.*)$/.exec(text);
  if (!parts) throw new InvalidArgumentError('Give a name and its factors, as in failures=a,b.');
  return { ...earlier, [parts[1]]: names(parts[2]) };
}

function correlationBound(text: string): number {
  if (Number(text) > 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError('Give a number above 0 and up to 1.');
}

export function addAnalyze(program: Command): void {
  program
    .command('analyze')
    .description('find which factors matter: effects, interactions, aliases and ranking')
    .argument('<dir|csv>', 'a results folder, or a CSV with a row for each run')
    .option(
      '--factors <a,b>',
      "the factors (default: a folder's own, or a CSV's columns with two values)",
      names,
    )
    .option('--responses <a,b>', 'the responses, by name or symbol (default: all)', names)
    .option(
      '--dimensions <a,b>',
      'the responses that Δ is taken over (default: one of each cluster)',
      names,
    )
    .option(
      '--threshold <r>',
      'the correlation above which responses cluster (default: 0.65)',
      correlationBound,
    )
    .option('--category <name=a,b>', 'also average over these factors (repeatable)', category)
    .addOption(
      new Option('--correct <method>', 'correct p-values for the number of tests').choices(
        CORRECTIONS,
      ),
    )
    .option('--damage', 'damage spreading of two factors: the first gives rows, the second columns')
    .option('--all', 'list every test, rather than the clearest')
    .option('--json', 'print one JSON document')
    .action(async (path: string, flags: AnalyzeFlags) => {
      await (await import('./analyze.ts')).analyze(path, flags);
    });
}

export function addExport(program: Command): void {
  program
    .command('export')
    .description('write a table with a row for each run, as CSV or Parquet')
    .argument('<dir>', 'a results folder')
    .option(
      '--out <file>',
      'where to write (default: CSV to standard output, Parquet to DIR/runs.parquet)',
    )
    .addOption(
      new Option('--format <format>', 'default: parquet if --out ends so, else csv').choices([
        'csv',
        'parquet',
      ]),
    )
    .option('--long', 'a row for each run and metric, with its unit')
    .action(async (folder: string, flags: ExportFlags) => {
      await (await import('./export.ts')).exportRuns(folder, flags);
    });
}

export function addMerge(program: Command): void {
  program
    .command('merge')
    .description('join the results folders of one study, such as its shards')
    .argument('<dirs...>', 'the results folders')
    .requiredOption('--out <dir>', 'the joined folder')
    .option('--json', 'print one JSON document, and write no report')
    .action(async (folders: string[], { out, json }: { out: string; json?: boolean }) => {
      const merged = await (await import('../node/merge.ts')).mergeFolders(folders, out);
      if (warnOfMissingRuns(merged, out)) process.exitCode = 1;
      await announce(merged, json);
    });
}

export function addReport(program: Command): void {
  program
    .command('report')
    .description('write report.html from a results folder')
    .argument('<dir>', 'a results folder')
    .action(async (folder: string) => {
      const study = await readStudy(folder);
      warnOfMissingRuns(study, folder);
      await writeReport(folder, study);
      print(`Wrote ${shortPath(join(folder, 'report.html'))}`);
    });
}
