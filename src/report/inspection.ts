/** What a trace of any kind is, and what was kept of it. */
import type { Unit } from '../infra/outputs.ts';
import { sum } from '../kernel/maths.ts';
import type { Reader, Source } from '../schema/file.ts';
import { HOUR } from '../schema/units.ts';
import { isBitbrains } from '../traces/bitbrains.ts';
import { demandFacts, readDemandTrace } from '../traces/demand-trace.ts';
import { readJobTrace } from '../traces/job-trace.ts';
import { encodingOf } from '../traces/lines.ts';
import { readWorkflow, workflowFacts } from '../traces/workflow-file.ts';
import { formatEstimate } from './format.ts';

export interface Inspection {
  readonly kind: string;
  readonly facts: readonly (readonly [name: string, value: string])[];
}

function fact(name: string, mean: number | null, unit: Unit = 'count'): [string, string] {
  return [name, formatEstimate({ mean, low: null, high: null }, unit)];
}

const inspectJobs: Reader<Inspection> = async (source, warn) => {
  const { format, size, dropped, arrival, tasks, runtime, cores } = await readJobTrace(
    source,
    warn,
  );
  const widths = tasks.map((count, job) => count * cores[job]);
  return {
    kind: format === 'swf' ? 'an SWF job log' : 'a five-column job trace',
    facts: [
      fact('jobs kept', size),
      fact('rows dropped', dropped),
      fact('tasks', sum(tasks)),
      fact('last arrival', arrival[size - 1], 's'),
      fact('mean runtime', sum(runtime) / size, 's'),
      fact(
        'cores of the widest job',
        widths.reduce((a, b) => Math.max(a, b)),
      ),
      fact('core-hours', sum(widths.map((width, job) => width * runtime[job])) / HOUR),
    ],
  };
};

const inspectWorkflow: Reader<Inspection> = async (source, warn) => {
  const facts = workflowFacts(await readWorkflow(source, warn));
  return {
    kind: `a ${facts.format}${facts.version === null ? '' : ` ${facts.version}`} workflow`,
    facts: [
      fact('tasks', facts.tasks),
      fact('tasks without a runtime', facts.tasksWithoutRuntime),
      fact('edges', facts.edges),
      fact('levels', facts.levels),
      fact('total runtime', facts.totalRuntime, 's'),
      fact('critical path', facts.criticalPath, 's'),
      fact('files', facts.files),
      fact('size of the files', facts.bytes, 'B'),
    ],
  };
};

const inspectDemand: Reader<Inspection> = async (source, warn) => {
  const { format, vms, samples, mean, min, max } = demandFacts(await readDemandTrace(source, warn));
  const demands = Object.entries({ mean, least: min, greatest: max });
  return {
    kind: `a ${format} trace of VM demand`,
    facts: [
      fact('VMs', vms),
      fact('samples', samples),
      ...demands.map(([name, percent]) => fact(`${name} demand`, percent / 100, 'fraction')),
    ],
  };
};

async function readerFor(source: Source): Promise<Reader<Inspection>> {
  if (source.members) return inspectDemand;
  for await (const bytes of source.chunks()) {
    const start = new TextDecoder(encodingOf(bytes)).decode(bytes);
    const isArchive = start.includes('\0ustar');
    if (isArchive || isBitbrains(start) || /^\s*[\d.]+ *[\r\n]/.test(start)) return inspectDemand;
    return /^\s*[<{]/.test(start) ? inspectWorkflow : inspectJobs;
  }
  return inspectJobs;
}

export const inspectTrace: Reader<Inspection> = async (source, warn) =>
  (await readerFor(source))(source, warn);
