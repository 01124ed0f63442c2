/** Reads a workflow in whichever format it is, and says what it holds. */
import { sum } from '../kernel/maths.ts';
import { InputError } from '../schema/errors.ts';
import type { Reader } from '../schema/file.ts';
import { parseDax } from './dax.ts';
import { readText } from './lines.ts';
import { buildGraph, criticalPath, fileUses, type JobSpec, longestChains } from './task-graph.ts';
import type { Repairs, TaskGraph } from './task-graph.ts';
import { parseWfFormat } from './wfformat.ts';

export interface WrittenWorkflow {
  readonly format: 'DAX' | 'WfFormat';
  readonly version: string | undefined;
  readonly jobs: readonly JobSpec[];
  /** The line to mend when something is wrong with the job of this number. */
  readonly lineOf: (job: number) => number;
}

export interface WorkflowFile extends Omit<WrittenWorkflow, 'lineOf'> {
  readonly name: string;
  readonly graph: TaskGraph;
}

const REPAIRS: Readonly<Record<keyof Repairs, string>> = {
  negativeRuntimes: 'negative runtimes, counted as 0',
  negativeSizes: 'negative file sizes, counted as 0',
  missingSizes: 'uses of a file with no size, counted as 0',
  repeatedEdges: 'repeated edges, counted once',
};

export const readWorkflow: Reader<WorkflowFile> = async (source, warn) => {
  const file = source.name;
  const text = await readText(source);
  const first = /\S/.exec(text)?.[0];
  if (first !== '<' && first !== '{') {
    const problem = 'this is not a workflow. Give a Pegasus DAX (XML) or WfFormat (JSON) file.';
    throw new InputError(problem, { file, line: 1 });
  }
  const { lineOf, ...written } = (first === '<' ? parseDax : parseWfFormat)(text, file);
  if (written.jobs.length === 0) {
    throw new InputError('this workflow has no jobs. Check the file.', { file, line: 1 });
  }
  const graph = buildGraph(written.jobs, (job, problem) => {
    throw new InputError(problem, { file, line: lineOf(job) });
  });
  for (const [repair, words] of Object.entries(REPAIRS)) {
    const count = graph.repairs[repair as keyof Repairs];
    if (count > 0) warn(`${words}: ${count}.`);
  }
  return { ...written, name: file, graph };
};

export interface WorkflowFacts {
  readonly format: string;
  readonly version: string | null;
  readonly tasks: number;
  readonly edges: number;
  readonly entryTasks: number;
  readonly exitTasks: number;
  /** Tasks on the longest chain. */
  readonly levels: number;
  readonly tasksWithoutRuntime: number;
  /** Seconds; null unless every task has a runtime. */
  readonly totalRuntime: number | null;
  readonly criticalPath: number | null;
  /** Distinct file names, and the sum of their sizes as first mentioned. */
  readonly files: number;
  readonly bytes: number;
  readonly repairs: Repairs;
}

export function workflowFacts({ format, version, graph, ...file }: WorkflowFile): WorkflowFacts {
  const { jobs, repairs } = graph;
  const sizes = new Map(
    fileUses(file.jobs)
      .reverse()
      .map(({ name, bytes }) => [name, bytes]),
  );
  const unknown = jobs.filter(({ runtime }) => Number.isNaN(runtime)).length;
  return {
    format,
    version: version ?? null,
    tasks: jobs.length,
    edges: sum(jobs.map(({ parents }) => parents.length)),
    entryTasks: jobs.filter(({ parents }) => parents.length === 0).length,
    exitTasks: jobs.filter(({ children }) => children.length === 0).length,
    levels: longestChains(graph, () => 1).reduce((a, b) => Math.max(a, b)),
    tasksWithoutRuntime: unknown,
    totalRuntime: unknown > 0 ? null : sum(jobs.map(({ runtime }) => runtime)),
    criticalPath: unknown > 0 ? null : criticalPath(graph),
    files: sizes.size,
    bytes: sum([...sizes.values()].filter((bytes) => bytes > 0)),
    repairs,
  };
}
